bin_PROGRAMS += reloc-explain
dist_man_MANS += man/reloc-explain.1
reloc_explain_LDADD = $(TOOL_LIBS) $(OPCODES_LIBS)
reloc_explain_SOURCES = \
	tools/reloc-explain.c \
	tools/view/reloc/filter.c \
	tools/view/reloc/listing.c \
	tools/view/reloc/long.c \
	tools/view/reloc/long.h \
	tools/view/reloc/long_bits.c \
	tools/view/reloc/long_code.c \
	tools/view/reloc/long_place.c \
	tools/view/reloc/long_target.c \
	tools/view/reloc/long_terms.c \
	tools/view/reloc/modes.c \
	tools/view/reloc/notes.c \
	tools/view/reloc/records.c \
	tools/view/reloc/reloc.h \
	tools/view/reloc/table.c \
	tools/view/reloc/words.c

# .ci/newest runs the second, with tools that no release of Debian has.
EXTRA_DIST += tests/cli/reloc/common.sh tests/cli/reloc/newest.sh
CLI_TESTS += \
	tests/cli/reloc/belonging.sh \
	tests/cli/reloc/command.sh \
	tests/cli/reloc/corrupted.sh \
	tests/cli/reloc/cut-map.sh \
	tests/cli/reloc/definitions.sh \
	tests/cli/reloc/firmware.sh \
	tests/cli/reloc/linkers.sh \
	tests/cli/reloc/loaded.sh \
	tests/cli/reloc/moved.sh \
	tests/cli/reloc/namesakes.sh \
	tests/cli/reloc/rewrites.sh \
	tests/cli/reloc/scripting.sh \
	tests/cli/reloc/sframe.sh \
	tests/cli/reloc/signed.sh \
	tests/cli/reloc/status.sh \
	tests/cli/reloc/strange.sh \
	tests/cli/reloc/thunks.sh \
	tests/cli/reloc/unstored.sh \
	tests/cli/reloc/views.sh
