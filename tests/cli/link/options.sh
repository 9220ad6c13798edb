#!/bin/sh
# Options that are refused, and those that ask for what the files cannot give.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need clang

compile main.c 'int main(void) { return 0; }'
everywhere bad-option - gcc main.o -Wl,--no-such-option
says --no-such-option
everywhere bad-option - gcc main.o -Wl,--hash-style=odd
finds bad-option - gcc main.o -Wl,--gc-sections,--icf=all,-O1
suggests 'gcc main.o -Wl,--gc-sections,-O1'
finds bad-option - gcc main.o -fuse-ld=lld -Wl,--no-such-option,--nor-this
says --no-such-option --nor-this
finds bad-option - ld main.o -Wl,-O1
says 'an option of the compiler'
finds bad-option - ld -r -shared main.o
says 'do not go together'
for driver in gcc clang; do
    finds bad-option - $driver main.o --no-such-option -o prog
    equal "$(value output)" prog
done
finds bad-option - clang main.o -fuse-ld=absent
says -fuse-ld=absent
finds bad-option - gcc main.o -static -fsanitize=address
finds missing-object - clang main.o absent.o
says absent.o

compile -fPIC page.c 'int page(void) { return 0; }'
gcc -shared page.o -o libpage.so
compile reader.c 'int page(void); int main(void) { return page(); }'
finds static-link - gcc -static reader.o libpage.so -fuse-ld=lld
suggests ''
pack libpage.a page.o
finds static-link - gcc -static reader.o libpage.so
suggests 'gcc -static reader.o libpage.a'

compile -ffunction-sections hosts.c '#include <netdb.h>' 'void *look(void) { return gethostbyname(""); }'
everywhere static-link gethostbyname gcc -static main.o hosts.o
says warning hosts.o
quiet gcc main.o hosts.o
quiet gcc -static main.o hosts.o -fuse-ld=lld -Wl,--gc-sections

compile one.s '.globl one; one: ret'
compile two.s '.globl two; two: ret'
quiet gcc main.o one.o
# Debian 13's ld takes no note to mean no such stack.
if ! gcc main.o one.o -Wl,--fatal-warnings 2>err; then
    finds executable-stack - gcc main.o one.o two.o -Wl,--fatal-warnings
    says one.o two.o --noexecstack
fi
compile nested.c 'void call(void (*f)(void)) { f(); }' 'void f(int n) { void g(void) { n++; } call(g); }'
finds executable-stack - gcc main.o nested.o -Wl,--warn-execstack,--fatal-warnings
says 'nested function'

afresh
compile main.c 'int main(void) { return 0; }'
finds bad-option - gcc main.o --gc-sections
says -Wl,--gc-sections
finds static-link - g++ main.o -Wl,-Bstatic -lm
suggests 'g++ main.o -Wl,-Bstatic -lm -Wl,-Bdynamic'
