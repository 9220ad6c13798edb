#!/bin/sh
# not-pic.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need aarch64-linux-gnu-gcc
[ "$(uname -m)" = x86_64 ] || skip "the relocations are those of x86-64"

compile -fno-pie main.c 'int slots[9]; int main(int n, char **v) { return slots[n]; }'
find_gold
for linker in mold $gold bfd; do
    finds not-pic slots gcc -pie main.o -fuse-ld="$linker"
done
says main.o -fPIE R_X86_64_32S
suggests 'gcc main.o -fuse-ld=bfd -no-pie'
everywhere not-pic slots gcc -shared main.o
says -fPIC
suggests ''
quiet_everywhere gcc -no-pie main.o

compile -fno-pie text.c 'const char *text(void) { return "text"; }'
everywhere not-pic - gcc -shared text.o
says text.o

compile -fno-pie own.c 'static int first = 1, second = 2; int *get(void) { first++; return &second; }'
everywhere not-pic second gcc -shared own.o

compile -fPIE local.c '__thread int turn; int next(void) { return turn++; }'
for linker in bfd lld mold; do
    finds not-pic turn gcc -shared local.o -fuse-ld=$linker
done

compile load.s '.globl cell, load' 'load: movl cell(%rip), %eax' '.data' 'cell: .long 0' \
    '.section .note.GNU-stack'
everywhere not-pic cell gcc -shared load.o
says assembly

compiler=aarch64-linux-gnu-gcc
compile -fno-pie far.c 'extern int cell; int load(void) { return cell; }'
finds not-pic cell $compiler -shared far.o
says R_AARCH64_ADR_PREL_PG_HI21
