#!/bin/sh
# --at says what is at any address.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

at() {
    at_address=$(printf %x $(($1)))
    shift
    run 0 reloc-explain --at="$at_address" "$@"
}

cat >scale.c <<'END'
int puts(const char *);
int tentative;
__attribute__((noipa)) int first(void) { return puts("some words"); }
int scale(int x) { return 3 * x; }
int main(void) { return first(); }
END
for triple in $machines; do
    need "$triple-gcc"
    "$triple-gcc" -g -O1 -fcommon -c scale.c
    "$triple-gcc" scale.o -o prog -Wl,-Map=prog.map
    scale=$(address_of prog scale)
    [ "$triple" != arm-linux-gnueabihf ] || scale=$((scale & ~1))
    "$triple-strip" prog -o stripped
    at "$scale + 2" --linked stripped --map prog.map
    matches out 'Holds: +scale \+ 0x2$'
    matches out 'Source: +/.*/scale.c:4$'
    matches out 'Input: +scale.o  .text$'
    at "$(address_of prog tentative) + 1" --linked prog --map prog.map
    matches out 'Holds: +tentative \+ 0x1$'
done

gcc -g -O1 -c scale.c
gcc scale.o -o prog -Wl,-Map=prog.map
run 0 reloc-explain --format=tsv --symbol=puts --symbol='"some words"' --linked prog --map prog.map
text=$(cells S | head -n 1) entry=$(cells terms | sed -n 's/^L=//p')
at "$text + 5" --linked prog --map prog.map
matches out 'Holds: +"some words" \+ 0x5$'
at "$entry" --linked prog --map prog.map
has out 'the PLT entry of puts'
at "0x10000 + $(address_of prog scale)" --base=10000 prog
matches out 'scale.c:4$'
at "$(address_of prog scale)" prog
has out 'Counted from where the file is loaded'
matches out 'Holds: +scale$'
at 0x401000 scale.o
matches out 'Holds: +first$'
at 0x99999999 scale.o
has out '0x99999999 is in no section.'

need arm-none-eabi-gcc
write_firmware
arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -Os -g -c start.c app.c
for linker in bfd lld; do
    use_linker arm-none-eabi $linker || continue
    set -- $linker/ld --defsym=ROOM=8K start.o app.o -T board.ld -o prog
    "$@"
    at "0x$(objdump -h prog | awk '$2 == ".data" { print $5 }') + 4" -- "$@"
    has out 'is the load address of .data + 0x4'
    matches out 'Holds: +gain \+ 0x4$'
    matches out 'app.c:3$'
    matches out 'Runs at: +0x20000004, in the region RAM$'
    matches out 'Stored at: +0x8004[0-9a-f]{3}, in the region FLASH$'
done
