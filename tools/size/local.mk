bin_PROGRAMS += ol-size
dist_man_MANS += man/ol-size.1
ol_size_LDADD = $(TOOL_LIBS)
ol_size_SOURCES = \
	tools/size/main.c \
	tools/size/size.c \
	tools/size/size.h

CLI_TESTS += tests/cli/size/flags.sh tests/cli/size/large.sh tests/cli/size/rows.sh
