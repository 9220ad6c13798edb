#!/bin/sh
# Thousands of names with long common prefixes, in every order, and demangled again in each member.
. "${0%/*}/../lib.sh"

awk 'BEGIN {
    srand(1)
    for (i = 0; i < 12000; i++) {
        name = substr("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", 1, int(rand() * 34))
        for (n = 1 + int(rand() * 9); n; n--)
            name = name (rand() < 0.1 ? "\303\251" : substr("abZ_", 1 + int(rand() * 4), 1))
        name = i % 2 ? name : "_Z" length(name) name "v"
        if (seen[name]++)
            continue
        if (i % 5 == 0)
            printf ".globl \"%s\"\n", name
        else
            printf ".weak \"%s\"\n\"%s\": .size \"%s\", %d\n.skip %d\n", name, name, name, i % 7, i % 3
    }
    for (i = 0; i < 20; i++)
        printf ".section .same,\"a\",@progbits,unique,%d\n.byte 0\n.quad .\n", i
}' >many.s
gcc -c many.s
cp many.o again.o
ar rc many.a many.o again.o
# One name of one size many times, in a table that is not in the order of addresses.
for i in $(seq 20 -1 1); do
    printf '.section .text.%02d, "ax"\ntwin: .byte 0\n.size twin, 1\n' "$i" | gcc -xassembler -c - -o "twin$i.o"
done
ld -shared --sort-section=name twin*.o -o twins.so
like_gnu nm --size-sort -S twins.so
like_gnu nm --size-sort -S -r twins.so

for threads in 1 3; do
    export OBJLENS_THREADS=$threads
    each_like_gnu nm many.o many.a <<'END'
-a
-r
-n
-n -r
-C
--size-sort -r
END
done
