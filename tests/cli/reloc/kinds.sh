#!/bin/sh
# Links that make no ordinary program: ld -r, a raw image, and an image that kept its records.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

need objcopy ld.lld-19
busy_sources
cat >first.c <<'END'
static int hidden[3] = {1, 2, 3};
int next(int);
const char *text = "first";
int _start(int n) { return hidden[n] + next(*text); }
END
sed 's/_start/next/; s/ + next/ + /; s/text/more/g; s/first/second/' first.c >second.c

for triple in $machines; do
    need "$triple-gcc"
    "$triple-gcc" -O1 -g -fno-pic -c first.c second.c
    count=$(readelf -rW first.o second.o | grep -c ' R_')
    for linker in "$triple-ld" ld.lld-19; do
        echo "$linker for $triple"
        # Each relocation is where the row says, and with that addend.
        run 0 reloc-explain --format=tsv -- "$linker" -r first.o second.o -o prog
        equal "$(cells status | uniq -c | xargs)" "$count ok"
        "$linker" -r first.o second.o -o prog -Map=prog.map
        cells output_section P type | while read -r section place type; do
            printf '%s %d %s\n' "$section" "$place" "$type"
        done | sort >ours
        readelf -rW prog | awk '/^Relocation section/ { sub(/^.\.rela?/, "", $3); sub(/.$/, "", $3); section = $3 } / R_/ { print section, "0x" $1, $3 }' |
            while read -r section place type; do printf '%s %d %s\n' "$section" "$place" "$type"; done | sort | is ours
        cp prog bad
        # shellcheck disable=SC2004 # a sum
        put bad $(($(records prog | awk '$4 == "next" { print $1; exit }'))) 1 255
        caught 'should have a relocation of this type at .text\+0x[0-9a-f]+, but has none'

        "$linker" --emit-relocs first.o second.o -o prog
        run 0 reloc-explain --format=tsv --linked prog
        equal "$(cells status | wc -l)" "$(readelf -rW prog | grep -cE ' R_|unrecognized')"
        # For RISC-V, GNU ld leaves types of its own, which are in no psABI.
        equal "$(cells status type section | grep -vE '^(ok|relaxed|discarded) |^unknown 0x|eh_frame|exidx' || true)" ''
        cells symbol P | awk '$1 == "next" { print $2; exit }' >place
        cp prog bad
        case $triple in riscv*) byte=1 ;; arm*) byte=2 ;; *) byte=0 ;; esac
        flip bad $(($(offset_of prog "$(cat place)") + byte)) $((byte == 1 ? 16 : 128))
        run 1 reloc-explain --summary --linked bad
    done

    # The image that is flashed, checked with the map of the ELF file.
    echo 'SECTIONS { .text 0x8000 : { *(.text* .rodata* .srodata*) } .data 0x20000 : AT(0x9000) { *(.data* .sdata*) }
        /DISCARD/ : { *(.eh_frame .ARM.exidx*) } }' >rom.ld
    "$triple-ld" -T rom.ld first.o second.o -o elf -Map=prog.map 2>/dev/null
    "$triple-objcopy" -O binary elf prog
    run 0 reloc-explain --format=tsv --linked elf --map prog.map --section='.text' --section='.*data*'
    mv out whole
    run 0 reloc-explain --format=tsv --linked prog --map prog.map --section='.text' --section='.*data*'
    is out <whole
    cp prog bad
    flip bad $(($(address_of elf text) - 0x20000 + 0x1000)) 1
    caught 'The output holds'
done

# Under RELA the new addend is in the record.
gcc -O1 -fno-pic -c first.c second.c
run 0 reloc-explain --format=tsv --object=second.o --type=R_X86_64_32S -- ld -r first.o second.o
equal "$(cells formula A value note)" "S + A 0x0 0x10 It is left for the next link, at .text+$(cells P), as R_X86_64_32S .rodata + 0x10."
ld -r first.o second.o -o prog -Map=prog.map
cp prog bad
# shellcheck disable=SC2004 # a sum
flip bad $(($(records prog | awk '$4 == "next" { print $1 }') + 16)) 1
caught 'should have R_X86_64_PLT32 next - 0x4, but has R_X86_64_PLT32 next - 0x3'

printf '.code16\n.globl _start\n_start: mov $%s, %%si\nmov count, %%ax\n.data\ntext: .ascii "hi"\n.comm count, 2\n' text | as -o boot.o
find_gold
for linker in ld ld.lld-19 ${gold:+ld.gold}; do
    set -- "$linker" -Ttext=0x7c00 -Tdata=0x7d00 -Tbss=0x7e00 --oformat=binary boot.o -o boot.bin
    run 0 reloc-explain --format=tsv -- "$@"
    equal "$(cells value status | xargs)" '0x7d00 ok 0x7e00 ok'
done
run 2 reloc-explain -- ld --oformat=ihex boot.o -Ttext=0x7c00 -Tdata=0x7d00 -o boot.hex
has err 'boot.hex: is not ELF, PE or a raw image'

gcc -static -Wl,--emit-relocs busy.c other.c -o kept
run 0 reloc-explain --summary kept
has err '--linked shows those'
gcc busy.c other.c -o plain
run 2 reloc-explain --linked plain
has err 'plain: was not linked with --emit-relocs'
