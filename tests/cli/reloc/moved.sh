#!/bin/sh
# Targets that have no place of their own: in a folded section, or in another file's .eh_frame.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"
need x86_64-linux-gnu-as x86_64-linux-gnu-ld ld.lld-19

# Before relocation all ten are alike, but each folds only into its own pair.
cat >pairs.s <<'END'
.globl _start
_start:
.irp n, 1, 2, 3, 4, 5
.text
call first\n
call second\n
end\n: ret
.section .text.first\n, "ax"
first\n: jmp end\n
.section .text.second\n, "ax"
second\n: jmp end\n
.endr
END
x86_64-linux-gnu-as pairs.s -o pairs.o
ld.lld-19 --icf=all pairs.o -o prog -Map=prog.map
run 0 reloc-explain --format=tsv --linked prog --map prog.map --section=.text
equal "$(cells status | sort -u)" ok
equal "$(cells certainty | sort -u)" derived
equal "$(cells S | uniq -d | wc -l)" 5

# The row is the same whether or not the label's own file is explained first.
cat >frames.s <<'END'
.globl _start, frames
.section .eh_frame, "a", @unwind
frames:
.text
_start: .cfi_startproc
ret
.cfi_endproc
END
echo '.data; .quad frames' | x86_64-linux-gnu-as -o user.o
x86_64-linux-gnu-as frames.s -o frames.o
x86_64-linux-gnu-ld frames.o user.o -o prog -Map=prog.map
run 0 reloc-explain -l --linked prog --map prog.map --symbol=frames
mv out together
run 0 reloc-explain -l --linked prog --map prog.map --symbol=frames --object=user.o
is out <together
has out "S = $(address_of prog frames)"
