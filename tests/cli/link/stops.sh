#!/bin/sh
# A search that stops at a limit says so, and draws no conclusion from what it did not find.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"

compile main.c 'int nowhere(void); int main(void) { return nowhere(); }'
seq 4095 | xargs mkdir
finds not-defined nowhere gcc main.o
says 'No definition was found'
mkdir one-more
finds not-defined nowhere gcc main.o
says 'stopped at the limit of 4096 directories'
lacks out 'No definition was found'

afresh
compile main.c 'int nowhere(void); int main(void) { return nowhere(); }'
seq 20001 | xargs touch
finds not-defined nowhere gcc main.o
says 'stopped at the limit of 20000 files'

afresh
{ echo '.globl _start; _start:' && seq -f 'call absent_%g' 201; } | as -o calls.o
finds not-defined absent_201 ld calls.o
equal "$(grep -c 'misspellings stopped at the limit of 200' out)" 1

# far COUNT: so many addresses that do not fit.
far() {
    {
        echo '.globl _start; _start:'
        # shellcheck disable=SC2016 # for the assembler
        seq -f 'movl $far%g, %%eax' "$1"
        echo .data
        seq "$1" | sed 's/.*/.globl far&; far&: .byte 0/'
    } | as -o far.o
}

far 20
run 1 link-explain -- ld far.o -Tdata=0x200000000
says 'and 14 more'
lacks out limit
far 21
run 1 link-explain -- ld far.o -Tdata=0x200000000
says 'and at least 14 more' 'There are more bad relocations'
finds overflow far1 ld far.o -Tdata=0x200000000
has err 'There are more bad relocations'

# lld takes longer over each error the more sections there are, so it is asked for only some.
need ld.lld
far 501
finds overflow - ld.lld far.o -Tdata=0x200000000
{ echo '.globl _start; _start:' && seq -f 'call absent_%g' 600; } | as -o calls.o
finds not-defined absent_600 ld.lld calls.o
has err 'limit of 500 errors'
