#!/bin/sh
# The segments and notes of a core dump are listed as sections.
. "${0%/*}/../lib.sh"

need gcc gdb
cat >crash.c <<'EOF'
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>
static void *rest(void *none) { pause(); return none; }
int main(void) { pthread_t thread; pthread_create(&thread, 0, rest, 0); abort(); }
EOF
gcc -pthread crash.c -o crash
gdb -nx -batch -ex run -ex 'gcore dump' --args ./crash one two >gdb.log 2>&1 || true
[ -f dump ] || skip "gdb cannot dump a core here: $(cat gdb.log)"

each_like_gnu objdump dump <<'EOF'
-x
-hw --adjust-vma=0x10
-s -j .reg -j .auxv -j load1
-d -j load2
EOF
run 0 ol-objdump -h dump
equal "$(grep -c ' \.reg/[0-9]' out) $(grep -c ' \.reg ' out)" '2 1'
each_like_gnu size dump <<'EOF'
-B
-A
-Gt
EOF
has out '(core file invoked as '

# Linux leaves out what the files hold, so a segment may be there in part.
printf '.globl _start\n_start: ret\n.data\n.long 1\n.bss\n.skip 100\n' | as -o parts.o
ld parts.o -o parts
poke parts 16 '\4'
like_gnu objdump -hds parts
matches out 'load[0-9]b +0000006'
like_gnu size parts

head -c 4097 parts >short
run 1 ol-objdump -hd short
has err 'short: is truncated: segment'
has out ret
