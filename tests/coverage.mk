# make coverage: the tests in a build under coverage/, and which lines of the product they reach.
.PHONY: coverage
coverage:
	$(MKDIR_P) coverage/html
	cd coverage && { test -f Makefile || '$(abs_srcdir)/configure' -q \
		CFLAGS='-O0 --coverage -fprofile-update=atomic'; }
	find coverage -name '*.gcda' -delete
	$(MAKE) -C coverage check
	gcovr -r '$(abs_srcdir)' -e '(.*/)?tests/' --object-directory coverage coverage \
		--txt --html-details coverage/html/index.html
