#!/bin/sh
# A derived row owes nothing to its field: damage that, and only the verdict changes.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

bound_sources
cat >>user.c <<'END'
const char *words[] = {"relocation", "location", "section"};
__asm__(".text\n.irp n, 1, 2, 3\nf\\n: .cfi_startproc\n.if \\n == 2\n.cfi_signal_frame\n.endif\nnop\n.cfi_endproc\n.endr");
END

for triple in $machines; do
    need "$triple-gcc"
    "$triple-gcc" -O1 -fPIC -c peer.c user.c
    case $triple in x86_64*) linkers='bfd gold lld mold' ;; *) linkers=bfd ;; esac
    for linker in $linkers; do
        echo "$triple $linker"
        use_linker "$triple" "$linker" || continue
        "$triple-gcc" -B"$linker" -nostdlib -static user.o peer.o -o prog -Wl,-Map=prog.map
        run 0 reloc-explain --format=tsv --linked prog --map prog.map user.o
        cells certainty status section offset type P S value bytes >rows
        # A bit that is in the field of every type, or else in none.
        awk '$1 == "derived" && $2 == "ok" && $9 != "-" && !seen[$3 $5]++' rows >victims
        [ "$(wc -l <victims)" -ge 3 ] || fail "too few derived rows: $(cat rows)"
        while read -r _ _ section offset type place rest; do
            case $type in
            *AARCH64_ADR*) byte=0 mask=32 ;;
            *AARCH64*LO1* | *AARCH64*HI12) byte=2 mask=1 ;;
            *RISCV*_HI20 | *RISCV*LO12* | *RISCV_CALL*) byte=3 mask=2 ;;
            *THM_CALL) byte=2 mask=4 ;;
            *) byte=0 mask=4 ;;
            esac
            cp prog bad
            flip bad $(($(offset_of prog "$place") + byte)) $mask
            run 1 reloc-explain --format=tsv --linked bad --map prog.map --section="$section" --type="$type" user.o </dev/null
            cells offset status certainty P S value bytes | grep "^$offset " >row
            equal "$(cat row)" "$offset mismatch derived $place $rest"
        done <victims
    done
done

# Where records were found by their fields, damage is still a mismatch, and not "discarded".
have ld.gold || exit 0
gcc -O1 -fPIC -c peer.c user.c
gcc -fuse-ld=gold -nostdlib -static user.o peer.o -o prog -Wl,-Map=prog.map
run 0 reloc-explain --format=tsv --linked prog --map prog.map --section=.eh_frame user.o
cp prog bad
flip bad "$(offset_of prog "$(cells certainty P | awk '$1 == "read-back" { print $2; exit }')")" 4
caught 'no unwind record there names it'
