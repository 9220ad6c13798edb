#!/bin/sh
# What only the newest assemblers and linkers do. .ci/newest puts them first on PATH.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

as --version | grep -qE ' 2\.(4[6-9]|[5-9][0-9])' || skip 'this needs GNU binutils 2.46'
lld=${OBJLENS_LLD:-ld.lld}
need "$lld" mold clang-19
echo '.section .tdata, "awT"; .globl far; far: .quad 1' | as -o far.o
ld -shared far.o -o libfar.so

# assemble ASSEMBLER...: the code on the standard input, with a variable of each kind.
assemble() {
    { echo '.globl _start, v; _start:' && cat && echo '.data; v: .quad 1; .section .tdata, "awT"; t: .quad 2'; } |
        "$@" -o code.o
}

# statuses LINK-COMMAND...
statuses() {
    "$@" -o prog -Map=prog.map
    all_explained prog
    cells status | sort -u | xargs
}

# With every way in which a register's two high bits can be set.
each_register() {
    code=$(cat)
    for pair in $1; do
        echo "$code" | sed "s/ONE/%${pair%:*}/; s/TWO/%${pair#*:}/; s/GOT,/v@GOTPCREL(%rip),/; s/GOT\$/v@GOTPCREL(%rip)/"
    done
}
wide='rcx:r30 r9:r18 r17:r10 r25:rbx'
narrow='ecx:r30d r9d:r18d r17d:r10d r25d:ebx'

each_register "$wide $narrow" <<'END' | assemble as
mov GOT, ONE
movrs GOT, ONE
END
equal "$(statuses ld code.o)" relaxed
has out 'as an immediate'
equal "$(statuses ld -pie code.o)" relaxed
has out 'by computing the address'

each_register "$wide $narrow" <<'END' | assemble as
test ONE, GOT
sub GOT, ONE
sub GOT, ONE, TWO
add ONE, GOT, TWO
{nf} xor GOT, ONE
ctestz {dfv=cf} ONE, GOT
imul GOT, ONE, TWO
{nf} imul GOT, ONE
{rex2} imul GOT, ONE
push GOT
rex64 push GOT
{rex2} push GOT
{rex2} call *GOT
END
equal "$(statuses ld code.o)" relaxed
equal "$(statuses ld -pie code.o)" 'ok relaxed'

each_register "$wide" <<'END' | assemble as
add t@GOTTPOFF(%rip), ONE
add t@GOTTPOFF(%rip), ONE, TWO
movrs t@GOTTPOFF(%rip), ONE
END
equal "$(statuses ld code.o)" relaxed

each_register "$wide" <<'END' | assemble as
mov GOT, ONE
mov t@GOTTPOFF(%rip), ONE
lea t@TLSDESC(%rip), ONE; call *t@TLSCALL(%rax)
lea far@TLSDESC(%rip), ONE; call *far@TLSCALL(%rax)
END
for linker in ld "$lld" mold; do
    equal "$(statuses "$linker" code.o libfar.so)" relaxed
done

echo 'push v@GOT(%ebx)' | assemble as --32
equal "$(statuses ld -m elf_i386 code.o)" relaxed

# mold takes a small constant, or an address in reach, out of RISC-V's GOT.
assemble riscv64-linux-gnu-as -march=rv64gc <<'END'
.option pic
la a2, v; la a0, tiny; la a1, small
END
echo '.globl tiny, small; tiny = 5; small = 0x500' | riscv64-linux-gnu-as -march=rv64gc -o values.o
equal "$(statuses mold code.o values.o)" 'ok relaxed'
equal "$(cells type status | grep -cE '(GOT_HI20|LO12_I) relaxed')" 6
equal "$(grep -c 'as an immediate' out)" 2

# With -O2, lld lets a branch skip a function that only jumps on.
printf 'call hop\n.section .text.hop, "ax"\n.globl hop, goal\nhop: jmp goal@PLT\n.section .text.goal, "ax"\nnop\ngoal: ret\n' | assemble as
equal "$(statuses "$lld" -O2 code.o)" 'ok relaxed'
has out 'sent the branch straight there'

# Every linker, on RISC-V's TLS descriptors.
busy_sources
clang-19 --target=riscv64-linux-gnu -O2 -fPIC -mtls-dialect=desc -c busy.c other.c
riscv64-linux-gnu-gcc -shared -fPIC busy.c -o libbusy.so
for linker in bfd lld mold; do
    use_linker riscv64-linux-gnu $linker
    for mode in -static -pie -shared; do
        riscv64-linux-gnu-gcc -B$linker $mode busy.o other.o -o prog -Wl,-Map=prog.map
        all_explained prog
        has out R_RISCV_TLSDESC_CALL
    done
done

# The compiler has put other instructions among the descriptor's, and mold 2.40 then counts from
# the wrong one.
for case in lld:0:relaxed mold:1:mismatch; do
    riscv64-linux-gnu-gcc -B"${case%%:*}" other.o libbusy.so -o prog -Wl,-Map=prog.map
    case=${case#*:}
    run "${case%:*}" reloc-explain --format=tsv --linked prog --map prog.map
    equal "$(cells type status formula | grep TLSDESC_CALL)" "R_RISCV_TLSDESC_CALL ${case#*:} G + GOT + A - AUIPC"
done
