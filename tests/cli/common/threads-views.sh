#!/bin/sh
# Each view that divides its work gives the same text on one thread and on several.
. "${0%/*}/../lib.sh"
need x86_64-linux-gnu-as x86_64-linux-gnu-ld

# Each object calls the next one's functions, so their names recur.
for part in 0 1 2 3; do
    awk -v part=$part 'BEGIN {
        for (i = 10000; i < 14000; i++) {
            name = "_Z7f" part i "v"
            printf ".globl %s; .type %s, @function; %s: call _Z7f%d%dv\n", name, name, name,
                (part + 1) % 4, i
            print ".rept 4; movabs $" i ", %rax; .endr; ret; .size " name ", . - " name
        }
    }' | x86_64-linux-gnu-as -o $part.o
done
ar qcS first.a 0.o 1.o 2.o 3.o 0.o 1.o 2.o 3.o 0.o 1.o 2.o 3.o
cp first.a second.a
x86_64-linux-gnu-ld -e _Z7f010000v 0.o 1.o 2.o 3.o -o program -Map=program.map

# A library's rows are divided too, here across two sections.
awk 'BEGIN {
    for (i = 0; i < 12000; i++)
        print ".globl s" i "; s" i ":"
    print ".globl f313999; .data; f313999:; .Lown: .rept 9000; .quad .Lown, f313999; .endr"
    print ".section .more, \"aw\"; .rept 3000; .quad .Lown + 1; .endr"
}' | x86_64-linux-gnu-as -o table.o
x86_64-linux-gnu-ld -shared table.o -o table.so
run 0 reloc-explain --format=tsv table.so
equal "$(sed 1d out | cut -f2,3 | uniq | wc -l) $(wc -l <out)" '21000 21001'

while read -r command; do
    # shellcheck disable=SC2086 # a list of words
    for threads in 1 5; do
        run 0 env OBJLENS_THREADS=$threads $command
        mv out $threads
    done
    has 1 f313999
    cmp 1 5
done <<'EOF'
ol-nm -C first.a second.a 0.o
ol-nm -C program
ol-readelf -rsW first.a second.a
ol-objdump -dr 0.o 1.o 2.o 3.o
ol-objdump -d program
reloc-explain --format=tsv 0.o 1.o 2.o 3.o
reloc-explain --linked program --map program.map
reloc-explain --format=tsv table.so
EOF
