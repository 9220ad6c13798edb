libtools_a_SOURCES += \
	tools/common/bus_error.c \
	tools/common/bus_error.h \
	tools/common/demangling.c \
	tools/common/demangling.h \
	tools/common/error_text.c \
	tools/common/error_text.h \
	tools/common/escape.c \
	tools/common/escape.h \
	tools/common/foreign.c \
	tools/common/foreign.h \
	tools/common/gnu_sections.c \
	tools/common/gnu_sections.h \
	tools/common/gnu_targets.c \
	tools/common/gnu_targets.h \
	tools/common/hand_off.c \
	tools/common/hand_off.h \
	tools/common/link.c \
	tools/common/link.h \
	tools/common/mips_tags.def \
	tools/common/options.c \
	tools/common/options.h \
	tools/common/out.c \
	tools/common/out.h \
	tools/common/parallel.c \
	tools/common/parallel.h \
	tools/common/plt_symbols.c \
	tools/common/plt_symbols.h \
	tools/common/progress.c \
	tools/common/progress.h \
	tools/common/record.c \
	tools/common/record.h \
	tools/common/report.c \
	tools/common/report.h \
	tools/common/screen.c \
	tools/common/screen.h \
	tools/common/shorten.c \
	tools/common/shorten.h \
	tools/common/slips.c \
	tools/common/slips.h \
	tools/common/small_data.c \
	tools/common/small_data.h \
	tools/common/supervisor.c \
	tools/common/supervisor.h \
	tools/common/walk.c \
	tools/common/walk.h

if HAVE_CHECK
check_PROGRAMS += tests/unit/escape tests/unit/out tests/unit/parallel tests/unit/shorten
endif
CLI_TESTS += \
	tests/cli/common/archives.sh \
	tests/cli/common/failures.sh \
	tests/cli/common/hand-off.sh \
	tests/cli/common/not-objects.sh \
	tests/cli/common/screen.sh \
	tests/cli/common/slips.sh \
	tests/cli/common/threads.sh
