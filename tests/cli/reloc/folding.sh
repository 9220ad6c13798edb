#!/bin/sh
# A folded function is equal in its relocations, however deep the difference lies.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

need ld.lld-19

cat >twins.c <<'END'
#define F(name, body) __attribute__((noipa)) static int name(int n) { return body; }
int one(const char *), two(const char *);
F(leaf1, one("a") + n) F(leaf2, one("a") + n) F(other_callee, two("a") + n)
F(twin1, leaf1(n) * 3) F(twin2, leaf2(n) * 3) F(deep, other_callee(n) * 3)
static int pong1(int), pong2(int);
F(ping1, n ? pong1(n - 1) * 5 : 1) F(pong1, n ? ping1(n - 1) * 7 : 2)
F(ping2, n ? pong2(n - 1) * 5 : 1) F(pong2, n ? ping2(n - 1) * 7 : 2)
int (*table[])(int) = {twin1, twin2, deep, ping1, ping2};
int _start(void) { return 0; }
END
echo 'int one(const char *s) { return *s; } int two(const char *s) { return s[1]; } void __aeabi_unwind_cpp_pr0(void) {}' >rest.c

for triple in $machines; do
    need "$triple-gcc"
    "$triple-gcc" -O1 -fno-pic -fno-ipa-icf -ffunction-sections -c twins.c rest.c
    for linker in lld mold; do
        echo "$triple $linker"
        use_linker "$triple" $linker || continue
        "$triple-gcc" -B$linker -nostdlib -static twins.o rest.o -o prog -Wl,--icf=all,-Map=prog.map
        all_explained prog
        run 0 reloc-explain --format=tsv --linked prog --map prog.map --section=.data
        cells P value certainty | xargs >rows
        read -r first twin1 _ second twin2 certainty _ deep _ _ ping1 _ _ ping2 _ <rows
        equal "$twin2 $ping2 $certainty" "$twin1 $ping1 derived"
        for place in "$first" "$second"; do
            cp prog bad
            put bad "$(offset_of prog "$place")" 4 "$deep"
            caught 'The output holds' --at="$place"
        done
    done
done

# The output's symbols say that g is at f's address. That is right for only one of these objects.
for callee in one two; do
    printf '.section .text.%s, "ax"\n.globl %s\n%s: jmp %s\n' f f f one g g g $callee >$callee.s
    printf '.text\n.globl _start, one, two\n_start: call f\ncall g\none: nop\ntwo: ret\n' >>$callee.s
done
as one.s -o a.o
ld.lld-19 --icf=all a.o -o prog -Map=prog.map
all_explained prog
as two.s -o a.o
cp prog bad
caught 'has the same bytes but other relocations'
equal "$(cells symbol)" g
