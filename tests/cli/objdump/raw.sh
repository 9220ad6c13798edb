#!/bin/sh
# Bare bytes, Intel hex and S-records, and the options that say what machine code is for.
. "${0%/*}/../lib.sh"

need gcc objcopy
write_symbols_c
gcc -O1 -c symbols.c
objcopy -O binary -j .text symbols.o code.bin
# Across a boundary of 64 KiB, in each way that Intel hex has to pass one.
objcopy -I binary -O ihex --change-addresses=0xfff0 code.bin segments.hex
objcopy -I binary -O ihex --change-addresses=0x800fff0 code.bin linear.hex
objcopy -I binary -O srec --change-addresses=0x100 code.bin short.srec
objcopy -I binary -O srec --change-addresses=0x800fff0 code.bin long.srec
{ tr -d '\r' <linear.hex && printf '\n\n\32'; } >unix.hex

each_like_gnu objdump ./*.hex ./*.srec <<'EOF'
-x
-sF
-hw -b ihex
-D -m i386:x86-64
-D -m arm -M force-thumb --start-address=0x8010000
EOF
each_like_gnu size ./*.hex ./*.srec <<'EOF'
-t
-A --target=srec
EOF
like_gnu size --target=binary code.bin symbols.o

ar rc code.a symbols.o
each_like_gnu objdump -b binary code.bin code.a <<'EOF'
-xs
-h --adjust-vma=0x100
-d -m i386
EOF
for machine in i8086 i386:intel i386:x86-64 aarch64 arm armv4t riscv riscv:rv64 powerpc \
    powerpc:common64 s390:64-bit mips mips:isa64r2; do
    each_like_gnu objdump -D -b binary -m $machine code.bin <<'EOF'
--adjust-vma=0x8000000
-EB
--endian=little --start-address=8
EOF
done
each_like_gnu objdump -d symbols.o <<'EOF'
-m i8086
-m aarch64
-m riscv
-b elf64-x86-64
EOF

printf ':027C000090C32F\r\n:00000001FF\r\n\r\n' >boot.hex
printf 'S1057C0090C32B\nS9037C0080\n' >boot.srec
for file in boot.hex boot.srec; do
    run 0 ol-objdump -D -m i8086 $file
    matches out '^ +7c01:.c3 +.ret'
    printf '\357\273\277' | cat - $file >marked
    run 0 ol-objdump -D -m i8086 marked
    matches out '^ +7c01:.c3 +.ret'
    run 1 ol-objdump -D $file
    has err "$file: does not say which machine it is for"
    run 2 reloc-explain $file
    has err 'use the ELF file instead'

    sed '2s/^\(.\{7\}\)./\12/' $file >sum
    run 1 ol-size sum $file
    has err 'sum: is damaged: the checksum on line 2 is wrong'
    has out $file
    head -c 13 $file >short
    run 1 ol-objdump -s short
    has err 'short: is damaged: the record on line 1 is not valid'
done

run 1 ol-objdump -h -b tekhex code.bin
has err '--target=tekhex is not supported'
run 1 ol-objdump -d -m z80 symbols.o
has err '--architecture=z80 is not supported'
run 1 ol-objdump -d -EX symbols.o
has err "'X'"
