#!/bin/sh
# The user's own link line, whether or not it works.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

need script
textbook_sources
echo precious >prog
echo precious >prog.map
mkdir temporary
export TMPDIR="$PWD/temporary"

run 0 reloc-explain -- gcc main.c add.c -o prog -Wl,-Map=prog.map
matches out '^main\.c  \.text  at 0x'
matches out "more are in the toolchain's files .*--all shows them"
lacks out crt1.o
run 0 reloc-explain --all -- gcc main.c add.c -o prog
has out crt1.o
run 0 reloc-explain --format=tsv -- gcc -flto main.c add.c -o prog
cells object symbol status | grep ltrans >rows
has rows '.text ok'
lacks out "$TMPDIR"

cat >big.c <<'END'
char first[3UL << 30], second[3UL << 30];
int main(void) { return first[0] + second[0]; }
END
run 1 reloc-explain -- gcc big.c -o prog
has err 'relocation truncated to fit'
has out 'The link of prog fails.'
matches out '(first|second) +R_X86_64_PC32 +S \+ A - P +0xc000[0-9a-f]{4} +-0x4 .* overflow$'
matches out 'outside the field.s range, -0x80000000 to 0x7fffffff, by 0x4000[0-9a-f]{4}\.'
lacks out ' ok  '

run 1 reloc-explain --format=tsv --status=undefined -- gcc main.c -o prog
equal "$(cells object symbol)" 'main.c add'

# gold cuts this address short without a word.
if have ld.gold; then
    printf '.globl _start\n_start: movq far@GOTPCREL(%%rip), %%rax\n.bss\n.space 5 << 30\n.globl far\nfar: .byte 0\n' | as -o far.o
    run 1 reloc-explain --format=tsv -- ld.gold far.o -o prog
    is err </dev/null
    equal "$(cells symbol status)" 'far overflow'
fi

gcc -fno-pic -c main.c add.c
run 1 reloc-explain -- gcc -shared main.o add.o -o prog
has err 'recompile with -fPIC'
has out 'Model link'
matches out ' add .* ok$'

equal "$(cat prog prog.map | xargs)" 'precious precious'
equal "$(ls temporary)" ''

printf '#!/bin/sh\ncase "$*" in *Map*) sleep 2 ;; esac\nexec ld "$@"\n' >ld
chmod +x ld
TERM=xterm script -qec 'reloc-explain --summary -- ./ld -e main main.o add.o' /dev/null >terminal </dev/null
has terminal 'Running the link'
