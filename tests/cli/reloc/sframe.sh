#!/bin/sh
# The records of .sframe, which GNU ld merges and sorts and the other linkers put end to end.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

need g++ ld.lld-19 mold
echo 'inline int twice(int x) { return 2 * x; } int other(int);' >both.h
echo 'int first(int x) { return twice(x); } int second() { return 2; }
    __attribute__((section(".text.startup"))) int main() { return first(other(1)); }' >main.cc
echo 'int other(int x) { return twice(x); }' >other.cc
g++ -Wa,--gsframe -include both.h -c main.cc other.cc

explain() {
    run "$1" reloc-explain --format=tsv --section=.sframe --linked prog --map prog.map main.o other.o
}

g++ main.o other.o -o prog -Wl,-Map=prog.map
explain 0
equal "$(cells object status | sort | uniq -c | xargs)" '4 main.o ok 1 other.o discarded 1 other.o ok'
cells P bytes status | grep ' ok$' | while read -r place bytes _; do
    equal "$(od -An -tx1 -j "$(file_offset prog .sframe "$place")" -N $((${#bytes} / 2)) prog | tr -d ' ')" "$bytes"
done
cp out with-map
run 0 reloc-explain --format=tsv --section=.sframe --linked prog main.o other.o
equal "$(cells object status | grep -c 'main.o ok')" 4

# The record of second() follows that of first(), so it is found without its field.
cp with-map out
second=$(address_of prog _Z6secondv)
cells S A P certainty status | grep ' ok$' | while read -r s a place certainty _; do
    [ $((s + a)) -ne $((second)) ] || echo "$place $certainty"
done >found
read -r place certainty <found
equal "$certainty" derived
flip prog "$(file_offset prog .sframe "$place")" 1
explain 1
equal "$(cells status P | grep mismatch)" "mismatch $place"

for linker in lld mold; do
    use_linker x86_64-linux-gnu $linker
    g++ -B$linker main.o -Wl,--unresolved-symbols=ignore-all -o prog -Wl,-Map=prog.map
    run 0 reloc-explain --format=tsv --section=.sframe --linked prog --map prog.map main.o
    equal "$(cells status | uniq -c | xargs)" '4 ok'
done
