#!/bin/sh
# Whichever allocation fails, a function of objlens.h says so, and its handle can still be freed.
. "${0%/*}/../lib.sh"

need gcc
echo 'int add(int), gone(void); const char *text = "text"; int _start(void) { return add(1) + gone(); }' >main.c
echo 'int add(int a) { return a + 1; }' >add.c
gcc -c main.c add.c
ar rcs libadd.a add.o
gcc -nostdlib -static main.o libadd.a -Wl,--defsym=gone=0x400000,-Map=prog.map -o prog

# The jump out of a failure loses what only a local variable held.
run 0 env ASAN_OPTIONS="${ASAN_OPTIONS:-}:detect_leaks=0" probe-no-memory prog prog.map main.o libadd.a
read -r runs rows findings <out
[ "$runs" -gt 100 ] || fail "only $runs allocations were made to fail"
equal "$rows $findings" '9 1'
