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

# Advice fits the place and the line.
afresh
compiler=gcc
compile main.c 'extern int level; int main(void) { return level; }'
compile table.s '.section .rodata' '.quad main' '.data; .globl level; level: .long 0' \
    '.section .note.GNU-stack,"",@progbits'
finds not-pic main gcc main.o table.o -Wl,-z,text
says .data.rel.ro
echo 'int level;' | gcc -shared -fPIC -xc - -o libplain.so
echo 'int level;' | gcc -shared -fPIC -fvisibility=protected -xc - -o libguarded.so
finds not-pic level gcc -fuse-ld=lld main.o libguarded.so
says protected libguarded.so -fPIC
finds not-pic level gcc -no-pie -fuse-ld=lld main.o libplain.so -Wl,-z,nocopyreloc
says nocopyreloc
lacks out PIE
lacks out -no-pie
finds not-pic - gcc -shared -static -fPIC main.c
says 'Take -static away'
lacks out Recompile
write depth.c 'static __thread int depth; int enter(void) { return ++depth; }'
for cc in arm-linux-gnueabihf-gcc ${gold:+'gcc -fuse-ld=gold'}; do
    # shellcheck disable=SC2086 # with an option
    finds not-pic - $cc -fPIE -shared depth.c
done
