#!/bin/sh
# A file that cannot be read gets a message with its name and what it is, and the rest go on.
. "${0%/*}/../lib.sh"

need clang-19
echo 'int good(void) { return 1; }' >good.c
gcc -c good.c
clang-19 -flto -c good.c -o bitcode.o
clang-19 --target=x86_64-apple-darwin -c good.c -o mach.o
clang-19 --target=x86_64-pc-windows-msvc -c good.c -o good.obj
ar rcs good.a good.o
: >empty.o
mkdir directory.o
gzip <good.o >packed.o
printf '\357\273\277/* GNU ld script */\r\nGROUP ( libc.so.6 )' >script.so
printf '\1\2\3\4 is no magic number' >noise.o
head -c 40 good.o >header.o
head -c 300 good.o >cut.o
head -c 300 good.a >cut.a
head -c $(($(wc -c <good.obj) - 2)) good.obj >cut.obj
{ printf 'MZ' && head -c 200 /dev/zero; } >dos.exe
{ printf '\0\0\377\377\1\0\144\206' && head -c 200 /dev/zero; } >whole-program.obj

while read -r file cause; do
    for tool in ol-nm ol-size; do
        run 1 $tool "$file" good.o
        has err "$tool: $file: $cause"
        has out good.o
    done
done <<'END'
missing.o No such file
directory.o Is a directory
/dev/null is not an ordinary file
empty.o is empty
good.c is text
script.so is a linker script
mach.o is a Mach-O file
packed.o is compressed
noise.o file format not recognized
dos.exe file format not recognized
whole-program.obj is intermediate code from Microsoft's compiler
header.o is truncated: its header
cut.o is truncated: its section headers
cut.a is truncated: the archive
cut.obj is truncated: its symbols
END

ar rcS mixed.a bitcode.o good.o
run 1 ol-size mixed.a
has err 'mixed.a(bitcode.o): is LLVM bitcode'
has out good.o
