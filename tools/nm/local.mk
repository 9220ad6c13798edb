bin_PROGRAMS += ol-nm
dist_man_MANS += man/ol-nm.1
ol_nm_LDADD = $(TOOL_LIBS)
ol_nm_SOURCES = \
	tools/nm/collate.c \
	tools/nm/letter.c \
	tools/nm/lines.c \
	tools/nm/main.c \
	tools/nm/memory.c \
	tools/nm/names.c \
	tools/nm/nm.h \
	tools/nm/print.c \
	tools/nm/rows.c \
	tools/nm/select.c \
	tools/nm/sort.c \
	tools/nm/synthetic.c

CLI_TESTS += \
	tests/cli/nm/bitcode.sh \
	tests/cli/nm/coff.sh \
	tests/cli/nm/demangle.sh \
	tests/cli/nm/flags.sh \
	tests/cli/nm/letters.sh \
	tests/cli/nm/lines.sh \
	tests/cli/nm/locale.sh \
	tests/cli/nm/lto.sh \
	tests/cli/nm/machines.sh \
	tests/cli/nm/many-sections.sh \
	tests/cli/nm/no-sections.sh \
	tests/cli/nm/order.sh \
	tests/cli/nm/rows.sh \
	tests/cli/nm/small-data.sh \
	tests/cli/nm/styles.sh \
	tests/cli/nm/synthetic.sh \
	tests/cli/nm/versions.sh
