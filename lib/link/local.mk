libinternal_la_SOURCES += \
	lib/link/link.c \
	lib/link/link.h \
	lib/link/lto.c \
	lib/link/obstacles.c \
	lib/link/patterns.c \
	lib/link/resolution.c
