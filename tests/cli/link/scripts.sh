#!/bin/sh
# Links that fail over their script, or over where it puts things.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need ld.lld arm-none-eabi-gcc
find_gold

compile -g main.c 'void leave(void); int count = 1;' 'void _start(void) { leave(); }'
compile -g leave.c '__attribute__((section(".exit.text"))) void leave(void) {}'

# fails CAUSE LINE...: under a script of these lines, with each linker that knows the language.
fails() {
    fails_cause=$1
    shift
    write board.ld "$@"
    for linker in ${gold:+ld.gold} ld.lld ld; do
        finds "$fails_cause" - "$linker" -T board.ld main.o leave.o
        says board.ld
    done
}

fails bad-script 'SECTIONS {' '.text : { *(.text) last = . }' '}'
equal "$(value file):$(value line)" board.ld:2
says semicolon
fails bad-script 'SECTIONS { .text : { *(.text) } }' '' 'ASSERT(SIZEOF(.text) < 2, "code: too much")'
equal "$(value line)" 3
says 'code: too much'
fails bad-script 'SECTIONS { .text : { *(.text) . = 2; } }'
says 'already passed'
fails bad-script 'SECTIONS { /* open'
fails discarded-section 'SECTIONS { .text : { *(.text) } /DISCARD/ : { *(.exit.*) *(.eh_frame) } }'
says leave .exit.text leave.o
equal "$(value line) $(value defined_line)" '2 1'

write outer.ld 'INCLUDE inner.ld'
write inner.ld 'x = ;'
finds bad-script - ld -T outer.ld main.o leave.o
equal "$(value file)" inner.ld
finds bad-script - ld inner.ld main.o leave.o
printf '\357\273\277SECTIONS { }' >marked.ld
finds bad-script - ld.lld -T marked.ld main.o leave.o
says 'byte-order mark'
write exports.map '{ global: leave local: *; };'
everywhere bad-script - gcc -shared leave.o -Wl,--version-script=exports.map
equal "$(value file)" exports.map
everywhere bad-script - gcc -shared leave.o -Wl,--version-script=absent.map
says 'does not exist'
finds bad-script - ld -T absent.ld main.o

write board.ld 'SECTIONS { .text 0x1000 : { *(.text .exit.text) } .data 0x9000 : AT(0x1004) { *(.data) }' \
    '/DISCARD/ : { *(.eh_frame) } }'
for linker in ld.lld ld; do
    finds section-overlap - $linker -T board.ld main.o leave.o
    says .text .data board.ld
    lacks out orphan
done
finds section-overlap - ld main.o leave.o -Ttext=0x10000 -Tdata=0x10004

# Initialised data takes room in flash too.
write big.c 'char table[9000] = {1}; const char font[2000] = {1};' 'int _start(int i) { return table[i] + font[i]; }'
write board.ld 'MEMORY { FLASH : ORIGIN = 0, LENGTH = 8K RAM : ORIGIN = 0x20000000, LENGTH = 64K }' \
    'SECTIONS { .text : { *(.text* .rodata*) } >FLASH .data : { *(.data*) } >RAM AT>FLASH }'
finds overflow table arm-none-eabi-gcc -nostdlib -T board.ld big.c
write board.ld 'MEMORY { RAM : ORIGIN = 0x1000, LENGTH = 1K }' \
    'SECTIONS { .text 0x9000 : { *(.text* .rodata*) } >RAM .data : { *(.data*) } >RAM }'
finds overflow - arm-none-eabi-gcc -nostdlib -T board.ld big.c
says RAM

afresh
compile start.c 'void _start(void) {}'
mkdir boards
write boards/small.ld 'SECTIONS { .text : { *(.text) } }'
finds bad-script - ld -T small.ld start.o
says -Lboards
finds bad-script - ld.mold -T boards/small.ld start.o
says "GNU ld's language"
