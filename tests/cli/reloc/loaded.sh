#!/bin/sh
# Load time, against what the running program finds in its own memory.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

mkdir lib
echo 'int value = 7; int pick(void) { return 1; } __thread int counter = 3;' | gcc -shared -fPIC -xc - -o lib/libfirst.so
echo 'int pick(void) { return 2; } int only(void) { return 3; }' | gcc -shared -fPIC -xc - -o lib/libsecond.so
cat >main.c <<'END'
#include <stdio.h>
#include <string.h>
extern int value, pick(void), only(void);
extern __thread int counter;
extern char __ehdr_start[];
int own, *pointer = &own;
int main(int argc, char **argv)
{
    printf("%p %p %p\n", __ehdr_start, (void *)&pointer, (void *)pointer);
    return pick() + only() + value + counter + (int)strlen(argv[0]) * argc > 1000;
}
END
for packing in nopack pack; do
    # shellcheck disable=SC2016 # for the loader
    gcc main.c -Llib -lfirst -lsecond -Wl,-rpath,'$ORIGIN/lib',-z,$packing-relative-relocs -o prog
    ./prog >seen
    read -r base place value <seen
    run 0 reloc-explain --format=tsv --base="$base" --at="$place" prog
    equal "$(cells type value status certainty)" "R_X86_64_RELATIVE $value ok derived"
done

run 0 reloc-explain --format=tsv prog
cells symbol type status certainty defined_in >rows
matches rows '^pick R_X86_64_JUMP_SLOT ok assumed .*/lib/libfirst\.so$'
matches rows '^only R_X86_64_JUMP_SLOT ok assumed .*/lib/libsecond\.so$'
matches rows '^value R_X86_64_COPY runtime .*/libfirst\.so$'
matches rows '^counter R_X86_64_TPOFF64 runtime .*/libfirst\.so$'
matches rows '^strlen R_X86_64_JUMP_SLOT runtime .*/libc\.so\.6$'
equal "$(cells symbol value | grep ^__gmon_start__)" '__gmon_start__ 0x0'

mv lib elsewhere
run 1 reloc-explain --format=tsv --symbol=pick prog
has err 'needs libfirst.so, which the loader would not find'
equal "$(cells status value)" 'unknown -'
run 0 env LD_LIBRARY_PATH=elsewhere reloc-explain --format=tsv --symbol=pick prog
equal "$(cells defined_in)" elsewhere/libfirst.so

echo 'int main(void) { return 0; }' | gcc -no-pie -xc - -o fixed
run 2 reloc-explain --base=0x1000 fixed
has err 'fixed: is not position-independent'

# A COPY takes the smaller of the two sizes. The program counts the bytes that it got.
table() {
    echo "char table[$1] = {[0 ... $1 - 1] = 1}, after[99] = {[0 ... 98] = 1};" |
        gcc -shared -fPIC -xc - -o libtable.so
}
table 40
echo 'extern char table[]; int main(void) { int n = 0; for (int i = 0; i < 40; i++) n += table[i]; return n; }' |
    gcc -xc - -L. -ltable -o copies
for sizes in 24:24 64:40; do
    table ${sizes%:*}
    run ${sizes#*:} env LD_LIBRARY_PATH=. ./copies
    run 0 reloc-explain -l --library-path=. --type='*COPY' copies
    has out "copies the symbol's ${sizes#*:} bytes"
done
