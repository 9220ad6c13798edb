#!/bin/sh
# Inputs that are not what their names promise.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"

compile main.c 'int serve(void); int main(void) { return serve(); }'
compile -fPIC serve.c 'int serve(void) { return 0; }'
mkdir sdk
gcc -shared serve.o -o sdk/libserve.so.1
ar rcs whole.a serve.o

: >empty.o
everywhere bad-file - gcc main.o empty.o
says 'empty.o is empty'
quiet gcc main.o serve.o empty.o
head -c 300 serve.o >cut.o
everywhere bad-file - gcc main.o cut.o
says 'cut.o: is truncated'
head -c 400 whole.a >libcut.a
finds bad-file - gcc main.o -L. -lcut
says libcut.a
head -c 4096 sdk/libserve.so.1 >libshort.so
finds bad-file - gcc main.o -L. -lshort

for ending in '' '\n' '\r\n'; do
    printf 'libserve.so.1%b' "$ending" >sdk/libserve.so
    everywhere bad-file - gcc main.o -Lsdk -lserve
    says 'symbolic link to libserve.so.1'
done
write sdk/libserve.so 'version https://git-lfs.github.com/spec/v1' 'size 12'
finds bad-file - gcc main.o -Lsdk -lserve
says 'git lfs pull'
write sdk/libserve.so '<!DOCTYPE html>' '<title>Not Found</title>'
everywhere bad-file - gcc main.o -Lsdk -lserve
says 'is text'
gcc main.c serve.c -o program.o
finds bad-file - gcc main.o program.o
says 'with -c'

afresh
compile main.c 'int serve(void); int main(void) { return serve(); }'
compile serve.c 'int serve(void) { return 0; }'
ar rcsT libthin.a serve.o
rm serve.[co]
finds bad-file - gcc main.o libthin.a
says 'thin archive' serve.o
