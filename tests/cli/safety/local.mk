PROBES += probe-mutate
probe_mutate_SOURCES = tests/probe/mutate.c
probe_mutate_LDADD = $(TEST_LIBS)

EXTRA_DIST += tests/cli/safety/common.sh
CLI_TESTS += \
	tests/cli/safety/headers.sh \
	tests/cli/safety/interrupt.sh \
	tests/cli/safety/limits-elf.sh \
	tests/cli/safety/limits-names.sh \
	tests/cli/safety/limits-nesting.sh \
	tests/cli/safety/mutations.sh \
	tests/cli/safety/tables.sh
