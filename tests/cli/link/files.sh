#!/bin/sh
# Files that a linker cannot use: no index, intermediate code, another machine.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need clang ld.lld ld.mold aarch64-linux-gnu-gcc
find_gold

compile main.c 'int sift(void); int main(void) { return sift(); }'
compile sift.c 'int sift(void) { return 0; }'
compile other.c 'int other;'
ar rcS libsift.a sift.o
if have ld.gold; then
    finds no-archive-index sift gcc main.o libsift.a -fuse-ld=gold
    says ranlib
fi
quiet gcc main.o libsift.a -fuse-ld=lld
strip libsift.a
everywhere no-archive-index - gcc main.o libsift.a
says 'plain strip'

# An index that was made before a member changed.
cp sift.o good.o
compile sift.c 'int sieve(void) { return 0; }'
ar rcsT libthin.a sift.o
mv good.o sift.o
finds no-archive-index sift gcc main.o libthin.a
says 'does not say so'

write sift.c 'int sift(void) { return 0; }'
clang -flto -c sift.c
for linker in bfd $gold mold; do
    finds lto-object - gcc main.o sift.o -fuse-ld="$linker"
    says bitcode sift.o
done
run 0 link-explain main.o sift.o
gcc -flto -c sift.c
everywhere lto-object - clang main.o sift.o
finds lto-object - gcc main.o sift.o -fuse-ld=lld
quiet gcc main.o sift.o
pack libsift.a sift.o
run 0 link-explain --members -- gcc main.o libsift.a
has out 'libsift.a(sift.o)'

aarch64-linux-gnu-gcc -fPIC -c sift.c
everywhere wrong-architecture - gcc main.o sift.o
says AArch64 sift.o
aarch64-linux-gnu-gcc -shared sift.o -o libshared.so
pack libsift.a sift.o
everywhere wrong-architecture - gcc main.o libsift.a
everywhere wrong-architecture - gcc main.o -L. -lshared
says libshared.so
run 1 link-explain main.o libshared.so
says wrong-architecture main.o libshared.so

need arm-none-eabi-gcc
afresh
compiler='arm-none-eabi-gcc -mcpu=cortex-m4'
compile -mfloat-abi=hard hard.c 'float half(float x) { return x / 2; }'
compile soft.c 'float half(float); float _start(void) { return half(1); }'
finds wrong-architecture - arm-none-eabi-gcc -mcpu=cortex-m4 -nostdlib soft.o hard.o
says -mfloat-abi
