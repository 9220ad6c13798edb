AC_PREREQ([2.69])
AC_INIT([objlens], [0.2.0])
AC_CONFIG_SRCDIR([lib/objlens.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AC_PROG_LN_S
: "${AR_FLAGS=cr}"
AM_PROG_AR
dnl Any other libdir gets a run path. Otherwise the tools in /usr/local would wait for ldconfig.
: "${LT_SYS_LIBRARY_PATH=/lib:/lib64:/usr/lib:/usr/lib64:/usr/lib/`$CC -print-multiarch 2>/dev/null`}"
LT_INIT([disable-static])
AM_GNU_GETTEXT([external])
AM_GNU_GETTEXT_VERSION([0.19.8])

dnl OL_REQUIRE(HEADER, LIBRARY, FUNCTION, DEBIAN-PACKAGE)
AC_DEFUN([OL_REQUIRE], [
    AC_CHECK_HEADER([$1], [], [AC_MSG_ERROR([$1 is missing: install $4])], [AC_INCLUDES_DEFAULT])
    AC_CHECK_LIB([$2], [$3], [:], [AC_MSG_ERROR([lib$2 is missing: install $4])])
])
OL_REQUIRE([gelf.h], [elf], [elf_memory], [libelf-dev])
OL_REQUIRE([elfutils/libdw.h], [dw], [dwarf_begin_elf], [libdw-dev])
AC_CHECK_HEADER([libiberty/demangle.h], [ol_demangle_h=libiberty/demangle.h],
    [AC_CHECK_HEADER([demangle.h], [ol_demangle_h=demangle.h],
        [AC_MSG_ERROR([demangle.h is missing: install libiberty-dev])])])
AC_DEFINE_UNQUOTED([LIBIBERTY_HEADER], [<$ol_demangle_h>], [Where the distribution has libiberty's header.])
AC_CHECK_LIB([iberty], [rust_demangle_callback], [:],
    [AC_MSG_ERROR([libiberty is missing: install libiberty-dev])])
OL_REQUIRE([zlib.h], [z], [uncompress], [zlib1g-dev])
OL_REQUIRE([zstd.h], [zstd], [ZSTD_decompress], [libzstd-dev])
AC_SUBST([OBJLENS_LIBS], ['-lelf -ldw -lz -lzstd -liberty'])

dnl A shared disassembler is loaded on first use, by the name that the linker would have recorded.
dnl A static one is linked in, with the libraries that it needs.
AC_ARG_WITH([opcodes],
    [AS_HELP_STRING([--without-opcodes], [build everything but the disassembler])])
AS_IF([test "$with_opcodes" != no], [
    AC_MSG_CHECKING([for libopcodes])
    ol_saved_LIBS=$LIBS
    ol_opcodes=
    for OPCODES_LIBS in -lopcodes-multiarch -lopcodes '-lopcodes -lbfd -liberty -lz -lzstd -ldl' \
        '-lopcodes -lbfd -lsframe -liberty -lz -lzstd -ldl'; do
        LIBS="$OPCODES_LIBS $ol_saved_LIBS"
        AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <dis-asm.h>]],
            [[disassemble_info info;
              init_disassemble_info(&info, 0, 0, 0);
              return !disassembler(bfd_arch_i386, 0, 0, 0);]])],
            [ol_soname=`LC_ALL=C $OBJDUMP -p conftest$EXEEXT |
                $SED -n 's/^ *NEEDED *libopcodes/libopcodes/p'`
             ol_opcodes=${ol_soname:-$OPCODES_LIBS}])
        test -z "$ol_opcodes" || break
    done
    LIBS=$ol_saved_LIBS
    AC_MSG_RESULT([${ol_opcodes:-no}])
    AS_IF([test -z "$ol_opcodes"], [AC_MSG_ERROR(m4_normalize([libopcodes 2.40 or later is missing:
        install binutils-multiarch-dev (elsewhere binutils-devel), or configure --without-opcodes]))])
    AS_IF([test -n "$ol_soname"], [
        OPCODES_LIBS=
        AC_SEARCH_LIBS([dlopen], [dl])
        AC_DEFINE_UNQUOTED([OPCODES_SONAME], ["$ol_soname"], [The disassembler, if it is shared.])
    ])
])
AC_SUBST([OPCODES_LIBS])
AM_CONDITIONAL([HAVE_OPCODES], [test "$with_opcodes" != no])

dnl Only the tests need check, so its absence is reported by `make check`.
ol_saved_LIBS=$LIBS
LIBS="-lm -pthread"
AC_SEARCH_LIBS([subunit_test_start], [subunit])
AC_CHECK_LIB([check], [srunner_create], [CHECK_LIBS="-lcheck $LIBS"])
LIBS=$ol_saved_LIBS
AC_SUBST([CHECK_LIBS])
AM_CONDITIONAL([HAVE_CHECK], [test -n "$CHECK_LIBS"])

AC_CONFIG_FILES([Makefile po/Makefile.in objlens.pc:lib/objlens.pc.in
    objlens-uninstalled.pc:lib/objlens-uninstalled.pc.in])
AC_OUTPUT
