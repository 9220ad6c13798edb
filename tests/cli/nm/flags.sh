#!/bin/sh
# Every flag gives what GNU nm gives, on objects, programs and archives together.
. "${0%/*}/../lib.sh"

write_symbols_c
write_classes_cc
gcc -O1 -fPIC -c symbols.c
g++ -fPIC -c classes.cc
gcc -shared symbols.o classes.o -o both.so
ar rcs both.a symbols.o classes.o

each_like_gnu nm symbols.o both.a both.so <<'EOF'
-B
-A
-a -p
-C -n -S
-C -s
-D
-D --with-symbol-versions --defined-only
-g -r
-j -u
-P -t d
-P -A -t o
-f sysv -a
-f sysv -A -u
-W
-e -X 32_64 --no-recursion-limit
--defined-only -n -r
--size-sort
--size-sort -S -r -a
--dynamic --extern-only --defined-only --format=posix
--demangle --no-demangle --quiet
EOF

echo '-n "symbols.o"' >list
like_gnu nm @list
run 0 ol-nm --plugin absent.so symbols.o
run 0 ol-nm -U symbols.o
has out 'T choose'
lacks out foreign_call

cp both.so core
poke core 16 '\4'
run 1 ol-nm core symbols.o
has err 'core: is a core file'
has out 'T choose'
