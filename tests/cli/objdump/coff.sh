#!/bin/sh
# Windows objects and images.
. "${0%/*}/../lib.sh"

need clang-19 llvm-dlltool-19 x86_64-w64-mingw32-gcc x86_64-w64-mingw32-g++
write_symbols_c
write_classes_cc
x86_64-w64-mingw32-gcc -O1 -g -c symbols.c -o mingw.obj
x86_64-w64-mingw32-g++ -Wa,-mbig-obj -c classes.cc -o big.obj
clang-19 --target=x86_64-pc-windows-msvc -O1 -c symbols.c -o x86_64.obj
clang-19 --target=i686-pc-windows-msvc -O1 -c symbols.c -o i686.obj
echo 'int entry(void) { return 7; }' >entry.c
x86_64-w64-mingw32-gcc -nostdlib -e entry entry.c -o entry.exe
for file in ./*.obj entry.exe; do
    each_like_gnu objdump "$file" <<'EOF'
-fh
-tC
-r
-dr
EOF
done

# GNU cuts each .text at the labels of all the others.
cat >two.s <<'EOF'
    .section .text, "xr", discard, long_one
    .globl  long_one
long_one:
    movabs  $1, %rax
    .section .text, "xr", discard, short_one
    .globl  short_one
short_one:
    nop
inner:
    ret
EOF
clang-19 --target=x86_64-pc-windows-msvc -c two.s -o two.o
run 0 ol-objdump -d two.o
has out movabs
equal "$(grep -c '<inner>:' out)" 1

# GNU reads neither of these.
clang-19 --target=aarch64-pc-windows-msvc -O1 -c symbols.c -o arm64.o
run 0 ol-objdump -dr arm64.o
matches out 'IMAGE_REL_ARM64_PAGEBASE_REL21.overridable$'
matches out 'IMAGE_REL_ARM64_BRANCH26.foreign_call$'
printf 'LIBRARY x.dll\nEXPORTS\nimported\n' >x.def
llvm-dlltool-19 -m i386:x86-64 -d x.def -l x.lib
run 0 ol-objdump -ht x.lib
has out __imp_imported
