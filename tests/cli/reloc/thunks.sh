#!/bin/sh
# Branches through thunks, and instructions that an erratum moved.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

need ld.lld-19 aarch64-linux-gnu-as arm-linux-gnueabihf-as
cat >far.ld <<'END'
PHDRS { near PT_LOAD; far PT_LOAD; }
SECTIONS { .text 0x10000 : { *(.text*) } :near .far 0x20000000 : AT(0x20000000) { *(.far) } :far }
END

printf '.globl _start\n_start: bl f\nb .far + 4\n.section .far,"ax"\n.globl f\n.type f,%%function\nf: nop\nret\n' |
    aarch64-linux-gnu-as -o a64.o
arm-linux-gnueabihf-as -march=armv7-a -o arm.o <<'END'
.syntax unified
.globl _start, a, t, near_t
.arm
_start: bl a; bl t; b a; b t; b near_t
.thumb
bl a; bl t; b.w a; b.w t
.type near_t,%function
near_t: bx lr
.section .far,"ax"
.arm
.type a,%function
a: bx lr
.thumb
.type t,%function
t: bx lr
END

while read -r object count command; do
    have "${command%% *}" || continue
    $command -T far.ld "$object" -o prog -Map=prog.map
    all_explained prog
    equal "$(cells status certainty note | grep -c '^relaxed read-back The branch goes through a thunk')" "$count"
done <<'END'
a64.o 2 aarch64-linux-gnu-ld
a64.o 2 ld.lld-19
a64.o 2 ld.lld-19 --pic-veneer
arm.o 9 arm-linux-gnueabihf-ld
arm.o 9 arm-linux-gnueabihf-ld --pic-veneer
arm.o 9 arm-linux-gnueabihf-ld.gold
arm.o 9 ld.lld-19
arm.o 9 ld.lld-19 --pic-veneer
END

# A thunk is followed, not trusted.
aarch64-linux-gnu-ld -T far.ld a64.o -o prog -Map=prog.map
run 0 reloc-explain --format=tsv --linked prog --map prog.map
flip prog $(($(file_offset prog .text "$(cells terms | sed -n '1s/L=//p')") + 5)) 4
run 1 reloc-explain --linked prog --map prog.map
has out 'the code there leads elsewhere'

# Nor does one count that is entered in the wrong instruction set: here BL becomes BLX.
printf '.syntax unified\n.thumb\nbl t\n.section .far,"ax"\n.type t,%%function\nt: bx lr\n' |
    arm-linux-gnueabihf-as -march=armv7-m -o thumb.o
arm-linux-gnueabihf-ld -e 0 -T far.ld thumb.o -o prog -Map=prog.map
all_explained prog
flip prog $(($(file_offset prog .text 0x10000) + 3)) 16
run 2 reloc-explain --summary --linked prog --map prog.map
equal "$(cat out)" '1 unknown'

# Cortex-A53 erratum 843419: an ADRP in the last words of a page, and then two memory accesses.
aarch64-linux-gnu-as -o erratum.o <<'END'
.globl _start
.balign 4096
_start: .space 4088
adrp x0, item
ldr x1, [x1]
ldr x0, [x0, :lo12:item]
ret
.section .far,"aw"
item: .quad 0
END
for linker in aarch64-linux-gnu-ld ld.lld-19; do
    $linker --fix-cortex-a53-843419 -T far.ld erratum.o -o prog -Map=prog.map
    all_explained prog
    has out 'moved the instruction to a veneer'
done
aarch64-linux-gnu-ld --fix-cortex-a53-843419 erratum.o -o prog -Map=prog.map
all_explained prog
has out 'replaced ADRP by an ADR'
