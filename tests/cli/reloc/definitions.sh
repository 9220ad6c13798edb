#!/bin/sh
# Which definition S is: merged, folded, copied, common, wrapped or overridden.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

need ld.lld-19 mold
cat >a.c <<'END'
#include <stdio.h>
int tentative;
int first(int), second(int), wrapped(void);
__attribute__((weak)) int overridden(void) { return 1; }
static int left(int x) { return x * 77 + 5; }
static int right(int x) { return x * 77 + 5; }
int (*volatile pick[])(int) = {left, right, first, second};
const char *texts[] = {"relocation", "location"};
int main(int argc, char **argv) { fputs(texts[argc], stdout); return pick[argc](tentative) + overridden() + wrapped(); }
END
cat >b.c <<'END'
int tentative;
int __real_wrapped(void);
int first(int x) { return x * 31 + 9; }
int second(int x) { return x * 31 + 9; }
int overridden(void) { return 2; }
int __wrap_wrapped(void) { return __real_wrapped() + 1; }
END
echo 'int wrapped(void) { return 3; }' >c.c
gcc -O1 -fno-pic -fcommon -ffunction-sections -c a.c b.c c.c

for linker in bfd gold lld mold; do
    use_linker x86_64-linux-gnu $linker || continue
    [ $linker = bfd ] && folding=-O1 || folding=-O2,--icf=all
    gcc -B$linker -no-pie a.o b.o c.o -Wl,--wrap=wrapped,"$folding" -o prog -Wl,-Map=prog.map
    all_explained prog
    cells symbol S defined_in >rows
    has rows "overridden $(address_of prog overridden) b.o"
    has rows "tentative $(address_of prog tentative) "
    has rows "wrapped $(address_of prog __wrap_wrapped) b.o"
    has rows "__real_wrapped $(address_of prog wrapped) c.o"
    matches rows '^stdout 0x[0-9a-f]+ libc\.so\.6$'
    # shellcheck disable=SC2046 # six addresses
    set -- $(cells object section value | awk '$1 == "a.o" && $2 == ".data" { print $3 }')
    strings=$(readelf -SW prog | grep -o '\.rodata\.str[.0-9]*' || true)
    for text; do
        dd if=prog bs=1 skip="$(file_offset prog "${strings:-.rodata}" "$text")" count=8 status=none 2>/dev/null || true
    done | tr -cd '[:lower:]' >texts
    has texts relocatilocation
    [ $linker = bfd ] || equal "$(printf '%s\n' "$@" | sort -u | wc -l)" 4
done

# A wrapper is only a name, unless the line has --wrap.
echo 'int f(void) { return 1; }' >plain.c
echo 'int f(void); int __wrap_f(void) { return 2; } int main(void) { return f(); }' >caller.c
gcc -c plain.c caller.c
run 0 reloc-explain --format=json --symbol=f -- gcc caller.o plain.o
equal "$(jq -r '.status + " " + .defined_in' out)" 'ok plain.o'
run 0 reloc-explain --format=json --symbol=f -- gcc caller.o plain.o -Wl,--wrap=f
equal "$(jq -r '.status + " " + .defined_in' out)" 'ok caller.o'

# LTO's objects go by their own names, without the private directory.
run 0 reloc-explain --format=tsv -- gcc -g -flto caller.c plain.c
has out .debug.temp.o
lacks out objlens-
