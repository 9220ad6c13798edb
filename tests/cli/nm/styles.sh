#!/bin/sh
# --demangle=STYLE, in each tool that has it.
. "${0%/*}/../lib.sh"

# names FILE NAME...
names() {
    file=$1
    shift
    printf '.quad "%s"\n' "$@" | gcc -xassembler -c - -o "$file"
}

names names.o _ZN3zoo4Bird4legsEv _ZN4core3fmt5write17h0123456789abcdefE _RNvCs1234_4demo4pick \
    _D3zoo4legsFiZv zoo__bird__legs ._Z4legsv Plain

# shows STYLE NAME...
shows() {
    style=$1
    shift
    for command in 'nm -j' 'readelf -sW' 'objdump -r'; do
        # shellcheck disable=SC2086 # a command with its flags
        like_gnu $command --demangle="$style" --no-recurse-limit names.o
        for name; do has out "$name"; done
    done
}

shows auto 'zoo::Bird::legs()' demo::pick _D3zoo4legsFiZv
shows gnu-v3 core::fmt::write::h0123456789abcdef _RNvCs1234_4demo4pick
shows rust _ZN3zoo4Bird4legsEv demo::pick
shows java 'zoo.Bird.legs()'
shows dlang 'zoo.legs(int)' _ZN3zoo4Bird4legsEv
shows gnat zoo.bird.legs '<Plain>'
shows none _ZN3zoo4Bird4legsEv
run 1 ol-nm --demangle=lucid names.o
has err lucid

repeat() {
    awk -v text="$1" -v count="$2" 'BEGIN { while (count--) printf "%s", text }'
}

# This grows by more than the demangler for Ada reckons with.
names long.o "$(repeat aSO__ 500)z"
run 0 ol-nm --demangle=gnat -j long.o
equal "$(cat out)" "$(repeat "a'Output." 500)z"

# Each H is a table from a type to the same type again, so the text doubles 50 times.
bomb=_D1fFHii$(awk 'BEGIN { printf "HQeQg"; for (i = 0; i < 50; i++) printf "HQgQi" }')Zv
# This one writes nothing, but is tried in two ways at each of 60 levels.
maze=_D1f$(repeat FS1a 60)!
names bomb.o "$bomb" "$maze" _D3zoo4legsFiZv
# What the demangler had allocated is lost.
run 0 env ASAN_OPTIONS=detect_leaks=0 timeout 60 ol-nm --demangle=dlang -j bomb.o
has out "$bomb"
has out 'zoo.legs(int)'
has err 'would expand past the limit'
has err 'took longer than the limit'
