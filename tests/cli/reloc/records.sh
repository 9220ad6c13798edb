#!/bin/sh
# Whatever is done to a dynamic relocation, some row that depends on it is a mismatch.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

bound_sources

# damage OFFSET SIZE NUMBER
damage() {
    cp prog bad
    put bad "$@"
    run 1 reloc-explain --format=tsv --status=mismatch --linked bad --map prog.map </dev/null
    matches out 'needs|should hold|should keep|stands where'
}

damage_each() {
    all_explained prog
    word=$(($(od -An -tu1 -j4 -N1 prog) * 4))
    type_size=$((word == 8 ? 4 : 1))
    last=$(($(readelf --dyn-syms -W prog | grep -c '^ *[0-9]*:') - 1))
    # A relaxed call of __tls_get_addr may leave its slot behind.
    records prog | grep -vE '_NONE|tls_get_addr' >list
    [ "$(wc -l <list)" -ge 8 ] || fail "only these records: $(cat list)"
    relative=$(($(awk '/RELATIVE/ { print $1; exit }' list)))
    while read -r at place type symbol; do
        echo "$type $symbol"
        # shellcheck disable=SC2004 # `at` is a sum
        at=$(($at))
        damage $((at + word)) $type_size 0
        case $type in
        *RELATIVE) ;;
        *) damage $((at + word)) $type_size "$(od -An -tu$type_size -j $((relative + word)) -N$type_size prog)" ;;
        esac
        if [ "$symbol" != - ]; then
            index=$(od -An -tu1 -j $((at + word + type_size)) -N1 prog)
            damage $((at + word + type_size)) 1 $((index % last + 1))
        fi
        # The loader takes no addend for these.
        case $word$type in
        *DTPMOD* | 4*JUMP_SLOT | *X86_64_JUMP_SLOT | 4*GLOB_DAT | *386_TLS_DTPOFF32) continue ;;
        8*) addend=$((at + 16)) ;;
        *) addend=$(offset_of prog "$place") ;;
        esac
        damage "$addend" 1 $(($(od -An -tu1 -j "$addend" -N1 prog) ^ 4))
    done <list
}

for triple in $machines; do
    need "$triple-gcc"
    "$triple-gcc" -O1 -fPIC -fno-section-anchors -c peer.c user.c
    "$triple-gcc" -nostdlib -shared peer.o -o peer.so
    case $triple in
    x86_64*) links='bfd:-pie gold:-shared lld:-shared mold:-shared' ;;
    *) links='bfd:-shared lld:-pie' ;;
    esac
    for link in $links; do
        echo "$triple $link"
        use_linker "$triple" "${link%:*}" || continue
        "$triple-gcc" -B"${link%:*}" -nostdlib "${link#*:}" user.o ./peer.so -o prog -Wl,--no-relax,-Map=prog.map
        damage_each
    done
done
