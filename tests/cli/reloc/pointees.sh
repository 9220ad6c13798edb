#!/bin/sh
# Statics and strings go by their own names, and debug rows are only counted.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

cat >count.c <<'END'
int use(const void *);
static int first = 1, second = 2;
const void *table[] = {&first, &second, "one", "two"};
END
for triple in $machines; do
    need "$triple-gcc"
    "$triple-gcc" -O1 -g -fno-section-anchors -c count.c
    "$triple-gcc" -nostdlib -shared count.o -o prog -Wl,-Map=prog.map
    run 0 reloc-explain --linked prog --map prog.map
    matches out "^  0x[48] +second\*? .* $(address_of prog second) +0x0 "
    matches out '^  0x[0-9a-f]+ +"two"\*? '
    lacks out .debug_
    matches out '^[0-9]+ more are in debug information'
    for name in second '"two"'; do
        run 0 reloc-explain --format=tsv --symbol="$name" --section='.*data*' count.o
        equal "$(cells offset | wc -l)" 1
    done
done

# Whatever follows the field, each instruction is about `b`. The last but one only seems to have
# a prefix.
cat >code.s <<'END'
f:  movl %eax, b(%rip)
    movb $1, b(%rip)
    movw $1, b(%rip)
    movl $1, b(%rip)
    testl $1, b(%rip)
    negl b(%rip)
    btl $1, b(%rip)
    pshufd $1, b(%rip), %xmm0
    roundss $1, b(%rip), %xmm0
    vpermq $1, b(%rip), %ymm0
    lock xaddb %al, b(%rip)
    movb $0x66, %al; movl $1, b(%rip)
    leaq b(%rip), %rax
.data
a:  .long 0; .size a, 4
b:  .byte 0; .size b, 1
c:  .byte 0, 0, 0; .size c, 3
END
as code.s -o code.o
run 0 reloc-explain -l code.o
grep -q 'lea ' out || skip 'built without libopcodes'
run 0 reloc-explain --summary --symbol=b code.o
equal "$(cat out)" '13 ok'

# The addend of a jump table's entry also holds its place in the table, so it names nothing.
printf '.text\nf: nop\n1: ret\n.size f, 2\ng: .fill 20\n.size g, 20\n.section .rodata\n2: .long 1b - 2b, 1b - 2b\n' | as -o table.o
run 0 reloc-explain --summary --symbol=g table.o
is out </dev/null

# A string that was merged has an address, where its section has none.
echo 'int main(void) { return 0; }' | gcc -g -xc -c - -o main.o
gcc -g -c count.c
for view in table long; do
    run 0 reloc-explain --format=$view --section=.debug_info --symbol=.debug_str -- gcc main.o count.o
    lacks out 0xffffff
    has out '"second"'
done
gcc main.o count.o -o prog -Wl,-Map=prog.map
run 0 reloc-explain --section=.debug_info --linked prog --map prog.map
where=$(readelf -p .debug_str prog | sed -n 's/^ *\[ *\([0-9a-f]*\)\]  second$/\1/p')
matches out "\"second\"\*? .* 0x$where +0x0 "

# A fault is listed wherever it is.
flip prog $(($(file_offset prog .debug_info 0) + 8)) 1
run 1 reloc-explain --linked prog --map prog.map
has out .debug_info

# Of a machine without formulas, nothing can be named but strings.
if have clang-19; then
    clang-19 --target=powerpc -c count.c -o foreign.o
    run 0 reloc-explain foreign.o
    matches out ' "two"\*? .* unknown$'
fi

# 16-bit code would be misread, so it is not read.
printf '.code16\nmov $%s, %%si\nint $%s\n.data\ntext:\n' text 0x10 | as --32 -o boot.o
run 0 reloc-explain -l --section-start=.text=7c00 --section-start=.data=7d00 boot.o
matches out '^  after   00 7d +the lowest byte first$'
