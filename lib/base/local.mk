libinternal_la_SOURCES += \
	lib/base/arena.c \
	lib/base/arena.h \
	lib/base/bytes.c \
	lib/base/bytes.h \
	lib/base/demangle.c \
	lib/base/demangle.h \
	lib/base/dict.c \
	lib/base/dict.h \
	lib/base/error.h \
	lib/base/file.c \
	lib/base/file.h \
	lib/base/limits.h \
	lib/base/memory.c \
	lib/base/memory.h \
	lib/base/names.c \
	lib/base/names.h \
	lib/base/pair.c \
	lib/base/pair.h \
	lib/base/path.c \
	lib/base/path.h \
	lib/base/text.c \
	lib/base/text.h \
	lib/base/vector.c \
	lib/base/vector.h
