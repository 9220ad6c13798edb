#!/bin/sh
# Members that no call pulls: scripts, commons, patterns and objects' own wishes do.
. "${0%/*}/../cli/link/findings.sh"
. "${0%/*}/../cli/lib.sh"
. "${0%/*}/linkers.sh"

assemble wants '.dc.a given'
while read -r script; do
    write script.ld "$script"
    like "$gnu $lld" main.o script.ld libx.a
    like "$gnu $lld" main.o wants.o --defsym=given=0 script.ld libx.a
done <<'END'
other = one;
other = ABSOLUTE(one) + 4;
other = MAX(one, two);
other = DEFINED(one) ? one : 0;
other = !DEFINED(_start) ? one : two;
other = DEFINED(one);
other = 1; other += two;
one = 1; other = one;
PROVIDE(given = one);
END
like "$all" main.o --defsym=other=two libx.a
like "ld.bfd $lld" main.o '--defsym=other=ABSOLUTE(two)' libx.a
pulled two

write script.ld 'PROVIDE(given = one);'
like "$gnu $lld" main.o wants.o script.ld libx.a
pulled one
write script.ld 'PROVIDE(inner = two); PROVIDE(given = inner);'
like "${gold:+ld.gold} $lld" main.o wants.o script.ld libx.a
pulled two
write script.ld 'PROVIDE(one = 1);'
like "$gnu $lld" main.o calls.o script.ld libx.a
write script.ld 'ASSERT(one, "two");'
like "${gold:+ld.gold} $lld" main.o script.ld libx.a
pulled one

# A script that -T names is read before any file.
write script.ld 'EXTERN(two)'
like "$gnu $lld" main.o libx.a -T script.ld
pulled two
write script.ld 'SECTIONS { one : { *(.text) } .data : { *(.data) LONG(two) } other = ADDR(one); }'
like "${gold:+ld.gold} $lld" main.o libx.a -T script.ld
pulled two

# Commons, and the ranks of definitions.
assemble common '.comm one, 4, 4'
member weak '.weak one' 'one: .long 1' '.size one, 4'
member tentative '.comm one, 4, 4'
member function .text '.globl one' '.type one, @function' 'one: nop'
for each in weak tentative function; do
    ar rcs lib$each.a $each.o
done
ld.bfd -shared one.o -o strong.so
ld.bfd -shared weak.o -o weak.so
for each in x weak tentative function; do
    like "$all" main.o common.o lib$each.a
    like "$all" main.o lib$each.a common.o
    like "$lld" main.o --fortran-common common.o lib$each.a
    like "$all" main.o calls.o lib$each.a libx.a
done
like "$lld" main.o --fortran-common --no-fortran-common common.o libx.a
pulled
like "$all" main.o common.o strong.so libx.a
like "$all" main.o strong.so common.o libx.a
like "$all" main.o calls.o weak.so libx.a
like "$all" main.o calls.o libweak.a strong.so

like "$lld" main.o '--undefined-glob=t?[a-z]' libx.a
pulled two
like "$all" main.o -init one -fini two --export-dynamic-symbol=one libx.a
pulled
like "${gold:+ld.gold} $lld ld.mold" main.o calls.o --whole-archive --start-lib one.o two.o --end-lib

member wrapper '.globl __wrap_one' '__wrap_one: .long 1'
ar rcs libwrapper.a wrapper.o
like "$all" main.o --wrap=one libx.a libwrapper.a
like "$all" main.o calls.o --wrap=one libx.a libwrapper.a

# Dependent libraries.
need clang
compiler=clang
mkdir sub
cp libweak.a sub/libx.a
compile short.c '#pragma comment(lib, "x")'
compile file.c '#pragma comment(lib, "libx.a")'
compile lost.c '#pragma comment(lib, "nowhere")'
like "$lld" main.o calls.o short.o -L.
pulled one
like "$lld" main.o calls.o short.o -L. libfunction.a
pulled function
like "$lld" main.o calls.o file.o
pulled one
like "$lld" main.o calls.o file.o -Lsub
pulled weak
like "$all" main.o --whole-archive short.o -L.
like "$lld" main.o --whole-archive short.o -L. --no-dependent-libraries
pulled
finds missing-library - ld.lld main.o lost.o
