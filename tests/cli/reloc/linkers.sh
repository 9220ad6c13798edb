#!/bin/sh
# Every relocation of real links, by each linker for each machine.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

need ld.lld-19 mold
busy_sources

for triple in x86_64-linux-gnu i686-linux-gnu aarch64-linux-gnu arm-linux-gnueabihf riscv64-linux-gnu; do
    need "$triple-gcc"
    "$triple-gcc" -O2 -g -gz -fPIC -ffunction-sections -c busy.c
    "$triple-gcc" -O2 -g -gz -fPIC -fno-plt -c other.c
    for linker in bfd gold lld mold; do
        [ "$triple $linker" != 'riscv64-linux-gnu gold' ] || continue
        use_linker "$triple" $linker || continue
        for mode in -static -pie -shared; do
            "$triple-gcc" -B$linker $mode busy.o other.o -Wl,--gc-sections -o prog -Wl,-Map=prog.map 2>err
            all_explained prog
            equal "$(cells object | grep -cx busy.o)" "$(readelf -rW busy.o | grep -c ' R_')"
            [ $mode = -shared ] || equal "$(cells section status | grep '^.text.unused' | sort -u)" '.text.unused discarded'
        done
        equal "$(cells symbol S | grep -m1 '^other ')" "other $(printf '0x%x' $(($(address_of prog other) & ~1)))"
    done
done
