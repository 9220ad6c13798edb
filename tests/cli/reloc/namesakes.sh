#!/bin/sh
# Sections that share a name and their bytes are told apart, as after -fno-unique-section-names.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"
need x86_64-linux-gnu-as x86_64-linux-gnu-ld

cat >namesakes.s <<'END'
.macro function name, number, callee
.section .text.f, "ax", @progbits, unique, \number
.globl \name
\name: jmp \callee
.endm
function dead, 1, left
function _start, 2, right
.text
.globl left, right
left: ret
right: ret
END
x86_64-linux-gnu-as namesakes.s -o namesakes.o
x86_64-linux-gnu-ld --gc-sections namesakes.o -o prog -Map=prog.map
run 0 reloc-explain --format=tsv --linked prog --map prog.map
cells symbol status >rows
is rows <<'END'
left discarded
right ok
END
