#!/bin/sh
# An instruction that a linker changed in an unknown way makes its row unknown, and no other.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

need aarch64-linux-gnu-as arm-linux-gnueabihf-as riscv64-linux-gnu-as

# link TRIPLE CODE: the code has one relocation against `near`, and one against `far`.
link() {
    printf '.globl _start, near, far\n_start: %s\n.data\nnear: .long 1\nfar: .long 2\n' "$2" |
        "$1-as" -o code.o
    "$1-ld" code.o -o prog -Map=prog.map
    run 0 reloc-explain --format=tsv --linked prog --map prog.map
    lacks out unknown
}

# change SYMBOL OFFSET MASK: flips bits at that distance from the P of the row in `out`.
change() {
    place=$(cells symbol P | awk -v name="$1" '$1 == name { print $2; exit }')
    flip prog $(($(file_offset prog .text "$place") + $2)) "$3"
}

only_near_is_unknown() {
    run 0 reloc-explain --format=tsv --linked prog "$@"
    equal "$(cells status symbol note | grep -vE '^(ok|relaxed) ')" \
        'unknown near The instruction was changed in a way that objlens does not know.'
}

while IFS='|' read -r triple offset mask code; do
    link "$triple" "$code"
    change near "$offset" "$mask"
    only_near_is_unknown --map prog.map
    only_near_is_unknown code.o
done <<'END'
x86_64-linux-gnu|-2|2|mov near(%rip), %rax; mov far(%rip), %rax
x86_64-linux-gnu|-3|4|mov far(%rip), %rax; mov near(%rip), %rax
x86_64-linux-gnu|-1|1|call near; call far
x86_64-linux-gnu|-1|1|mov near@GOTPCREL(%rip), %rax; mov far@GOTPCREL(%rip), %rax
x86_64-linux-gnu|4|1|call far; mov near@GOTPCREL(%rip), %rax; push %rax; ret
i686-linux-gnu|-1|2|mov near, %eax; mov far, %eax
aarch64-linux-gnu|3|64|add x0, x0, :lo12:near; add x0, x0, :lo12:far
aarch64-linux-gnu|3|128|bl near; bl far
arm-linux-gnueabihf|1|16|.arch armv7-a; movw r0, :lower16:near; movw r0, :lower16:far
END

# Among deleted bytes, the rest of the section is still found.
link riscv64-linux-gnu 'call _start; .option norelax; lui a0, %hi(near); li a1, 7; lui a0, %hi(far)'
has out relaxed
change near 0 128
only_near_is_unknown --map prog.map

# mold can erase the landing pad of a function that is only called directly.
link x86_64-linux-gnu 'endbr64; jmp near'
poke prog "$(file_offset prog .text "$(address_of prog _start)")" '\017\037\100\0'
run 0 reloc-explain --format=tsv --linked prog --map prog.map
equal "$(cells status)" ok
