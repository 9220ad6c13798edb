libtools_a_SOURCES += \
	tools/common/landlock.c \
	tools/common/landlock.h \
	tools/common/link_command.c \
	tools/common/link_command.h \
	tools/common/link_jobs.c \
	tools/common/link_jobs.h \
	tools/common/link_program.c \
	tools/common/link_program.h \
	tools/common/link_run.c \
	tools/common/link_run.h \
	tools/common/lto_objects.c \
	tools/common/lto_objects.h \
	tools/common/modules.c \
	tools/common/modules.h \
	tools/common/spawn.c \
	tools/common/spawn.h \
	tools/common/workshop.c \
	tools/common/workshop.h

bin_PROGRAMS += link-explain
dist_man_MANS += man/link-explain.1
link_explain_LDADD = $(TOOL_LIBS)
link_explain_SOURCES = \
	tools/link-explain.c \
	tools/view/link/examine.c \
	tools/view/link/examine.h \
	tools/view/link/findings.c \
	tools/view/link/layout.c \
	tools/view/link/link.h \
	tools/view/link/members.c \
	tools/view/link/sentences.c \
	tools/view/link/sentences.h \
	tools/view/link/text.c \
	tools/view/link/trace.c \
	tools/view/link/why.c \
	tools/view/link/wording.c

PROBES += probe-without-landlock
probe_without_landlock_SOURCES = tests/probe/without-landlock.c
probe_without_landlock_LDADD =

EXTRA_DIST += tests/cli/link/findings.sh
CLI_TESTS += \
	tests/cli/link/candidates.sh \
	tests/cli/link/confined.sh \
	tests/cli/link/duplicates.sh \
	tests/cli/link/endless.sh \
	tests/cli/link/evidence.sh \
	tests/cli/link/files.sh \
	tests/cli/link/footprint.sh \
	tests/cli/link/full-disk.sh \
	tests/cli/link/last-word.sh \
	tests/cli/link/left-off.sh \
	tests/cli/link/libraries.sh \
	tests/cli/link/made-objects.sh \
	tests/cli/link/names.sh \
	tests/cli/link/order.sh \
	tests/cli/link/pic.sh \
	tests/cli/link/reach.sh \
	tests/cli/link/replay.sh \
	tests/cli/link/silent.sh \
	tests/cli/link/stops.sh \
	tests/cli/link/verdict.sh \
	tests/cli/link/views.sh \
	tests/cli/link/warnings.sh \
	tests/cli/link/wrappers.sh
