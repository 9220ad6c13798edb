libobjlens_la_SOURCES += \
	lib/link/bind.c \
	lib/link/divert.c \
	lib/link/divert.h \
	lib/link/driver.c \
	lib/link/driver.h \
	lib/link/input.c \
	lib/link/input.h \
	lib/link/line.c \
	lib/link/line.h \
	lib/link/locate.c \
	lib/link/origin.c \
	lib/link/replay.c \
	lib/link/replay.h \
	lib/link/resolve.c \
	lib/link/resolve.h \
	lib/link/resolver.h \
	lib/link/script.c \
	lib/link/script.h \
	lib/link/search.c \
	lib/link/shared.c
