#!/bin/sh
# Threads change nothing, although most back ends keep static state.
. "${0%/*}/../lib.sh"
any_release

need clang-19 gcc
# Repeats fill the memo of instructions, and the size has the section divided among threads.
awk 'BEGIN { for (i = 0; i < 3000; i++) {
    printf "f%d: call f%d\nlea f%d(%%rip), %%rax\nmov $%d, %%ecx\n", i, i / 2, i, i % 7
    print "call elsewhere\njmp 1f\n1: fwait\nfnstsw %ax\nfwait\nnop\n.byte 0x66, 0xe9, 0, 0"
    print ".rept 15\nmovabs $0x1122334455667788, %rdx\n.endr" } }' >long.s
gcc -c long.s
OBJLENS_THREADS=3 like_gnu objdump -dr long.o

# Padding makes the archive large enough for threads.
assemble() {
    printf '.rept 4000\n%b\n.endr\n.data\n.zero 200000\n' "$3" |
        clang-19 --target="$2" -march="$1" -c -xassembler - -o "$1.o"
}
assemble armv7-a arm-none-eabi 'addeq r0, r1, r2'
assemble armv7-m thumb-none-eabi 'it eq\naddeq r0, r1, r2'
assemble rv64i_zba riscv64-none-elf 'sh1add a0, a1, a2'
assemble rv32i_zbb riscv32-none-elf 'clz a0, a1'
ar qc mixed.a ./[ar]*.o ./[ar]*.o ./[ar]*.o
OBJLENS_THREADS=4 like_gnu objdump -d mixed.a
