#!/bin/sh
# growth.sh [KIND...]: what ten times the sections, symbols and so on cost each tool in processor
# time. Quadratic work would show as a factor near 100; caches and sorting add a little to 10.
# shellcheck disable=SC2086 # commands are lists of words
# shellcheck source=tests/bench/inputs.sh
. "${0%/*}/inputs.sh"
# shellcheck source=tests/bench/lib.sh
. "${0%/*}/lib.sh"

need hyperfine:hyperfine binutils:ar binutils-x86-64-linux-gnu:x86_64-linux-gnu-as lld-19:ld.lld-19
[ $# -gt 0 ] || set -- sections symbols relocations members strings undefined
worst_factor=25
patience=30 # seconds
status=0

# --layout runs the linker. GNU ld itself is quadratic in the undefined names that it reports.
commands='ol-nm input
ol-nm -l input
ol-nm -l program
ol-nm -DC --size-sort library.so
ol-size -A input
ol-readelf -aW input
ol-readelf -aW library.so
ol-objdump -x input
ol-objdump -dr input
ol-objdump -dl input
ol-objdump -dl program
ol-objdump -dRT library.so
reloc-explain start.o input
reloc-explain -l start.o input
reloc-explain --format=json start.o input
reloc-explain --linked program --map program.map
reloc-explain -l --linked program --map program.map
reloc-explain --summary --linked program input
reloc-explain library.so
link-explain start.o input
link-explain --trace start.o input
link-explain --members start.o input
link-explain --why=item_0000000 start.o input
link-explain --cost --linked program --map program.map
link-explain --cost --all --linked program --map program.map
link-explain --why=item_0000000 --linked program --map program.map
link-explain --layout --format=svg --linked program --map program.map
link-explain --layout -- ld.lld-19 start.o input --unresolved-symbols=ignore-all'

# prepare KIND COUNT DIR
prepare() (
    mkdir "$3"
    cd "$3"
    "make_$1" "$2"
    echo '.globl _start; _start: call item_0000000' | x86_64-linux-gnu-as --noexecstack -o start.o
    ld.lld-19 start.o input --unresolved-symbols=ignore-all -o program -Map=program.map
    ld.lld-19 -shared --whole-archive input -o library.so
)

# cost DIR COMMAND...: milliseconds; nothing where it takes too long. Status 1 is a finding.
cost() (
    cd "$1"
    shift
    ended=0
    timeout $patience "$@" >/dev/null 2>err || ended=$?
    case $ended:$1 in
    0:* | 1:*-explain) timed 2 "$@" | cut -d' ' -f2 ;;
    124:*) ;;
    *) fail "$* exited with $ended: $(head -n 3 err)" ;;
    esac
)

row() {
    printf '  %-52.52s %9s %9s %7s  %s\n' "$@"
}

for kind; do
    count=10000
    [ "$kind" != members ] || count=2000
    rm -rf small large
    prepare "$kind" $count small
    prepare "$kind" $((10 * count)) large
    echo "Milliseconds of processor time for $kind"
    row command $count $((10 * count)) factor ''
    while read -r command; do
        small=$(cost small $command)
        large=$(cost large $command)
        factor=- verdict=ok
        [ -z "$small" ] || [ -z "$large" ] ||
            factor=$(awk "BEGIN { printf \"%.1f\", $large / $small }")
        { [ "$factor" != - ] && holds "$factor <= $worst_factor"; } || verdict=steep status=1
        row "$command" "${small:--}" "${large:--}" "$factor" $verdict
    done <<END
$commands
END
done
exit $status
