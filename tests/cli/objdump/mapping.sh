#!/bin/sh
# Mapping symbols tell ARM from Thumb, and data from code.
. "${0%/*}/../lib.sh"
any_release

need clang-19 ld.lld-19 llvm-strip-19 riscv64-linux-gnu-as
cat >arm.s <<'EOF'
    .syntax unified
    .globl  wide, narrow
    .type   wide, %function
wide:
    ldr     r0, =0x12345678
    bl      narrow
    .ltorg
    .thumb
    .type   narrow, %function
narrow:
    ite     eq
    moveq   r0, #1
    movne   r0, #2
    .short  0xbf08          @ data that looks like an IT instruction
    adds    r0, #3
    .byte   1, 2, 3
odd:
    .byte   4
    .word   5
    bx      lr
EOF
printf 'f: nop\n.byte 1, 2, 3\ng: .byte 4\n.word 5\nret\n' >aarch64.s
printf 'nop\n.byte 1, 2, 3, 4, 5, 6\n.option arch, +zbb\nclz a0, a1\n' >riscv.s
clang-19 --target=armv7-none-eabi -c arm.s
clang-19 --target=armebv7-none-eabi -c arm.s -o armeb.o
clang-19 --target=aarch64-none-elf -c aarch64.s
riscv64-linux-gnu-as riscv.s -o riscv.o
ld.lld-19 --be8 -e wide armeb.o -o be8
# Without mapping symbols, a function's symbol says which it is.
ld.lld-19 -shared -Bsymbolic arm.o -o stripped.so
llvm-strip-19 stripped.so
like_gnu objdump -dr ./*.o be8 stripped.so
like_gnu objdump -D -j .text ./*.o
run 0 ol-objdump -d arm.o riscv.o
matches out '\.word.0x12345678'
matches out 'adds.r0, #3'
matches out 'clz.a0,a1'
