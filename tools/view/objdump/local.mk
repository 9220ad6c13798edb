bin_PROGRAMS += ol-objdump
dist_man_MANS += man/ol-objdump.1
ol_objdump_LDADD = $(TOOL_LIBS) $(OPCODES_LIBS)
ol_objdump_SOURCES = \
	tools/objdump.c \
	tools/view/objdump/addresses.c \
	tools/view/objdump/archive_header.c \
	tools/view/objdump/coff.h \
	tools/view/objdump/coff_sections.c \
	tools/view/objdump/coff_symbols.c \
	tools/view/objdump/common.c \
	tools/view/objdump/contents.c \
	tools/view/objdump/disassembly.c \
	tools/view/objdump/dump.c \
	tools/view/objdump/file_header.c \
	tools/view/objdump/labels.c \
	tools/view/objdump/labels.h \
	tools/view/objdump/listing.c \
	tools/view/objdump/listing.h \
	tools/view/objdump/mapping.c \
	tools/view/objdump/mapping.h \
	tools/view/objdump/objdump.h \
	tools/view/objdump/plt_labels.c \
	tools/view/objdump/private_headers.c \
	tools/view/objdump/relocations.c \
	tools/view/objdump/sections.c \
	tools/view/objdump/sections.h \
	tools/view/objdump/source.c \
	tools/view/objdump/source.h \
	tools/view/objdump/symbols.c

CLI_TESTS += \
	tests/cli/objdump/archives.sh \
	tests/cli/objdump/errors.sh \
	tests/cli/objdump/linked.sh \
	tests/cli/objdump/machines.sh

DISASSEMBLY_TESTS = \
	tests/cli/objdump/coff.sh \
	tests/cli/objdump/disassembly.sh \
	tests/cli/objdump/mapping.sh \
	tests/cli/objdump/one-machine.sh \
	tests/cli/objdump/plt.sh \
	tests/cli/objdump/source.sh \
	tests/cli/objdump/threads.sh
EXTRA_DIST += $(DISASSEMBLY_TESTS) tests/cli/objdump/without-opcodes.sh
if HAVE_OPCODES
CLI_TESTS += $(DISASSEMBLY_TESTS)
else
CLI_TESTS += tests/cli/objdump/without-opcodes.sh
endif
