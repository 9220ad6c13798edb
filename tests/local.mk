TEST_EXTENSIONS = .sh
# By its absolute path, so that a test finds its neighbours after it has changed directories.
SH_LOG_COMPILER = $(SHELL) -c 'exec $(SHELL) "$$(realpath "$$0")"'
AM_TESTS_ENVIRONMENT = PATH='$(abs_builddir)':$$PATH; export PATH;
TESTS = $(check_PROGRAMS) $(CLI_TESTS)
EXTRA_DIST += $(CLI_TESTS) tests/cli/lib.sh tests/cli/samples.sh
TEST_LIBS = libtools.a libinternal.la $(LIBINTL)

if HAVE_CHECK
check_LIBRARIES = tests/libunit.a
tests_libunit_a_SOURCES = tests/unit/image.c tests/unit/image.h tests/unit/main.c tests/unit/unit.h
LDADD = tests/libunit.a $(TEST_LIBS) $(CHECK_LIBS)
check_PROGRAMS += \
	tests/unit/base \
	tests/unit/dominators \
	tests/unit/read-archive \
	tests/unit/read-coff \
	tests/unit/read-elf \
	tests/unit/scripts \
	tests/unit/spans
else
check-local:
	@echo "The library's tests need the check framework: install check and configure again." >&2
	@exit 1
endif

include tests/cli/translations/local.mk
include tests/cli/layout/local.mk
include tests/cli/model/local.mk
include tests/bench/local.mk
include tests/cli/safety/local.mk
include tests/fuzz/local.mk
include tests/system/local.mk
include tests/coverage.mk
include tests/races.mk
