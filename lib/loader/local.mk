libinternal_la_SOURCES += \
	lib/loader/bind.c \
	lib/loader/faults.c \
	lib/loader/loader.c \
	lib/loader/loader.h \
	lib/loader/search.c \
	lib/loader/state.h \
	lib/loader/system.c
