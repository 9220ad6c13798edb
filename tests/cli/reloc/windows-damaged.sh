#!/bin/sh
# A PE image can hold every field right and still be wrong. Alone, it shows its base relocations.
# shellcheck disable=SC2086 # command lines
. "${0%/*}/../lib.sh"
. "${0%/*}/common.sh"
. "${0%/*}/windows-common.sh"
need x86_64-w64-mingw32-gcc clang-19 lld-link-19 llvm-nm-19 llvm-readobj-19
mingw_sources
microsoft_sources

# damage OFFSET SIZE NUMBER NOTE
damage() {
    cp prog.exe bad
    put bad "$1" "$2" "$3"
    caught "$4"
}

rows() {
    run 0 reloc-explain --format=tsv --linked prog.exe --map prog.map
}

cc=x86_64-w64-mingw32-gcc
$cc -O2 -c peer.c main.c util.c
$cc -shared peer.o -o peer.dll
$cc main.o util.o peer.dll -o prog.exe -Wl,-Map=prog.map
rows
own=$(cell_for P main.o '^.data$' counter) imported=$(cell_for P main.o '^.data$' table)
entry=$(base_relocation_of prog.exe $own)
damage "$(pe_offset prog.exe $own)" 1 0x77 'The output holds 77'
damage $entry 2 0 'no base relocation corrects it'
damage $entry 2 $((0x3000 | own & 4095)) 'one base relocation of its own size'
damage "$(base_relocation_of prog.exe $imported)" 2 $((0xa000 | own & 4095)) 'one base relocation of its own size'
list=$(pe_offset prog.exe "0x$(llvm-nm-19 prog.exe | awk '$3 == "__RUNTIME_PSEUDO_RELOC_LIST__" { print $1 }')")
damage $((list + 20)) 4 32 'needs one pseudo-relocation'
damage $((list + 16)) 4 $((own - 0x140000000)) 'a pseudo-relocation has the start-up code change it'
damage $(($(number_at prog.exe 60 4) + 144)) 4 0 'fill no slot' # the import directory
rows
damage "$(pe_offset prog.exe "$(cell_for P util.o pdata '.*')")" 4 0x1000 '^util.o	.pdata'

# An image that cannot move needs no base relocations.
$cc main.o util.o peer.dll -o prog.exe -Wl,-Map=prog.map,--disable-reloc-section,--disable-dynamicbase
rows
all_ok
run 2 reloc-explain --base=0x50000000 prog.exe
has err 'is not position-independent'

# Two relocations at one place, in a section that is not in the image.
printf '.section .junk, "n"\n.reloc 0, BFD_RELOC_32, main\n.long main\n' |
    x86_64-w64-mingw32-as -o twice.o
$cc main.o util.o twice.o peer.dll -o prog.exe -Wl,-Map=prog.map,--gc-sections
rows
equal "$(grep -c '^twice.o.*discarded' out)" 2

for pair in x86_64:x64 i686:x86 aarch64:arm64; do
    microsoft_objects ${pair%:*} ${pair#*:}
    $link /base:0x10000000 /out:prog.exe /lldmap:prog.map
    rows
    thunk=$(cell_for S start.obj text thunked) own=$(cell_for P start.obj data counter)
    counter=$(cell_for S start.obj data counter)
    damage "$(pe_offset prog.exe $((thunk + 4)))" 2 0x7777 'It needs a thunk'
    [ $pair != i686:x86 ] || damage "$(base_relocation_of prog.exe $((thunk + 2)))" 2 0 'The thunk at'

    # The loader goes by the names.
    cp prog.exe bad
    direct=$(grep -obUa direct prog.exe | cut -d : -f 1) table=$(grep -obUa table prog.exe | cut -d : -f 1)
    poke bad $direct 'table\0'
    poke bad $table direct
    run 1 reloc-explain --format=tsv --status=mismatch --linked bad --map prog.map
    matches out 'imp_+direct'

    cp prog.exe bad
    poke bad "$(grep -obUa host.dll prog.exe | cut -d : -f 1)" lost
    caught 'fill no slot' start.obj host.lib

    [ $pair != i686:x86 ] || run 2 reloc-explain --base=0x100000000 prog.exe
    run 0 reloc-explain --format=tsv --base=0x30000000 prog.exe
    cells P type | sed 's/IMAGE_REL_BASED_//' >got
    llvm-readobj-19 --coff-basereloc prog.exe | awk '$1 == "Type:" { type = $2 } $1 == "Address:" { print type, $2 }' |
        while read -r type rva; do
            [ $type = ABSOLUTE ] || printf '0x%x %s\n' $((0x30000000 + rva)) $type
        done | is got
    cells P value certainty >got
    has got "$(printf '0x%x 0x%x derived' $((own + 0x20000000)) $((counter + 0x20000000)))"
    run 0 reloc-explain --format=tsv prog.exe
    cells P value certainty >got
    has got "$own $counter assumed"

    cp prog.exe bad
    put bad $(($(base_relocation_of prog.exe "$(cells P | head -n 1)") - 4)) 4 0x7000
    run 2 reloc-explain bad
    has err 'bad: is damaged: its table of base relocations'
done
