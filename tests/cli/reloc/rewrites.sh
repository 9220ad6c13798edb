#!/bin/sh
# Each rewrite is named, and its bytes are the output's.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

need ld.lld-19 mold
busy_sources

while IFS='|' read -r triple linker flags type words; do
    need "$triple-gcc"
    use_linker "$triple" "$linker" || continue
    # shellcheck disable=SC2086 # several flags
    "$triple-gcc" -O2 $flags -c busy.c other.c && "$triple-gcc" -B"$linker" $flags busy.o other.o -o prog -Wl,-Map=prog.map
    all_explained prog
    cells object type status output_section at bytes note | grep "^busy.o $type relaxed .*$words" >found ||
        fail "$triple $linker $flags: no $type says '$words'"
    read -r _ _ _ section at bytes _ <found
    [ "$bytes" = - ] ||
        equal "$(od -An -tx1 -v -j "$(file_offset prog "$section" "$at")" -N $((${#bytes} / 2)) prog | tr -d ' \n')" "$bytes"
done <<'END'
x86_64-linux-gnu|bfd|-fPIC|R_X86_64_REX_GOTPCRELX|by computing the address
x86_64-linux-gnu|bfd|-fPIC -static|R_X86_64_REX_GOTPCRELX|as an immediate
x86_64-linux-gnu|mold|-fPIC -fno-plt|R_X86_64_GOTPCRELX|by a direct call
x86_64-linux-gnu|gold|-fPIC|R_X86_64_TLSGD|general dynamic to local exec
x86_64-linux-gnu|mold|-fPIC -mcmodel=large|R_X86_64_TLSLD|local dynamic to local exec
x86_64-linux-gnu|mold|-fPIC -fno-plt|R_X86_64_TLSLD|local dynamic to local exec
x86_64-linux-gnu|lld|-fPIC|R_X86_64_PLT32|went with the rewrite
x86_64-linux-gnu|lld|-fPIC -mtls-dialect=gnu2|R_X86_64_GOTPC32_TLSDESC|descriptor to local exec
x86_64-linux-gnu|lld|-fPIC -ftls-model=initial-exec|R_X86_64_GOTTPOFF|initial exec to local exec
i686-linux-gnu|mold|-fPIC -fno-plt|R_386_TLS_LDM|local dynamic to local exec
i686-linux-gnu|mold|-fPIC -mtls-dialect=gnu2|R_386_TLS_GOTDESC|descriptor to local exec
aarch64-linux-gnu|lld|-fPIC|R_AARCH64_ADD_ABS_LO12_NC|by ADR and a nop
aarch64-linux-gnu|gold|-fPIC -mtls-dialect=trad|R_AARCH64_TLSGD_ADD_LO12_NC|general dynamic to local exec
aarch64-linux-gnu|bfd|-fno-pic -static|R_AARCH64_CALL26|rewrote the branch
arm-linux-gnueabihf|bfd|-fPIC -mtls-dialect=gnu2|R_ARM_THM_TLS_CALL|descriptor
riscv64-linux-gnu|bfd|-fno-pic -no-pie|R_RISCV_CALL_PLT|by one jump
riscv64-linux-gnu|mold|-fno-pic -no-pie|R_RISCV_TPREL_HI20|deleted the instruction
riscv64-linux-gnu|lld|-fno-pic -no-pie -falign-functions=32|R_RISCV_ALIGN|trimmed the alignment padding
END
