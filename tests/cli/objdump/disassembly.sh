#!/bin/sh
# Listings of every main machine, and the options that shape them.
. "${0%/*}/../lib.sh"
any_release

need clang-19 gcc
write_symbols_c
write_classes_cc
for target in x86_64-linux-gnu i686-linux-gnu aarch64-linux-gnu aarch64_be-linux-gnu \
    armv7-linux-gnueabihf thumbv7-linux-gnueabihf riscv32-linux-gnu riscv64-linux-gnu \
    s390x-linux-gnu; do
    clang-19 --target=$target -O1 -fPIC -c symbols.c -o $target.o
done
clang-19 --target=riscv64-linux-gnu -march=rv64gcv_zba -O2 -c symbols.c -o extensions.o
clang-19 -c classes.cc
each_like_gnu objdump ./*.o <<'EOF'
-d
-drwC
-dr --no-show-raw-insn --no-addresses
-dzF --insn-width=8
-dr --start-address=0x10 --stop-address=0x40
-dr --adjust-vma=0x7000
-d -j .data -j .bss
--disassemble=choose
EOF
# Later releases leave out .bss.
! is_gnu_2_40 objdump || like_gnu objdump -D x86_64-linux-gnu.o aarch64-linux-gnu.o
like_gnu objdump -d -M intel -M suffix x86_64-linux-gnu.o
like_gnu objdump -d -M no-aliases,numeric riscv64-linux-gnu.o
like_gnu objdump -d -M force-thumb armv7-linux-gnueabihf.o
like_gnu objdump -C '--disassemble=visitors()' classes.o

# An option for another machine is named, and the listing goes on.
run 0 ol-objdump -d -M intel aarch64-linux-gnu.o
has err 'option: intel'
run 0 ol-objdump -d -M inte x86_64-linux-gnu.o
has err 'option: inte'

cat >edges.s <<'EOF'
    .globl  strong
    .type   table, @object
local_alias:
strong:
    call    elsewhere
    .zero   21
    movabs  $0x1122334455667788, %rax
    .byte   0x48, 0x8b
table:
    .ascii  "twenty bytes of text"
last:
    jmp     table + 3
    .byte   0, 0
EOF
gcc -c edges.s
like_gnu objdump -dr edges.o
like_gnu objdump -D edges.o

# Any name of a function finds it, with its own relocations alone.
run 0 ol-objdump -r --disassemble=local_alias edges.o
has out '<strong>:'
run 0 ol-objdump -r --disassemble=last edges.o
lacks out elsewhere
