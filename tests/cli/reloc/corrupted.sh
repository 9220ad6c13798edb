#!/bin/sh
# A wrong byte in the output is caught, wherever the linker put the field.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

busy_sources

# The last column is a byte of the field, counted from P, and a bit in it.
while read -r triple section type symbol byte mask; do
    need "$triple-gcc"
    "$triple-gcc" -O2 -g -fPIC -c busy.c other.c
    "$triple-gcc" -static busy.o other.o -o prog -Wl,-Map=prog.map
    set -- --format=tsv --linked prog --map prog.map --object=busy.o
    run 0 reloc-explain "$@" --section="$section" --type="$type" --symbol="$symbol"
    cells output_section P | head -n 1 >victim
    read -r output place <victim
    flip prog $(($(file_offset prog "$output" "$place") + byte)) "$mask"
    run 1 reloc-explain "$@" --status=mismatch
    equal "$(cells P | sort -u)" "$place"
    matches out 'The output holds [0-9a-f]+ instead of [0-9a-f]+|should hold .* but holds '
done <<'END'
x86_64-linux-gnu .text.startup R_X86_64_PLT32 other 0 1
x86_64-linux-gnu .text.startup R_X86_64_PLT32 strlen 0 8
x86_64-linux-gnu .text.startup R_X86_64_TLSGD shared_tls 8 4
x86_64-linux-gnu .text.startup R_X86_64_PC32 .LC* 0 1
x86_64-linux-gnu .eh_frame R_X86_64_PC32 .text.startup 0 1
x86_64-linux-gnu .debug_info R_X86_64_32 .debug_str 0 1
i686-linux-gnu .text.startup R_386_GOTPC * 1 1
aarch64-linux-gnu .text.startup R_AARCH64_LD64_GOT_LO12_NC stderr 1 4
arm-linux-gnueabihf .text.startup R_ARM_THM_CALL other 2 2
riscv64-linux-gnu .text.startup R_RISCV_PCREL_LO12_I * 3 1
riscv64-linux-gnu .debug_line R_RISCV_ADD16 * 0 2
END
