#!/bin/sh
# A Cortex-M link with its own script: regions, load addresses, data, stubs and assignments.
. "${0%/*}/../lib.sh"

need arm-none-eabi-gcc ld.lld-19
cat >board.ld <<'EOF'
MEMORY {
    FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 64K
    CORE_COUPLED_MEMORY (rwx) : ORIGIN = 0x20000000, LENGTH = 8K
}
_estack = ORIGIN(CORE_COUPLED_MEMORY) + 8K;
SECTIONS {
    .interrupt_vectors : { LONG(_estack) KEEP(*(.vectors)) SHORT(5) . = ALIGN(16); } >FLASH
    .text 0x08001000 : { *(.text) } >FLASH
    .data : { _sdata = .; PROVIDE(wanted = .); *(.data) *(.ramfunc) } >CORE_COUPLED_MEMORY AT>FLASH
    PROVIDE(unwanted = 1);
    ASSERT(_sdata > 0, "x = y")
}
EOF
cat >board.s <<'EOF'
.syntax unified
.thumb
.globl _start
.type _start, %function
_start: bl fast
.data
.word wanted
.section .ramfunc, "ax"
.type fast, %function
fast: bx lr
.section .empty, "a"
EOF
arm-none-eabi-gcc -mcpu=cortex-m3 -c board.s

for linker in arm-none-eabi-ld ld.lld-19; do
    $linker -T board.ld --cref board.o -o board.elf -Map board.map
    run 0 probe-link-map board.map
    mv out $linker
    has $linker 'section|.interrupt_vectors|8000000|10|8000000'
    has $linker '.interrupt_vectors|data|-|LONG|8000000|4'
    has $linker '.interrupt_vectors|data|-|SHORT|8000004|2'
    has $linker '.text|input|board.o|.text|8001000|4'
    matches $linker '^\.text\|synthetic\|-\|\.text\.(__stub|thunk)\|800100'
    matches $linker '^section\|\.data\|20000000\|6\|80010[01].$'
    has $linker '.data|input|board.o|.ramfunc|20000004|2'
    has $linker 'assign|_sdata|20000000'
    has $linker 'assign|wanted|20000000'
    lacks $linker unwanted
    lacks $linker ASSERT
    lacks $linker 'section|FLASH'
done
grep '^region' arm-none-eabi-ld >regions
is regions <<'EOF'
region|FLASH|8000000|10000
region|CORE_COUPLED_MEMORY|20000000|2000
EOF
has arm-none-eabi-ld '.interrupt_vectors|fill|-|*fill*|8000006|a'
has arm-none-eabi-ld 'assign|_estack|20002000'
# lld's number on that line is the location counter, not the value.
lacks ld.lld-19 'assign|_estack'

have arm-linux-gnueabihf-ld.gold || exit 0
sed -i "s/ 0x08001000//" board.ld
arm-linux-gnueabihf-ld.gold -T board.ld board.o -o board.elf -Map board.map 2>err
run 0 probe-link-map board.map
has out '.text|input|board.o|.text|0|4|no address'
matches out '^section\|\.data\|200000..\|[0-9a-f]+\|8000...$'
