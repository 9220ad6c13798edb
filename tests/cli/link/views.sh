#!/bin/sh
# --trace, --why, --layout, and names that must stay text.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
compile main.c 'int sum(void); __attribute__((weak)) int scale = 1; char room[1 << 24];' \
    'int main(void) { return sum() * scale; }'
compile sum.c 'int term(void); int scale = 2; int sum(void) { return term(); }'
compile term.c 'int term(void) { return 0; }'
compile idle.c 'int idle(void) { return 0; }'
pack libsum.a term.o sum.o idle.o

run 0 link-explain --trace main.o libsum.a
sed 1,2d out >steps
is steps <<'END'
main.o
  D +      scale, room, main
  U +      sum
  U =      sum
libsum.a  (searched for the names in U)
  libsum.a(sum.o)  (pulled in for sum)
    U -> D   sum
    replaces scale
    U +      term
  libsum.a(term.o)  (pulled in for term)
    U -> D   term
  U is empty
At the end
  U is empty
END
run 0 link-explain --trace --format=json main.o libsum.a
has out '{"event":"load","file":"libsum.a(term.o)","symbol":"term"}'
run 0 link-explain --members --format=tsv main.o libsum.a
has out "$(printf 'libsum.a\tterm.o\tterm\tlibsum.a(sum.o)')"

run 0 link-explain --why=term.o main.o libsum.a
is out <<'END'
libsum.a(term.o) was pulled in for term.
libsum.a(sum.o) needs term.
libsum.a(sum.o) was pulled in for sum.
main.o needs sum.
main.o is on the link line.
END
run 0 link-explain --why=scale -- gcc main.o libsum.a
says 'libsum.a(sum.o) has the strong definition' 'main.o also defines scale, but only weakly'
run 0 link-explain --why=idle main.o libsum.a
says 'Nothing in the link needs idle' 'libsum.a(idle.o) defines idle'
run 2 link-explain --why=unheard main.o libsum.a

need ld.lld ld.mold
find_gold
for linker in bfd $gold lld mold; do
    gcc main.o libsum.a -fuse-ld="$linker" -o prog
    run 0 link-explain --layout -- gcc main.o libsum.a -fuse-ld="$linker"
    matches out "starts at 0x$(nm prog | sed -n 's/^0*\(.*\) [Tt] _start$/\1/p'), in _start"
    matches out "0x0*$(nm prog | sed -n 's/^0*\(.*\) [Tt] term$/\1/p') +[0-9]+  libsum.a\(term.o\)  .text"
    matches out '\.bss  \(zeros in memory; no room in the file\)'
    matches out '16777216  main.o  .bss'
done
# GNU ld's map lists its own tables under the first object.
run 0 link-explain --layout --format=tsv -- ld -pie -e main main.o libsum.a
matches out "$(printf '^.dynamic\t0x[0-9a-f]+\t0x[0-9a-f]+\t\t')"

mv libsum.a "lib'odd name.a"
run 1 link-explain -- gcc "lib'odd name.a" main.o
has out "gcc main.o 'lib'\\''odd name.a'"
objcopy --redefine-sym "sum=$(printf 'a\033[2Jb')" main.o
for view in --trace --format=json --format=text; do
    run 1 link-explain $view main.o
    lacks out "$(printf '\033')"
    has out '[2Jb'
done
