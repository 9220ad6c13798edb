#!/bin/sh
# Maps as editors save them and as linkers translate them, and files that are no maps.
. "${0%/*}/../lib.sh"

need ld.lld-19 mold
find_gold
echo 'int f(void), common; int _start(void) { return f() + common; }' >main.c
echo 'int f(void) { return 1; } int data = 1;' >f.c
gcc -fcommon -ffunction-sections -c main.c f.c
ar rcs lib.a f.o
echo 'SECTIONS { .text 0x10000 : { *(.text*) } .data 0x20000 : AT(0x30000) { *(.data) } }' >x.ld

for linker in ld.bfd ${gold:+ld.gold} ld.lld-19 mold; do
    $linker main.o lib.a -Map clean.map
    probe-link-map clean.map >clean
    has clean 'lib.a(f.o)|.text.f|'
    sed 's/$/\r/' clean.map >crlf.map
    { printf '\357\273\277' && cat clean.map; } >mark.map
    printf %s "$(cat clean.map)" >unended.map
    { echo 'make: Entering directory' && cat clean.map; } >log.map
    for map in crlf mark unended log; do
        run 0 probe-link-map $map.map
        is out <clean
    done
done

# gold translates the names of its own pieces too.
record() {
    probe-link-map "$1" | sed 's/|\*\* [^|]*|/|own|/'
}

# The C library translates nothing in its own locales.
localedef -i en_US -f UTF-8 ./en_US.UTF-8 || skip "no locale sources"
for linker in ld.bfd ${gold:+ld.gold}; do
    $linker -T x.ld main.o lib.a -Map clean.map
    record clean.map >clean
    has clean 'section|.data|20000|4|30000'
    for language in bg es 'fi' fr id it ja ru sr sv tr uk vi zh_CN; do
        LOCPATH=$PWD LC_ALL=en_US.UTF-8 LANGUAGE=$language $linker -T x.ld main.o lib.a -Map $language.map
        record $language.map | is clean
    done
    ! cmp -s clean.map fr.map || skip_part "$linker has no translations" || continue
done

: >empty
ol-nm -S main.o >symbols
echo 'FLASH 0x08000000 0x10000' >numbers
for file in empty main.c main.o lib.a x.ld symbols numbers; do
    run 1 probe-link-map $file
    has err "$file: is not a link map"
done
poke clean.map 1500 '\0'
run 1 probe-link-map clean.map
has err 'NUL bytes'
iconv -t UTF-16 clean.map >wide.map
run 1 probe-link-map wide.map
has err UTF-16
