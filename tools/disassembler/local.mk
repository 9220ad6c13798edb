libtools_a_SOURCES += \
	tools/disassembler/describe.c \
	tools/disassembler/disassembler.h \
	tools/disassembler/paint.c \
	tools/disassembler/paint.h
if HAVE_OPCODES
libtools_a_SOURCES += \
	tools/disassembler/memo.c \
	tools/disassembler/memo.h \
	tools/disassembler/opcodes.c
else
libtools_a_SOURCES += tools/disassembler/none.c
endif
