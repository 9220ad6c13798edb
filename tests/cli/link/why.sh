#!/bin/sh
# --why names what really keeps a thing in, and says why another is out.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/../reloc/common.sh"
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"

steps() {
    run 0 link-explain --format=tsv "$@"
    cells step file symbol from | paste -sd,
}

compile -ffunction-sections heap.c 'int heap(void) { return 1; }'
compile -ffunction-sections dead.c 'int heap(void); int unused(void) { return heap() + 1; }'
compile -g -ffunction-sections live.c 'int heap(void); static int inner(void) { return heap(); }' \
    'int _start(void) { return inner(); }'
pack libheap.a heap.o
find_gold
for linker in bfd ${gold-} lld mold; do
    use_linker x86_64-linux-gnu "$linker" || continue
    echo "$linker"
    set -- "$linker/ld" dead.o live.o libheap.a -o prog
    way='needed live.o heap inner,needed live.o inner _start,required live.o _start -'
    equal "$(steps --why=heap -- "$@" --gc-sections)" "strong libheap.a(heap.o) heap -,pulled libheap.a(heap.o) heap -,$way"
    equal "$(steps --why=heap.o -- "$@" --gc-sections)" "pulled libheap.a(heap.o) heap -,$way"
    equal "$(steps --why=unused -- "$@" --gc-sections)" 'strong dead.o unused -,collected dead.o unused -'
    equal "$(steps --why=dead.o -- "$@" --gc-sections)" 'on-line dead.o - -,left-out dead.o - -'
    equal "$(steps --why=heap -- "$@")" \
        'strong libheap.a(heap.o) heap -,pulled libheap.a(heap.o) heap -,needed dead.o heap unused,on-line dead.o - -'
    "$@" --gc-sections -Map=prog.map
    equal "$(steps --why=heap --linked prog --map prog.map)" "defined libheap.a(heap.o) heap -,$way"
done
run 0 link-explain --why=inner -- "$@" --gc-sections
is out <<'END'
live.o defines inner.
live.o needs inner: _start refers to it. (live.c:2)
_start is the entry point.
END

run 1 link-explain --why=heap -- ld --gc-sections dead.o live.o
says 'Nothing in the link defines heap.' 'live.o needs heap: inner calls it.'

# A section stays whole, and a library keeps what it exports.
compile whole.c 'int spare(void) { return 1; } int used(void) { return 2; }'
compile caller.c 'int used(void); int _start(void) { return used(); }'
run 0 link-explain --why=spare -- ld --gc-sections caller.o whole.o
says 'spare is in the section .text of whole.o' 'caller.o needs used: _start calls it.'
run 0 link-explain --why=spare -- ld --gc-sections -shared whole.o
has out 'is exported'

# The definition that won is the one to speak of, even where only the loser's section stays.
compile default.c '__attribute__((weak)) int heap(void) { return 0; } int _start(void) { return 0; }'
compile -ffunction-sections real.c 'int heap(void) { return 1; }'
run 0 link-explain --why=heap -- ld --gc-sections default.o real.o
has out 'dropped .text.heap of real.o'

compile -O1 -ffunction-sections twins.c 'int one(int x) { return x * 77; } int two(int x) { return x * 77; }'
compile user.c 'int one(int), two(int); int _start(void) { return one(1) + two(2); }'
run 0 link-explain --why=two -- lld/ld --icf=all user.o twins.o
has out '.text.two of twins.o was folded into the identical one.'

compile -O2 -flto whole.c 'int puts(const char *); int greet(void) { return puts("up"); }'
compile -O2 -flto main.c 'int greet(void); int main(void) { return greet() + 1; }'
run 0 link-explain --why=puts -- gcc -O2 -flto main.o whole.o
has out 'needs puts: main calls it.'
run 0 link-explain --why=greet -- gcc -O2 -flto main.o whole.o
has out 'Link-time optimisation has left no greet'

need g++
compiler=g++ compile tag.cc '#include <string>' 'namespace n { std::string name() { return {}; } }' 'int main() { n::name(); }'
for name in n::name 'n::name()' 'n::name[abi:cxx11]()'; do
    run 0 link-explain --why="$name" -- g++ tag.o
    has out 'has the strong definition of n::name[abi:cxx11]()'
done

need arm-none-eabi-gcc
write_firmware
arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -Os -g -ffunction-sections -fdata-sections -c start.c app.c
set -- arm-none-eabi-ld --defsym=ROOM=8K --gc-sections start.o app.o -T board.ld
run 0 link-explain --why=tick -- "$@"
says 'vectors refers to it. (start.c:3)' 'The linker script has KEEP for .vectors of start.o.'
run 0 link-explain --why=junk -- "$@"
has out 'The linker script discards .junk of app.o.'
run 0 link-explain --why=helper -- "$@"
says '--gc-sections dropped .text.helper of app.o' 'unused of app.o refers to helper, but is left out itself. (app.c:9)'
sed -i 's/\*(.junk)/& *(.text*)/' board.ld
run 0 link-explain --why=helper -- "$@"
has out '--gc-sections dropped .text.helper'
sed -i 's/KEEP(\*(.vectors))/*(.vectors)/' board.ld
run 0 link-explain --why=.vectors -- "$@"
has out 'start.o needs vectors: reset refers to it. (start.c:6)'
