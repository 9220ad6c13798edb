# What the commands share. The linker takes from it only what each one uses.
noinst_LIBRARIES = libtools.a
libtools_a_SOURCES =
TOOL_LIBS = libtools.a libobjlens.la $(LIBINTL)

include tools/common/local.mk
include tools/disassembler/local.mk
include tools/nm/local.mk
include tools/size/local.mk
include tools/readelf/local.mk
include tools/objdump/local.mk
include tools/reloc-explain/local.mk
include tools/link-explain/local.mk
include tools/completion.mk
include tools/unprefixed.mk
