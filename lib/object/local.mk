libinternal_la_SOURCES += \
	lib/object/index.c \
	lib/object/index.h \
	lib/object/object.c \
	lib/object/object.h \
	lib/object/special.c \
	lib/object/special.h
