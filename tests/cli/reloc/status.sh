#!/bin/sh
# Status 0 means that there is a program, and that something in it was checked.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

textbook_sources
gcc -c main.c add.c
run 1 reloc-explain --summary --symbol=g -- gcc main.o
run 1 reloc-explain --summary -- gcc main.o add.o -o absent/prog
has err 'the command itself would fail'
run 0 reloc-explain --summary main.o
has out undefined

# Nothing locates a table of pointers in a stripped program.
echo 'extern int g; int *pointers[] = {&g};' | gcc -c -xc - -o table.o
gcc -s main.o add.o table.o -o stripped
run 2 reloc-explain --summary --linked stripped table.o
has err 'not one relocation could be checked'
run 0 reloc-explain --summary --linked stripped --status=unknown main.o table.o

# library NAME SOURCE [OPTION...]
library() {
    name=$1 source=$2
    shift 2
    echo "$source" | gcc -shared -fPIC -xc - -Wl,-soname,"${name##*/}" -o "$name" "$@"
}

# starts STATUS: the loader and the tool agree, whichever rows are chosen.
starts() {
    real=0
    LD_BIND_NOW=1 LD_LIBRARY_PATH=lib ./prog 2>/dev/null || real=1
    equal $real "$1"
    run "$1" reloc-explain --summary --library-path=lib --symbol=none prog
}

mkdir lib
add='int add(void) { return 0; }'
echo 'V1 { global: *; };' >v1
echo 'V2 { global: *; };' >v2
library lib/libadd.so "$add" -Wl,--version-script=v2
gcc main.o lib/libadd.so -o prog
starts 0
library lib/libadd.so "$add" -Wl,--version-script=v1
starts 1
has err 'prog: needs the version V2, which lib/libadd.so lacks'
library lib/libadd.so 'int other;' -Wl,--version-script=v2
starts 1
has err 'prog: needs the symbol add'
library lib/libadd.so "int host(void); int call(void) { return host(); } $add" -Wl,--version-script=v2
starts 1
has err 'lib/libadd.so: needs the symbol host'
run 0 reloc-explain --summary lib/libadd.so
has out undefined
library host.so 'int host(void) { return 0; }'
run 0 reloc-explain --summary --library-path=lib --preload='absent.so ./host.so' prog
echo text >lib/libadd.so
starts 1
rm lib/libadd.so
starts 1
has err 'try --library-path'

# The options replace the variables, and load nothing into the tool.
library lib/libz.so.1 "#include <stdio.h>
__attribute__((constructor)) static void mark(void) { fopen(\"ran\", \"w\"); } $add"
gcc main.o lib/libz.so.1 -o prog
run 0 reloc-explain --format=tsv --symbol=add --library-path=lib --preload=lib/libz.so.1 prog
equal "$(cells defined_in)" lib/libz.so.1
[ ! -e ran ] || fail 'the library was run'
mkdir other
library other/libadd.so "$add"
gcc main.o other/libadd.so -o prog
run 1 env LD_LIBRARY_PATH=other reloc-explain --summary --library-path= prog
run 2 reloc-explain --preload=host.so main.o
has err '--preload is for load time'
