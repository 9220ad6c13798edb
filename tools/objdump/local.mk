bin_PROGRAMS += ol-objdump
dist_man_MANS += man/ol-objdump.1
ol_objdump_LDADD = $(TOOL_LIBS) $(OPCODES_LIBS) -liberty
ol_objdump_SOURCES = \
	tools/objdump/addresses.c \
	tools/objdump/archive_header.c \
	tools/objdump/coff/coff.h \
	tools/objdump/coff/functions.c \
	tools/objdump/coff/header.c \
	tools/objdump/coff/resources.c \
	tools/objdump/coff/sections.c \
	tools/objdump/coff/symbols.c \
	tools/objdump/coff/tables.c \
	tools/objdump/common.c \
	tools/objdump/contents.c \
	tools/objdump/disassembly.c \
	tools/objdump/dump.c \
	tools/objdump/file_header.c \
	tools/objdump/jumps.c \
	tools/objdump/jumps.h \
	tools/objdump/labels.c \
	tools/objdump/labels.h \
	tools/objdump/listing.c \
	tools/objdump/listing.h \
	tools/objdump/machine_flags.c \
	tools/objdump/main.c \
	tools/objdump/mapping.c \
	tools/objdump/mapping.h \
	tools/objdump/objdump.h \
	tools/objdump/private_headers.c \
	tools/objdump/relocations.c \
	tools/objdump/sections.c \
	tools/objdump/sections.h \
	tools/objdump/source.c \
	tools/objdump/source.h \
	tools/objdump/symbols.c

CLI_TESTS += \
	tests/cli/objdump/archives.sh \
	tests/cli/objdump/errors.sh \
	tests/cli/objdump/flags.sh \
	tests/cli/objdump/linked.sh \
	tests/cli/objdump/machines.sh \
	tests/cli/objdump/pe-tables.sh

DISASSEMBLY_TESTS = \
	tests/cli/objdump/coff.sh \
	tests/cli/objdump/cores.sh \
	tests/cli/objdump/decoration.sh \
	tests/cli/objdump/disassembly.sh \
	tests/cli/objdump/mapping.sh \
	tests/cli/objdump/memo.sh \
	tests/cli/objdump/one-machine.sh \
	tests/cli/objdump/plt.sh \
	tests/cli/objdump/raw.sh \
	tests/cli/objdump/source.sh \
	tests/cli/objdump/threads.sh
EXTRA_DIST += $(DISASSEMBLY_TESTS) tests/cli/objdump/without-opcodes.sh
if HAVE_OPCODES
CLI_TESTS += $(DISASSEMBLY_TESTS)
else
CLI_TESTS += tests/cli/objdump/without-opcodes.sh
endif
