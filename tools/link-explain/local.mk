bin_PROGRAMS += link-explain
dist_man_MANS += man/link-explain.1
link_explain_LDADD = $(TOOL_LIBS)
link_explain_SOURCES = \
	tools/link-explain/build/build.h \
	tools/link-explain/build/examine.c \
	tools/link-explain/build/hook.h \
	tools/link-explain/build/probes.c \
	tools/link-explain/build/watch.c \
	tools/link-explain/cost.c \
	tools/link-explain/dropped.c \
	tools/link-explain/dropped.h \
	tools/link-explain/findings.c \
	tools/link-explain/layout.c \
	tools/link-explain/libraries.c \
	tools/link-explain/linking.c \
	tools/link-explain/loading.c \
	tools/link-explain/main.c \
	tools/link-explain/members.c \
	tools/link-explain/outline.c \
	tools/link-explain/picture/draw.c \
	tools/link-explain/picture/fold.c \
	tools/link-explain/picture/marks.c \
	tools/link-explain/picture/picture.h \
	tools/link-explain/picture/svg.c \
	tools/link-explain/picture/svg.h \
	tools/link-explain/sentences.c \
	tools/link-explain/sentences.h \
	tools/link-explain/settings.h \
	tools/link-explain/text.c \
	tools/link-explain/trace.c \
	tools/link-explain/view.h \
	tools/link-explain/why/keeps.c \
	tools/link-explain/why/loaded.c \
	tools/link-explain/why/pulls.c \
	tools/link-explain/why/steps.c \
	tools/link-explain/why/why.c \
	tools/link-explain/why/why.h \
	tools/link-explain/wording.c

# This goes into other people's programs, so it takes none of the flags that could instrument it.
hookdir = $(pkglibdir)
hook_DATA = build-hook.so
AM_CPPFLAGS += -DHOOKDIR='"$(hookdir)"'
EXTRA_DIST += tools/link-explain/build/hook.c
MOSTLYCLEANFILES = build-hook.so
build-hook.so: tools/link-explain/build/hook.c tools/link-explain/build/hook.h \
		lib/toolchain/run/names.h config.h
	$(AM_V_CCLD)$(CC) $(AM_CPPFLAGS) $(AM_CFLAGS) -O2 -fPIC -shared \
		$(srcdir)/tools/link-explain/build/hook.c -o $@

PROBES += probe-without-landlock
probe_without_landlock_SOURCES = tests/probe/without-landlock.c
probe_without_landlock_LDADD =

EXTRA_DIST += tests/cli/link/findings.sh
CLI_TESTS += \
	tests/cli/link/build-systems.sh \
	tests/cli/link/build.sh \
	tests/cli/link/candidates.sh \
	tests/cli/link/confined.sh \
	tests/cli/link/cost.sh \
	tests/cli/link/damage.sh \
	tests/cli/link/disagreements.sh \
	tests/cli/link/duplicates.sh \
	tests/cli/link/endless.sh \
	tests/cli/link/evidence.sh \
	tests/cli/link/files.sh \
	tests/cli/link/firmware.sh \
	tests/cli/link/footprint.sh \
	tests/cli/link/full-disk.sh \
	tests/cli/link/last-word.sh \
	tests/cli/link/layout.sh \
	tests/cli/link/left-off.sh \
	tests/cli/link/libraries.sh \
	tests/cli/link/load-bindings.sh \
	tests/cli/link/load-lost.sh \
	tests/cli/link/load-unbound.sh \
	tests/cli/link/made-objects.sh \
	tests/cli/link/names.sh \
	tests/cli/link/options.sh \
	tests/cli/link/order.sh \
	tests/cli/link/pic.sh \
	tests/cli/link/reach.sh \
	tests/cli/link/replay.sh \
	tests/cli/link/scripts.sh \
	tests/cli/link/silent.sh \
	tests/cli/link/stops.sh \
	tests/cli/link/supplied.sh \
	tests/cli/link/verdict.sh \
	tests/cli/link/views.sh \
	tests/cli/link/warnings.sh \
	tests/cli/link/why.sh \
	tests/cli/link/windows-costs.sh \
	tests/cli/link/wrappers.sh
