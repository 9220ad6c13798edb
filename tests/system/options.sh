#!/bin/sh
# Options and paths mean to link-explain what they mean to each linker.
# shellcheck disable=SC2016 # $SYSROOT is for the linker
. "${0%/*}/../cli/link/findings.sh"
. "${0%/*}/../cli/lib.sh"
. "${0%/*}/linkers.sh"

# lacks_only LINKERS OPTION...: no word of the options is taken for a file, nor a file for a value.
lacks_only() {
    lacks_linkers=$1
    shift
    for linker in $lacks_linkers; do
        "$linker" main.o "$@" calls.o libx.a -o prog
        finds not-defined absent "$linker" main.o "$@" absent.o
        run 0 link-explain --trace -- "$linker" main.o "$@" calls.o libx.a
        has out 'libx.a(one.o)'
        is err </dev/null
    done
}

assemble absent '.dc.a absent'
lacks_only "$lld" --threads 1 --pack-dyn-relocs none --warn-backrefs-exclude libx.a
lacks_only "${gold:+ld.gold} ld.mold" --threads
lacks_only "${gold:+ld.gold}" --hash-bucket-empty-fraction 0.5 --incremental-patch 0.1
lacks_only ld.mold --unique .text.a
lacks_only ld.bfd --unique
lacks_only "ld.bfd $lld" -G 8 -orphan-handling place
lacks_only "$all" --export-dynamic
[ -z "$gold" ] || finds missing-object - ld.gold main.o --threads 4

# Abbreviations.
for each in --whole-arch -whole; do
    like ld.bfd main.o $each libx.a --no-whole
    pulled one two
done
like ld.bfd main.o -undef two --library-p . -lx
pulled two
like ld.bfd main.o --start-g libx.a calls.o --end-g
pulled one
like "$lld" main.o -undefine=two libx.a
pulled
quiet ld.bfd main.o -Ma kept.map -depend kept.d
equal "$(echo kept*)" 'kept*'

# The sysroot.
mkdir -p root/sub
cp libx.a root/sub/libfar.a
set -- --sysroot="$PWD/root" main.o calls.o
like "ld.bfd $lld ld.mold" "$@" -L=/sub -lfar
like 'ld.bfd ld.mold' "$@" '-L$SYSROOT/sub' -lfar
like "$lld" "$@" -L=sub -lfar
like ld.bfd "$@" =/sub/libfar.a
for linker in ${gold:+ld.gold} $lld; do
    finds missing-library - "$linker" "$@" '-L$SYSROOT/sub' -lfar
done
finds missing-library - ld.bfd "$@" -L=sub -lfar
[ -z "$gold" ] || finds missing-library - ld.gold "$@" -L=/sub -lfar

# With INSERT, the built-in script stays, and with it its directories and its entry.
write insert.ld 'SECTIONS { .table : { *(.table) } } INSERT AFTER .text;'
write outer.ld 'INCLUDE insert.ld'
write whole.ld 'SECTIONS { .text : { *(.text) } }'
member start .text '.globl _start' '_start: nop'
pack libstart.a start.o
for each in insert.ld outer.ld; do
    finds not-defined absent ld.bfd main.o absent.o -lm -T $each
    like "ld.bfd $lld" calls.o libx.a libstart.a -T $each
    pulled one start
done
finds missing-library - ld.bfd main.o -lm -T whole.ld
like "$gnu $lld" calls.o libx.a libstart.a -T whole.ld
like "$all" -shared calls.o libx.a libstart.a
like "$lld" libstart.a main.o
pulled
