#!/bin/sh
# Most distributions build libopcodes for their own machine only, as Debian does its second one.
. "${0%/*}/../lib.sh"

need aarch64-linux-gnu-gcc
directory=/usr/lib/$(gcc -print-multiarch)
set -- "$directory"/libopcodes-*-system.so "$directory"/libopcodes-*-multiarch.so
{ [ -f "$1" ] && [ -f "$2" ]; } || skip "Debian's two builds of libopcodes are not here"
ln -s "$1" "${2##*/}"
echo 'int g; int f(void) { return g; }' >f.c
aarch64-linux-gnu-gcc -c f.c -o foreign.o
gcc -c f.c -o own.o
export LD_LIBRARY_PATH="$PWD"

run 1 ol-objdump -d foreign.o own.o
has err 'foreign.o: the installed libopcodes was built without this machine'
has out ret
run 0 reloc-explain -l --symbol=g foreign.o
has out 'Page(S + A) - Page(P)'
lacks out adrp
