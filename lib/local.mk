lib_LTLIBRARIES = libobjlens.la
include_HEADERS = lib/objlens.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = objlens.pc
EXTRA_DIST += lib/objlens.map

libobjlens_la_SOURCES =
libobjlens_la_LIBADD = libinternal.la
libobjlens_la_LDFLAGS = -version-info 1:0:1 -Wl,--version-script=$(srcdir)/lib/objlens.map \
	-Wl,-Bsymbolic-functions
EXTRA_libobjlens_la_DEPENDENCIES = lib/objlens.map

# The same with nothing hidden, for the tests.
noinst_LTLIBRARIES = libinternal.la
libinternal_la_LIBADD = $(OBJLENS_LIBS)
libinternal_la_SOURCES =

# The layers, in order: each includes only those before it.
include lib/base/local.mk
include lib/arch/local.mk
include lib/object/local.mk
include lib/read/local.mk
include lib/toolchain/local.mk
include lib/resolve/local.mk
include lib/loader/local.mk
include lib/link/local.mk
include lib/layout/local.mk
include lib/graph/local.mk
include lib/explain/local.mk
include lib/diagnose/local.mk
