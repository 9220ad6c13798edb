bin_PROGRAMS += reloc-explain
dist_man_MANS += man/reloc-explain.1
reloc_explain_LDADD = $(TOOL_LIBS) $(OPCODES_LIBS)
reloc_explain_SOURCES = \
	tools/reloc-explain/address.c \
	tools/reloc-explain/extent.c \
	tools/reloc-explain/filter.c \
	tools/reloc-explain/listing.c \
	tools/reloc-explain/long/bits.c \
	tools/reloc-explain/long/code.c \
	tools/reloc-explain/long/long.c \
	tools/reloc-explain/long/long.h \
	tools/reloc-explain/long/place.c \
	tools/reloc-explain/long/target.c \
	tools/reloc-explain/long/terms.c \
	tools/reloc-explain/main.c \
	tools/reloc-explain/modes.c \
	tools/reloc-explain/notes.c \
	tools/reloc-explain/records.c \
	tools/reloc-explain/reloc.h \
	tools/reloc-explain/table.c \
	tools/reloc-explain/words.c

# .ci/newest runs the second, with tools that no release of Debian has.
EXTRA_DIST += tests/cli/reloc/common.sh tests/cli/reloc/newest.sh
EXTRA_DIST += tests/cli/reloc/windows-common.sh
CLI_TESTS += \
	tests/cli/reloc/addresses.sh \
	tests/cli/reloc/belonging.sh \
	tests/cli/reloc/command.sh \
	tests/cli/reloc/corrupted.sh \
	tests/cli/reloc/cut-map.sh \
	tests/cli/reloc/definitions.sh \
	tests/cli/reloc/derived.sh \
	tests/cli/reloc/firmware.sh \
	tests/cli/reloc/folding.sh \
	tests/cli/reloc/kinds.sh \
	tests/cli/reloc/linkers.sh \
	tests/cli/reloc/lld-link.sh \
	tests/cli/reloc/loaded.sh \
	tests/cli/reloc/mingw.sh \
	tests/cli/reloc/models.sh \
	tests/cli/reloc/moved.sh \
	tests/cli/reloc/namesakes.sh \
	tests/cli/reloc/pointees.sh \
	tests/cli/reloc/process.sh \
	tests/cli/reloc/records.sh \
	tests/cli/reloc/rewrites.sh \
	tests/cli/reloc/scripting.sh \
	tests/cli/reloc/sframe.sh \
	tests/cli/reloc/signed.sh \
	tests/cli/reloc/status.sh \
	tests/cli/reloc/strange.sh \
	tests/cli/reloc/thunks.sh \
	tests/cli/reloc/unstored.sh \
	tests/cli/reloc/verdicts.sh \
	tests/cli/reloc/views.sh \
	tests/cli/reloc/windows-damaged.sh \
	tests/cli/reloc/working.sh
