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

CLI_TESTS += tests/cli/safety/no-memory.sh
PROBES += probe-no-memory
probe_no_memory_SOURCES = tests/probe/no-memory.c
probe_no_memory_LDADD = libinternal.la
probe_no_memory_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=reallocarray,--wrap=strdup
