#!/bin/sh
# A model link says why it cannot use a file or compute a type, and goes on with the rest.
. "${0%/*}/../lib.sh"
. "${0%/*}/lib.sh"
need llvm-mc-19 gcc ar

for machine in x86_64-linux-gnu x86_64-linux-gnux32 x86_64-w64-mingw32 aarch64-linux-gnu \
    aarch64_be-linux-gnu powerpc64le-linux-gnu msp430; do
    echo '.long elsewhere' | assemble $machine "$machine.o"
done

explain 2 x86_64-linux-gnu.o aarch64-linux-gnu.o
has err 'aarch64-linux-gnu.o: is for AArch64 (64-bit ELF), but x86_64-linux-gnu.o is for x86-64 ('
echo x86_64-linux-gnu.o | rows_are object
explain 2 x86_64-linux-gnu.o x86_64-linux-gnux32.o x86_64-w64-mingw32.o
has err 'is for x32 (32-bit ELF)'
has err 'is for x86-64 COFF'
explain 2 aarch64-linux-gnu.o aarch64_be-linux-gnu.o
has err 'is for AArch64 (64-bit big-endian ELF), but'

# A machine whose types have only names, and one with no table at all.
explain 0 powerpc64le-linux-gnu.o
echo R_PPC64_ADDR32 - - unknown | rows_are type value bytes status
explain 0 msp430.o
echo 0x1 - - unknown | rows_are type value bytes status

echo 'int g; int *p = &g;' >lto.c
gcc -flto -c lto.c
run 2 reloc-explain lto.o
has err "lto.o: holds only GCC's intermediate code"
lacks out 'no relocations'
ar rc lto.a lto.o
run 2 reloc-explain lto.a
has err 'lto.a(lto.o): holds only'
gcc -flto -ffat-lto-objects -c lto.c
explain 0 lto.o
echo g ok | rows_are symbol status
