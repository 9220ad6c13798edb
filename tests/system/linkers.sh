# shellcheck shell=sh
# For the tests that run each linker directly. Source it after findings.sh and lib.sh.
need ld.bfd ld.lld ld.mold
find_gold
# shellcheck disable=SC2154 # find_gold sets it
gnu="ld.bfd ${gold:+ld.gold}" lld=ld.lld
# Its habits have changed between releases.
! command -v ld.lld-19 >/dev/null || lld="$lld ld.lld-19"
# shellcheck disable=SC2034 # for the test
all="$gnu $lld ld.mold"

# assemble NAME LINE...: makes NAME.o, whose lines start in .data.
assemble() {
    assemble_name=$1
    shift
    printf '%s\n' .data '.balign 4' "$@" | as -o "$assemble_name.o"
}

# member NAME LINE...: the same, with a mark by which an output shows that it has that object.
member() {
    assemble "$@" ".ascii \"<has $1>\""
}

# like LINKERS ARGUMENT...: link-explain lists the members that each puts in its output, and raises
# no false alarm. They are left in `wanted`. mold crashes over some maps, so the output is asked.
like() {
    like_linkers=$1
    shift
    for linker in $like_linkers; do
        "$linker" "$@" -o prog || fail "$linker $* does not link"
        grep -ao '<has [a-z]*>' prog | sed 's/<has \(.*\)>/\1/' | sort >wanted
        run 0 link-explain --members -- "$linker" "$@"
        sed 's/.*(//; s/\.o)*$//' out | sort | diff wanted - || fail "unlike $linker $*"
        link-explain --format=tsv -- "$linker" "$@" >out 2>err || has out weak-shadows-strong
    done
}

# pulled NAME...: by the last linker.
pulled() {
    equal "$(xargs <wanted)" "$*"
}

assemble main .text '.globl _start' '_start: nop'
assemble calls '.dc.a one'
for each in one two; do
    member $each ".globl $each" "$each: .long 1" ".size $each, 4"
done
ar rcs libx.a one.o two.o
