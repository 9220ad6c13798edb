#!/bin/sh
# --layout: symbols, regions, load addresses, overlays and what was dropped; and its picture.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/../reloc/common.sh"
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"

need arm-none-eabi-gcc xmllint
write_firmware
arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -Os -ffunction-sections -c start.c app.c
for linker in bfd lld; do
    use_linker arm-none-eabi $linker || continue
    set -- $linker/ld --defsym=ROOM=8K --gc-sections start.o app.o -T board.ld -o prog
    "$@" -Map=prog.map
    stored=$(printf 0x%x "0x$(objdump -h prog | awk '$2 == ".data" { print $5 }')")
    run 0 link-explain --layout -- "$@" -s
    matches out "^ +$(address_of prog gain) +16  gain$"
    matches out "^ +$(address_of prog data_start) +data_start$"
    says ".data  in RAM  (stored at $stored, in FLASH)" '3 sections of your own files were left out'
    run 0 link-explain --layout --format=tsv -- "$@"
    equal "$(cells section load_address region | grep -E '^\.(data|bss) ' | sort -u | grep -c "^.data $stored RAM$\|^.bss - RAM$")" 2
    run 0 link-explain --layout --all -- "$@"
    equal "$(sed -n '/^Dropped by/,$p' out | grep -oE '^D[a-z]+|\.(text\.|junk)[a-z]*' | xargs)" \
        'Dropped .text.helper .text.unused Discarded .junk'
    run 0 link-explain --layout --linked prog --map prog.map
    has out "(stored at $stored"
done

cat >overlay.ld <<'END'
SECTIONS { OVERLAY 0x10000 : AT(0x8000) { .one { *(.text.tick) } .two { *(.text.sine) } } .text 0x20000 : { *(.text*) } }
END
run 0 link-explain --layout -- arm-none-eabi-ld -n -e main -T overlay.ld app.o
equal "$(grep -A1 '^Segment at 0x10000,' out | grep -o '\.[a-z]*  (stored' | xargs)" '.one (stored .two (stored'
has out '(an overlay: .one runs there too)'

echo '__thread int own; int shared = 1;' | gcc -xc -c - -o tls.o
run 0 link-explain --layout -- ld -e 0 tls.o
grep -B1 ' \.tbss  (' out >heading
matches heading '^Segment at .* rw-'

# words: the picture's lines of text, once it has proved well-formed.
words() {
    xmllint --xpath '//*[local-name()="text"]/text()' out >text
}

run 0 link-explain --layout --format=svg -- "$@"
words
has text "(stored at $stored, in FLASH)"
has text '.bss: not in the file'

textbook_sources
gcc -c main.c
odd=$(printf '<b>&\033\357\277\277\377.o')
gcc -c add.c -o "$odd"
run 0 link-explain --layout --format=svg main.o "$odd"
words
matches text '&lt;b&gt;&amp;\\x1b.*\\xff\.o'
has text 'P: R_X86_64_PLT32 add'
# Each arrow ends on the line of its symbol.
for symbol in p add g; do
    y=$(sed -n "s/^<text x='[0-9]*' y='\([0-9]*\)' class=''>$symbol<.*/\1/p" out)
    equal "$(grep -c " $((y - 4))' class='arrow'" out)" 1
done

# However large the link, the picture is not.
awk 'BEGIN { for (i = 0; i < 40; i++) { file = "f" i ".s"
    for (k = 0; k <= i; k++) printf ".globl f%d_%d\nf%d_%d: call main\n", i, k, i, k >file; close(file) } }'
gcc -Wa,--noexecstack -c f*.s
run 0 link-explain --layout --format=svg -- gcc -static main.o "$odd" f*.o
words
has text 'smaller files'
has text 'smaller symbols'
lacks out "class='arrow'"
[ "$(sed -n "1s/.* height='\([0-9]*\)'.*/\1/p" out)" -lt 1500 ] || fail "$(head -n 1 out)"

run 2 link-explain --format=svg main.o
has err 'is for --layout'
