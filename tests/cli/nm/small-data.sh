#!/bin/sh
# Only a few machines get G and S for small data: some by the section's name, some by a flag.
. "${0%/*}/../lib.sh"

need clang-19
cat >small.s <<'END'
.section .sdata, "aw", @progbits
named: .byte 1
.section .sbss.more, "aw", @nobits
named_zero: .space 1
.section .near, "0x10000003", @progbits
flagged: .byte 1
.section .near_zero, "0x10000003", @nobits
flagged_zero: .space 1
END

# letters WANTED TARGET [MACHINE]: MACHINE replaces e_machine, where there is no assembler.
letters() {
    clang-19 --target="$2" -c small.s
    [ $# -lt 3 ] || poke small.o 18 "$3"
    run 0 ol-nm -p small.o
    equal "$(cut -d ' ' -f 2 out | xargs)" "$1"
    like_gnu nm small.o
}

for target in mipsel-linux-gnu mips64-linux-gnuabi64 powerpc-linux-gnu riscv32-linux-gnu; do
    letters 'd b d b' $target
done
letters 'g s d b' powerpc64le-linux-gnu
letters 'g s d b' i686-linux-gnu '\130'     # M32R
letters 'd b g s' x86_64-linux-gnu '\62'    # IA-64
letters 'd b g s' x86_64-linux-gnu '\46\220' # Alpha
