libinternal_la_SOURCES += \
	lib/loader/bind.c \
	lib/loader/directories.c \
	lib/loader/library.c \
	lib/loader/loader.c \
	lib/loader/loader.h \
	lib/loader/lookup.c \
	lib/loader/musl.c \
	lib/loader/processor.c \
	lib/loader/search.c \
	lib/loader/state.h \
	lib/loader/system.c \
	lib/loader/tls.c \
	lib/loader/versions.c
