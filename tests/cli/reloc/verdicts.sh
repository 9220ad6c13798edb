#!/bin/sh
# A mismatch says what was expected and what is there: at P, in a slot, and in the PLT.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

need ld.lld-19
bound_sources

# record TYPE-PATTERN SYMBOL [PLACE]: sets `at` and `place` for the first such record of prog.
record() {
    records prog | awk -v type="$1" -v symbol="$2" -v place="${3:-}" '$3 ~ type && $4 == symbol && $2 ~ place "$" { print $1, $2; exit }' >found
    read -r at place <found
    # shellcheck disable=SC2004 # `at` is a sum
    at=$(($at))
    cp prog bad
}

link() {
    "$triple-gcc" -nostdlib "$@" user.o ./peer.so -o prog -Wl,-Map=prog.map
    all_explained prog
    word=$(($(od -An -tu1 -j4 -N1 prog) * 4))
}

# copy_bytes FROM TO COUNT, from prog to bad.
copy_bytes() {
    dd if=prog of=bad bs=1 skip="$1" seek="$2" count="$3" conv=notrunc status=none
}

for triple in $machines; do
    need "$triple-gcc"
    echo "$triple"
    "$triple-gcc" -O1 -fPIC -c peer.c user.c
    "$triple-gcc" -nostdlib -shared peer.o -o peer.so
    link -shared -Wl,-z,lazy
    size=$((word * (word == 8 ? 3 : 2)))

    # A pointer in an image that moves needs its record, even where the field holds S + A.
    cp prog bad
    pointer=$(($(address_of prog pointers) + word))
    # shellcheck disable=SC2004 # a sum
    put bad $(($(records prog | awk -v place="$(printf '0x%0*x' $((2 * word)) $pointer)" '$2 == place { print $1 }') + word)) $((word == 8 ? 4 : 1)) 0
    local=$(printf 0x%x $(($(address_of prog local) + 4)))
    put bad "$(offset_of prog $pointer)" $word "$local"
    caught "P needs the dynamic relocation R_[A-Z0-9_]*_RELATIVE $local, but has none"

    # The records of two PLT entries change places. Each is right, but each first call binds the other.
    record JUMP_SLOT far1
    first=$at
    record JUMP_SLOT far2
    copy_bytes $first $at $size
    copy_bytes $at $first $size
    caught 'The first call through the PLT entry' --symbol=far1

    # Only their symbols do.
    cp prog bad
    copy_bytes $((first + word)) $((at + word)) $word
    copy_bytes $((at + word)) $((first + word)) $word
    caught 'whose slot should hold R_[A-Z0-9_]*_JUMP_SLOT far1 but holds R_[A-Z0-9_]*_JUMP_SLOT far2' --symbol=far1

    # A lazy slot no longer leads to the loader.
    record JUMP_SLOT far2
    flip bad "$(offset_of prog "$place")" 4
    caught 'The first call through the PLT entry' --symbol=far2

    # The library's code has the loader look `own` up, so its pointer to that must too.
    record '_(32|64|ABS32|ABS64)$' own "$(printf %x $(($(address_of prog pointers) + 2 * word)))"
    pointer=$at
    put bad "$(offset_of prog "$place")" $word "$(address_of prog own)"
    [ $word = 4 ] || put bad $((pointer + 16)) 8 "$(address_of prog own)"
    mv bad relative
    record RELATIVE -
    mv relative bad
    copy_bytes $((at + word)) $((pointer + word)) $word
    caught 'P needs the dynamic relocation R_[A-Z0-9_]* own .*, but has R_[A-Z0-9_]*_RELATIVE'

    # Two records are applied to one word.
    record 'RELATIVE' -
    copy_bytes $at $((at + size)) $word
    caught "More than one dynamic relocation is applied at $(printf 0x%x "$place")"

    # The loader takes the first few for relative ones, whatever they say.
    record '_(32|64|ABS32|ABS64)$' far_data "$(printf %x $(($(address_of prog pointers))))"
    symbolic=$at
    record RELATIVE -
    copy_bytes $symbolic $at $size
    copy_bytes $at $symbolic $size
    caught 'far_data.*stands where the loader takes only other types'

    # A slot that the linker filled in.
    use_linker "$triple" lld
    "$triple-gcc" -Blld -nostdlib -static -Wl,--no-relax user.o peer.o -o prog -Wl,-Map=prog.map
    all_explained prog
    "$triple-objcopy" -O binary -j .got prog got
    slot=$(od -An -v -tu$word -w$word got | grep -n " $(($(address_of prog far_more)))$" | cut -d : -f 1)
    cp prog bad
    flip bad $((0x$(readelf -SW prog | sed 's/^.*\] *//' | awk '$1 == ".got" { print $4 }') + word * (slot - 1))) 4
    caught "should hold $(address_of prog far_more) but holds|that holds $(address_of prog far_more), but none" --symbol=far_more

    # A copy of a library's variable is not filled in.
    echo 'extern int far_more; int _start(void) { return far_more; }' | "$triple-gcc" -fno-pic -xc -c - -o user.o
    link -no-pie
    record COPY far_more
    put bad $((at + word)) $((word == 8 ? 4 : 1)) 0
    caught 'no copy relocation fills it'
done
