libinternal_la_SOURCES += \
	lib/resolve/bind.c \
	lib/resolve/dependent.c \
	lib/resolve/input.c \
	lib/resolve/input.h \
	lib/resolve/locate.c \
	lib/resolve/named.c \
	lib/resolve/player.h \
	lib/resolve/replay.c \
	lib/resolve/replay.h \
	lib/resolve/resolver.c \
	lib/resolve/resolver.h \
	lib/resolve/search.c \
	lib/resolve/shared.c \
	lib/resolve/steps.h \
	lib/resolve/windows.c
