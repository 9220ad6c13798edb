#!/bin/sh
# Faults whose definition has left no usable symbol, so that the evidence is somewhere else.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need g++ ld.lld-19 x86_64-w64-mingw32-gcc

compile main.c 'int inner(void); int main(void) { return inner(); }'
compile -O2 part.c 'static int inner(void) { return 1; }' 'int outer(void) { return inner(); }'
finds local-definition inner gcc main.o part.o
says 'Line 1 of part.c'
compile use.cc 'extern const int limit; int main() { return limit; }'
compile -O2 limit.cc 'const int limit = 3;'
finds local-definition limit gcc use.o limit.o

# A stripped library does not show what it hides, but its source or its object does.
write part.c 'int inner(void) { return 1; }' '__attribute__((cold)) int outer(void) { return 2; }'
write exports '{ global: outer; local: *; };'
gcc -fPIC -c part.c
gcc -s -shared part.o -Wl,--version-script=exports -o libnest.so
finds hidden-definition inner gcc main.o libnest.so
says part.o libnest.so
rm part.o
finds hidden-definition inner gcc main.o libnest.so
says part.c
write part.c 'int inner(void) { return 1; }'
finds missing-object inner gcc main.o libnest.so

afresh
compile main.c 'int inner(void); int main(void) { return inner(); }'
compile inner.c 'int inner(void) { return 0; }'
compile other.c 'int other;'
pack libinner.a inner.o
ar rcs libmixed.a other.o libinner.a
pack libouter.a libinner.a
for archive in libouter.a libmixed.a; do
    finds no-archive-index - gcc main.o $archive
    says 'another archive' 'ar x'
done

write exports '{ global: other; gone; };'
finds not-defined gone ld.lld-19 -shared other.o --version-script=exports
says --undefined-version

afresh
compile main.c 'int solve(void); int main(void) { return solve(); }'
compile solver.c 'int solve_(void) { return 0; }'
finds misspelled solve gcc main.o solver.o
says 'bind(C)'

compile start.c 'void _start(void) {}'
finds multiple-definition _start gcc start.o
suggests 'gcc start.o -nostartfiles'
compile global.cc 'struct Log { ~Log() {} } journal;'
finds missing-object __dso_handle g++ -nostartfiles start.o global.o

afresh
compiler=x86_64-w64-mingw32-gcc
compile main.c '__declspec(dllimport) int inner(void); int main(void) { return inner(); }'
compile part.c 'int inner(void) { return 0; }' '__declspec(dllexport) int outer(void) { return 0; }'
x86_64-w64-mingw32-ar rcs libpart.a part.o
finds signature-mismatch __imp_inner $compiler main.o libpart.a
says dllimport
compile main.c 'int inner(void); int main(void) { return inner(); }'
$compiler -shared part.o -o nest.dll -Wl,--out-implib,libnest.dll.a
rm libpart.a
finds hidden-definition inner $compiler main.o libnest.dll.a
compile wide.c 'int wmain(void) { return 0; }'
finds not-defined WinMain $compiler wide.o
says -municode
