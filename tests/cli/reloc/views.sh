#!/bin/sh
# The views for people, on the textbook's two files.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

textbook_sources
gcc -g -c main.c add.c

run 0 reloc-explain --section-start=.text=401000 main.o add.o
has out "the addresses are a model's"
matches out ' add +R_X86_64_PLT32 +L \+ A - P +0x4010[0-9a-f]+ +-0x4 .* ok$'
lacks out "$(printf '\033')"

run 0 reloc-explain -l --symbol=add --symbol=g main.o add.o
matches out '^main\.o  \.text\+0x[0-9a-f]+  in main  main\.c:4 +R_X86_64_PLT32  add - 4$'
has out 'add, at .text+0x0 of add.o'
has out 'the CPU counts from the end of the instruction, 4 bytes past P'
has out 'fits 32 signed bits'
matches out '^  before  e8 00 00 00 00 '
matches out '^  S \+ A = 0x[0-9a-f]+ \+ 0x0 = '

run 0 reloc-explain -l --symbol=add main.o
has out 'L = ?'
has out '--defsym=add=ADDR'
lacks out 'after'

run 1 reloc-explain --section-start=.text=0x1000 --defsym=add=0x100000000 --symbol=add main.o
matches out 'is outside the field.s range, -0x80000000 to 0x7fffffff, by 0x7fffe[0-9a-f]{3}\.'

printf '%s\n' 'int puts(const char *); int f(void) { return puts("two\nlines"); }' | gcc -O2 -xc -c - -o text.o
run 0 reloc-explain -l text.o
has out 'points to the string "two\nlines"'

echo 'int twice(int); int f() { return twice(1); }' | g++ -xc++ -c - -o cxx.o
run 0 reloc-explain -C --symbol='twice(int)' cxx.o
matches out ' twice\(int\) .* undefined$'
has out '--defsym=_Z5twicei=ADDR'

run 0 reloc-explain --color=always main.o add.o
has out "$(printf '\033[32mok')"

need aarch64-linux-gnu-as
printf 'adrp x5, far\n' | aarch64-linux-gnu-as -o page.o
run 0 reloc-explain -l --section-start=.text=0x400000 --defsym=far=0x407000 page.o
matches out '^  bits of the value +13:12 +32:14$'
matches out '^  patched +1 +11 +10000 +0000000000000000001 +00101$'
matches out '^  at bits +31 +30:29 +28:24 +23:5 +4:0$'

need arm-linux-gnueabihf-as
echo 'bl elsewhere' | arm-linux-gnueabihf-as -o call.o
run 0 reloc-explain -l call.o
has out 'T = ?'

run 0 reloc-explain -l --symbol=add main.o add.o
grep -q 'call' out || skip 'built without libopcodes'
matches out '^  after   e8 [0-9a-f ]+ call 0x[0-9a-f]+ <add>$'
echo 'static int n; int *f(void) { n = 5; return &n; }' | gcc -O2 -xc -c - -o store.o
run 0 reloc-explain -l store.o
has out 'the end of the instruction, 8 bytes past P'
has out 'points to n'
