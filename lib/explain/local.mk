libinternal_la_SOURCES += \
	lib/explain/check.c \
	lib/explain/dynamic.c \
	lib/explain/evaluate.c \
	lib/explain/explain.c \
	lib/explain/row.h \
	lib/explain/stubs.c \
	lib/explain/summary.c
