#!/bin/sh
# Wrong command lines, and files that cannot give what is asked for.
. "${0%/*}/../lib.sh"

need gcc
echo 'int aXXXXXXXXb(void); int f(void) { return aXXXXXXXXb(); }' | gcc -xc -c - -o good.o

run 1 ol-objdump good.o
has err 'say what to show'
for option in -W -g --target=tekhex; do
    run 1 ol-objdump -h $option good.o
    has err 'is not supported'
    is out </dev/null
done
run 1 ol-objdump -s --start-address=9 --stop-address=2 good.o
has err 'must be above'
run 1 ol-objdump -s --start-address=main good.o
has err "not 'main'"

run 1 ol-objdump -h -j .absent good.o
has err "'.absent'"
run 0 ol-objdump -h -j .absent -j .text good.o
run 1 ol-objdump -R good.o
has err 'good.o: not a dynamic object'

head -c 200 good.o >cut.o
run 1 ol-objdump -t cut.o good.o
has err cut.o
has out aXXXXXXXXb

sed 's/XXXXXXXX/\x1b[31m\nXX/' good.o >odd.o
run 0 ol-objdump -tr odd.o
equal "$(grep -cF 'a^[[31m^JXXb' out)" 2
