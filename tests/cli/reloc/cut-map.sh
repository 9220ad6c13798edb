#!/bin/sh
# A map that is cut short is refused, unless it still says all that the whole one does.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

textbook_sources
gcc -g -c main.c add.c
for linker in bfd gold lld mold; do
    use_linker x86_64-linux-gnu $linker || continue
    gcc -B $linker -nostdlib -e main main.o add.o -o prog -Wl,-Map=prog.map
    run 0 reloc-explain --format=tsv --linked prog --map prog.map
    mv out whole
    refusals=0
    size=$(wc -c <prog.map)
    for length in $(seq 1 $((size / 97)) "$size") $(grep -b '' prog.map | cut -d: -f1 | tail -n 30); do
        head -c "$length" prog.map >cut.map
        status=0
        reloc-explain --format=tsv --linked prog --map cut.map >out 2>err || status=$?
        [ $status = 2 ] || { [ $status = 0 ] && cmp -s out whole; } ||
            fail "$linker's map, cut at byte $length, gives status $status and other rows"
        ! grep -q 'cut.map: is cut short' err || refusals=$((refusals + 1))
    done
    [ $refusals -gt 20 ] || fail "$linker's map is called cut only $refusals times"

    # Neither an editor nor a tool that adds sections makes it cut.
    printf %s "$(cat prog.map)" >edited.map
    objcopy --add-gnu-debuglink=main.o --add-section .blob=main.c --set-section-flags .blob=alloc \
        --change-section-address .blob=0x9000000 prog 2>/dev/null
    run 0 reloc-explain --format=tsv --linked prog --map edited.map
    is out <whole
done
