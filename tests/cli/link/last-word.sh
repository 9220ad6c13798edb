#!/bin/sh
# The real link decides whether there is an error.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
compile -ffunction-sections main.c 'int nowhere(void); int dead(void) { return nowhere(); }' \
    'extern char placed[], end[]; int main(void) { return *placed + *end; }'
write placed.ld 'placed = 0x1000;'
quiet gcc -no-pie main.o placed.ld -Wl,--gc-sections
quiet gcc -no-pie main.o -Wl,--defsym=placed=main,--unresolved-symbols=ignore-all
quiet gcc -shared -fPIC main.c
finds not-defined nowhere gcc -no-pie main.o placed.ld
lacks out placed
finds missing-object placed gcc -no-pie main.o -Wl,--gc-sections
lacks out nowhere
finds not-defined nowhere gcc -shared -fPIC main.c placed.ld -Wl,--no-undefined

compile fine.c 'int main(void) { return 0; }'
run 0 link-explain -- gcc fine.o
equal "$(wc -l <out)" 1
finds unexplained - gcc fine.o -o no/such/directory
finds unexplained - gcc fine.o -Wl,-Map=no/such/map
finds unexplained - gcc fine.c -o ./fine.c
says 'both an input and the output'
finds bad-option - gcc fine.o -Wl,--why-extract=only-for-lld
printf '\357\273\277fine.o' >marked
finds unexplained - gcc @marked
says 'byte-order mark'

run 1 link-explain --members -- gcc main.o
has err 'the link fails'

# A linker whose words are unknown, or that has none. `nowhere` is no part of `nowhere_else`.
mkdir foreign
write foreign/ld '#!/bin/sh' "$(command -v ld) \"\$@\" 2>/dev/null && exit" 'cat said' 'exit 1'
chmod +x foreign/ld
write said 'Verweis auf »nowhere« ist offen'
finds not-defined nowhere gcc -Bforeign -no-pie main.o placed.ld
write said 'nowhere_else ist kaputt'
finds unexplained - gcc -Bforeign -no-pie main.o placed.ld
: >said
finds not-defined nowhere gcc -Bforeign -no-pie main.o placed.ld
cp fine.o again.o
write said '»main« ist doppelt'
finds multiple-definition main gcc -Bforeign fine.o again.o

# Input that cannot be used at all.
head -c 300 fine.o >cut.o
run 2 link-explain cut.o
has err 'cut.o: is truncated'
run 2 link-explain --trace cut.o fine.o
has out 'D +      main'
write loop.ld 'INPUT(loop.ld)'
run 2 link-explain -- gcc fine.o loop.ld
has err 'loop.ld: includes itself'
run 2 reloc-explain -- gcc fine.o loop.ld
has err 'loop.ld: includes itself'
write loop @loop
run 2 link-explain -- gcc @loop
has err 'loop: includes itself'
run 2 link-explain -- gcc -c fine.c
has err 'does not run'
write bad.c 'int main(void) {'
run 2 link-explain -- gcc bad.c
has err bad.c:1
run 2 link-explain -- no-such-compiler fine.o
run 2 link-explain
