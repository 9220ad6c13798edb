#!/bin/sh
# -R applies the relocations that GNU readelf does, and says how many it leaves.
. "${0%/*}/../lib.sh"
# shellcheck source=tests/cli/readelf/types.sh
. "${0%/*}/types.sh"

cat >small.s <<'EOF'
.data
.long 7
.globl here
here: .long here + 0x30, far - .
call far
.section .debug_info
.quad here
.zero 400
EOF
gcc -c small.s
run 0 ol-readelf -R .data small.o
has out '0x00000000 07000000 34000000 f8ffffff e8000000'
has err "in section '.data', -R leaves 1 of 3 relocations unapplied"
objcopy --compress-debug-sections=zlib small.o zlib.o
ld -q -e0 --defsym=far=0 small.o -o linked
each_like_gnu readelf small.o zlib.o linked <<'EOF'
-p .data -R .data -x .data -R .bss
-z -R .debug_info
-R .debug_info
EOF
run 0 ol-readelf -R .debug_info zlib.o
has err 'add -z'

need llvm-mc-19 yaml2obj-19
for machine in 'X86_64 64 LSB' 'X86_64 32 LSB' 'AARCH64 32 LSB' \
    'MIPS 64 LSB' 'PPC 32 MSB' 'PPC64 64 LSB' 'S390 64 MSB' 'AVR 32 LSB' 'XTENSA 32 LSB' \
    'BPF 64 LSB' 'LOONGARCH 64 LSB' 'SPARC 32 MSB' 'SPARCV9 64 MSB'; do
    # shellcheck disable=SC2086 # three words
    with_types $machine $(seq 0 255)
    like_gnu readelf -R .data types.o
done
# For RISC-V's SUB types GNU adds the addend, which a linker subtracts: 100 - (0 + 5).
for class in 32 64; do
    # shellcheck disable=SC2046 # a list of words
    with_types RISCV $class LSB $(seq 0 255 | grep -vxE '3[7-9]|40|52')
    like_gnu readelf -R .data types.o
done
printf '.data\n.reloc 0, R_RISCV_SUB32, far + 5\n.long 100\n' |
    llvm-mc-19 -triple=riscv64 -filetype=obj -o difference.o
run 0 ol-readelf -R .data difference.o
has out '0x00000000 5f000000'
with_types AARCH64 64 MSB $(seq 256 320)
like_gnu readelf -R .data types.o
for symbol_type in STT_FUNC STT_TLS STT_GNU_IFUNC; do
    with_types X86_64 64 LSB 1
    like_gnu readelf -R .data types.o
done
symbol_type=STT_FUNC table_type=REL
for machine in '386 32 LSB' 'ARM 32 MSB' 'MIPS 32 MSB'; do
    # shellcheck disable=SC2086 # three words
    with_types $machine $(seq 0 255)
    like_gnu readelf -R .data types.o
done

# A field that runs past the section's end.
printf '.data\n.reloc 0, R_X86_64_64, far\n.long 0\n' | llvm-mc-19 -triple=x86_64 -filetype=obj -o past.o
run 1 ol-readelf -R .data past.o
has err 'relocation 0 is not valid'
