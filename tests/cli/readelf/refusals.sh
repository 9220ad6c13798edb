#!/bin/sh
# What ol-readelf cannot do, it says.
. "${0%/*}/../lib.sh"

echo 'int value;' >one.c
gcc -c one.c
for flag in -wi --debug-dump=info --ctf=.ctf --sframe; do
    run 1 ol-readelf $flag one.o
    has err 'is not supported'
done
run 1 ol-readelf one.o
has err 'say what to show'
run 1 ol-readelf -h
has err 'no file is named'
run 1 ol-readelf -sr --format=json one.o
has err 'one kind of row'

need clang-19
clang-19 --target=x86_64-pc-windows-msvc -c one.c -o one.obj
run 1 ol-readelf -h one.obj
has err 'one.obj: is a Windows COFF object, not ELF; ol-objdump'
