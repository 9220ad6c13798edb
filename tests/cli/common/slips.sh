#!/bin/sh
# A forgotten "--", or a source as an operand, gets the command that was meant.
. "${0%/*}/../lib.sh"

need gcc g++
echo 'int main(void) { return 0; }' | tee 'my main.c' >main.cc
gcc -c 'my main.c' -o main.o

while IFS='|' read -r typed meant; do
    eval "run 2 $typed" </dev/null
    equal "$(tail -n 1 err)" "  $meant"
    eval "run 0 $meant" </dev/null
done <<'END'
link-explain gcc 'my main.c' -o prog|link-explain -- gcc 'my main.c' -o prog
link-explain --why main gcc main.o -lm|link-explain --why main -- gcc main.o -lm
reloc-explain -l env gcc -static main.o|reloc-explain -l -- env gcc -static main.o
reloc-explain /usr/bin/gcc main.o -o prog|reloc-explain -- /usr/bin/gcc main.o -o prog
link-explain main.o -o prog|link-explain -- gcc main.o -o prog
reloc-explain 'my main.c' --all|reloc-explain --all -- gcc 'my main.c'
link-explain main.cc|link-explain -- g++ main.cc
END
[ ! -e prog ] || fail 'a slip was run'

# A file may be called what a compiler is.
mv main.o gcc
run 0 reloc-explain gcc
run 0 link-explain --why gcc gcc
