#!/bin/sh
# The bytes and the ranges of x86's types are a real linker's.
. "${0%/*}/../lib.sh"
. "${0%/*}/lib.sh"
. "${0%/*}/sweep.sh"
need llvm-mc-19 llvm-nm-19 llvm-objcopy-19 ld.lld-19 ld

cat >common <<'EOF'
R_X86_64_64       zero 1 0 .quad 0
R_X86_64_32       zero 1 0 .long 0
R_X86_64_32S      zero 1 0 .long 0
R_X86_64_PC64     pc   1 0 .quad 0
R_X86_64_PC32     pc   1 0 .long 0
R_X86_64_PLT32    pc   1 0 .long 0
R_X86_64_PC8      pc   1 0 .byte 0
R_X86_64_SIZE64   tls  1 0 .quad 0
R_X86_64_TPOFF32  tls  1 -8 .long 0
R_X86_64_TPOFF64  tls  1 -8 .quad 0
EOF
sweep x86_64-linux-gnu 64 ld <common
sweep x86_64-linux-gnu 64 ld.lld-19 <common

# GNU ld lets a 16-bit or 8-bit value lose its sign.
cat >narrow <<'EOF'
R_X86_64_16       zero 1 0 .short 0
R_X86_64_8        zero 1 0 .byte 0
EOF
sweep x86_64-linux-gnu 64 ld.lld-19 <narrow
grep -hv 'R_X86_64_32 ' common narrow | sweep x86_64-linux-gnux32 32 ld.lld-19

# lld does not let an address wrap, as it does in 16-bit code and on x32.
echo 'R_X86_64_PC16 pc 1 0 .short 0' | sweep x86_64-linux-gnu 64 ld
echo 'R_X86_64_32 zero 1 0 .long 0' | sweep x86_64-linux-gnux32 32 ld -m elf32_x86_64

sweep i686-linux-gnu 32 ld.lld-19 <<'EOF'
R_386_32    zero 1 -9 .long -9
R_386_16    zero 1 -9 .short -9
R_386_8     zero 1 -9 .byte -9
R_386_PC32  pc   1 -4 .long -4
R_386_PLT32 pc   1 -4 .long -4
R_386_PC16  pc   1 -2 .short -2
R_386_PC8   pc   1 -1 .byte -1
EOF
