# make check-races: the tests of the threaded code, in a build with ThreadSanitizer under races/.
THREAD_TESTS = tests/unit/parallel tests/cli/common/threads.sh tests/cli/common/threads-views.sh

.PHONY: check-races
check-races:
	$(MKDIR_P) races
	cd races && { test -f Makefile || '$(abs_srcdir)/configure' -q --disable-shared \
		--enable-static CC=clang-19 CFLAGS='-O1 -gline-tables-only -fsanitize=thread'; }
	$(MAKE) -C races check TESTS='$(THREAD_TESTS)'

mostlyclean-local:
	rm -rf coverage races

CLI_TESTS += tests/cli/common/threads-views.sh
