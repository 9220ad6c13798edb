#!/bin/sh
# An AArch64 instruction that comes again at another distance gets its own target.
. "${0%/*}/../lib.sh"
any_release

need clang-19 ld.lld-19
# 0x0420bc20 is a movprfx, which earns the next instruction a note.
awk 'BEGIN { print ".globl _start\n_start:"; for (i = 0; i < 400; i++) {
    near = "f" (i * 7) % 400
    printf "f%d: bl %s\nb %s\nb.eq %s\ncbz x1, %s\ntbnz w2, #3, %s\n", i, near, near, near, near, near
    printf "ldr x3, %s\nadr x4, %s+%d\nadrp x5, %s\nadrp x5, far+%d\n", near, near, i % 4, near, i * 999
    printf "bl _start\nmov x6, #%d\n.inst 0x0420bc20\nnop\n.inst 0x54000010 + %d\n", i % 3, i * 32
    printf ".inst 0xdc000000 + %d\n", i * 32 }
    print ".data\nfar: .zero 400000" }' >repeats.s
clang-19 --target=aarch64-linux-gnu -c repeats.s
ld.lld-19 repeats.o -o repeats
each_like_gnu objdump repeats.o repeats <<'EOF'
-dr
-d -M notes
-d -M no-aliases
--disassemble=f7
EOF
