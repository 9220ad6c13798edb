#!/bin/sh
# AArch64's pointer authentication: a signed pointer has its value only at run time.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

need clang-19 ld.lld-19
use_linker aarch64-linux-gnu lld
clang-19 --target=aarch64-linux-gnu -c -xassembler - -o signed.o <<'END'
.globl _start, outside
_start: own: ret
.data
.balign 8
pointers: .quad (own + 4)@AUTH(ia, 42, addr)
.quad outside@AUTH(da, 7)
END
like_gnu readelf -rW signed.o

run 0 reloc-explain --format=tsv --defsym=outside=0x1000 signed.o
equal "$(cells type status bytes | uniq)" 'R_AARCH64_AUTH_ABS64 runtime -'

for packing in nopack-relative-relocs pack-relative-relocs; do
    lld/ld -shared -z $packing signed.o -o lib.so -Map=lib.map
    run 0 reloc-explain --format=tsv --linked lib.so --map lib.map
    equal "$(cells status note | cut -d' ' -f1,2 | xargs)" \
        'runtime R_AARCH64_AUTH_RELATIVE runtime R_AARCH64_AUTH_ABS64'
    reloc-explain --format=tsv lib.so >out 2>err || true
    equal "$(cells type A status bytes | grep RELATIVE)" \
        "R_AARCH64_AUTH_RELATIVE $(printf '0x%x' $(($(address_of lib.so own) + 4))) runtime -"
done

# Packed, the addend is in the low half of the place.
flip lib.so "$(file_offset lib.so .data "$(address_of lib.so pointers)")" 8
run 1 reloc-explain --format=tsv --linked lib.so --map lib.map
equal "$(cells status | xargs)" 'mismatch runtime'
