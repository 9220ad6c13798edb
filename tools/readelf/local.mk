bin_PROGRAMS += ol-readelf
dist_man_MANS += man/ol-readelf.1
ol_readelf_LDADD = $(TOOL_LIBS)
ol_readelf_SOURCES = \
	tools/readelf/archive.c \
	tools/readelf/attributes/arm.c \
	tools/readelf/attributes/attributes.c \
	tools/readelf/attributes/attributes.h \
	tools/readelf/attributes/mips.c \
	tools/readelf/dumps.c \
	tools/readelf/dynamic.c \
	tools/readelf/file.c \
	tools/readelf/groups.c \
	tools/readelf/header.c \
	tools/readelf/header_flags.c \
	tools/readelf/histograms.c \
	tools/readelf/machine.c \
	tools/readelf/machine.h \
	tools/readelf/machine_titles.c \
	tools/readelf/main.c \
	tools/readelf/mips_got.c \
	tools/readelf/notes/build.c \
	tools/readelf/notes/core.c \
	tools/readelf/notes/notes.c \
	tools/readelf/notes/notes.h \
	tools/readelf/notes/properties.c \
	tools/readelf/readelf.h \
	tools/readelf/records.c \
	tools/readelf/relocate.c \
	tools/readelf/relocation_tables.c \
	tools/readelf/relocation_tables.h \
	tools/readelf/relocations.c \
	tools/readelf/section_words.c \
	tools/readelf/section_words.h \
	tools/readelf/sections.c \
	tools/readelf/segments.c \
	tools/readelf/strings.c \
	tools/readelf/symbol.c \
	tools/readelf/symbol.h \
	tools/readelf/symbols.c \
	tools/readelf/text.c \
	tools/readelf/text.h \
	tools/readelf/unwind.c \
	tools/readelf/versions.c

EXTRA_DIST += tests/cli/readelf/types.sh
CLI_TESTS += \
	tests/cli/readelf/archives.sh \
	tests/cli/readelf/damage.sh \
	tests/cli/readelf/dumps.sh \
	tests/cli/readelf/linked.sh \
	tests/cli/readelf/machines.sh \
	tests/cli/readelf/many-sections.sh \
	tests/cli/readelf/mips.sh \
	tests/cli/readelf/notes.sh \
	tests/cli/readelf/objects.sh \
	tests/cli/readelf/records.sh \
	tests/cli/readelf/refusals.sh \
	tests/cli/readelf/relocated.sh \
	tests/cli/readelf/unwind.sh
