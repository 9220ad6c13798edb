#!/bin/sh
# Files that are too large to be read whole are skimmed, on several threads.
. "${0%/*}/../lib.sh"

need clang-19
printf '.skip 600000\n.data\n.skip 20\n.bss\n.skip 3\n.comm pool, 5000\n' >big.s
as big.s -o a-name-of-over-15-bytes.o
clang-19 --target=powerpc -c big.s -o swapped.o
echo .byte 1 | as -o small.o
ar rcs all.a a-name-of-over-15-bytes.o small.o swapped.o
ar rcT thin.a a-name-of-over-15-bytes.o small.o
ar rc outer.a small.o all.a

export OBJLENS_THREADS=4
each_like_gnu size all.a thin.a ./*.o all.a <<'EOF'
-t
-G --common
-A
EOF
run 0 ol-size --format=tsv outer.a
has out 'outer.a(all.a)(swapped.o)	600000	20	3	600023'

# The heading waits for the first file that can be read.
head -c 300000 swapped.o >cut.o
run 1 ol-size cut.o absent.o
is out </dev/null
has err 'cut.o: is truncated'
run 1 sh -c 'ol-size cut.o all.a 2>&1'
equal "$(cut -c 1-7 out | head -n 3 | xargs)" 'ol-size text 600000'
run 1 ol-size -t absent.o
equal "$(xargs <out)" '0 0 0 0 0 (TOTALS)'

head -c 700000 all.a >cut.a
run 1 ol-size cut.a
has out 'small.o (ex cut.a)'
has err 'cut.a: is truncated'
