#!/bin/sh
# All of a TLS sequence is relaxed to one model, and a library has no fixed offsets.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

need x86_64-linux-gnu-gcc i686-linux-gnu-gcc aarch64-linux-gnu-gcc arm-linux-gnueabihf-gcc

cat >block.c <<'END'
static volatile __thread int a = 3, b = 4;
int _start(void) { return a + b; }
END

# Local dynamic: where the call is gone the offsets count from TP, though no opcode of theirs says so.
for triple in x86_64-linux-gnu i686-linux-gnu; do
    for dialect in gnu gnu2; do
        "$triple-gcc" -O1 -fPIC -mtls-dialect=$dialect -c block.c
        for linker in bfd lld mold; do
            use_linker $triple $linker || continue
            "$triple-gcc" -B$linker -pie -nostartfiles block.o -o prog -Wl,-Map=prog.map
            run 0 reloc-explain --format=tsv --linked prog --map prog.map --symbol=a --type='*_DTPOFF32' --type='*_LDO_32'
            cells P value certainty | head -n 1 >row
            read -r place value certainty <row
            equal "$certainty" derived
            cp prog bad
            put bad "$(offset_of prog "$place")" 4 $((value < 0 ? value + 8 : value - 8))
            caught 'The output holds' --at="$place"
        done
    done
done

# An offset may come before the code that finds the block, and in another section.
cat >early.s <<'END'
.section .text.cold, "ax"
    mov a@dtpoff(%rax), %edx
.section .text.hot, "ax"
.globl _start
_start: lea a@tlsld(%rip), %rdi
    call __tls_get_addr@PLT
.section .tdata, "awT"
a: .long 1
END
x86_64-linux-gnu-as early.s -o early.o
x86_64-linux-gnu-ld early.o -o prog -Map=prog.map
run 0 reloc-explain --format=tsv --linked prog --map prog.map --section=.text.cold
equal "$(cells value status certainty)" '-0x4 relaxed derived'

# One instruction of a descriptor's sequence is put back as it was compiled.
echo '__thread int v; int _start(void) { return v; }' >one.c
while read -r triple flags type size; do
    "$triple-gcc" -O1 -fPIC "$flags" -c one.c
    "$triple-gcc" -nostdlib -static one.o -o prog -Wl,-Map=prog.map,--unresolved-symbols=ignore-all
    run 0 reloc-explain --format=tsv --linked prog --map prog.map --type="$type"
    cells offset P status >row
    read -r offset place status <row
    equal "$status" relaxed
    cp prog bad
    dd if=one.o of=bad bs=1 skip="$(file_offset one.o .text "$offset")" seek="$(offset_of prog "$place")" count="$size" conv=notrunc status=none
    caught 'The rest of its TLS sequence is local exec, but this part is as compiled' --type="$type"
done <<'END'
x86_64-linux-gnu -mtls-dialect=gnu2 R_X86_64_TLSDESC_CALL 2
i686-linux-gnu -mtls-dialect=gnu2 R_386_TLS_DESC_CALL 2
aarch64-linux-gnu -mtls-dialect=desc R_AARCH64_TLSDESC_CALL 4
END

# ARM's literal has no opcode, so the call says what it must hold.
arm-linux-gnueabihf-gcc -O1 -fPIC -mtls-dialect=gnu2 -c one.c
arm-linux-gnueabihf-gcc -nostdlib -static one.o -o prog -Wl,-Map=prog.map
run 0 reloc-explain --format=tsv --linked prog --map prog.map --type=R_ARM_TLS_GOTDESC
equal "$(cells status certainty)" 'relaxed derived'

# A program that says it is a library stands for a linker that took local exec in one.
for triple in $machines; do
    need "$triple-gcc"
    "$triple-gcc" -O1 -fPIE -ftls-model=local-exec -c one.c
    "$triple-gcc" -nostdlib -pie one.o -o prog -Wl,-Map=prog.map
    all_explained prog
    cp prog bad
    word=$(($(od -An -tu1 -j4 -N1 prog) * 4))
    start=$(readelf -dW prog | awk '/^Dynamic section/ { print $5 }')
    readelf -dW prog | awk '/^ *0x/ { if (/\((DEBUG|FLAGS_1)\)/) print n + 0; n++ }' | while read -r entry; do
        put bad $((start + 2 * word * entry)) 4 16 # DT_SYMBOLIC
    done
    caught 'which a shared library cannot know|P needs the dynamic relocation R_[A-Z0-9_]*TP' --symbol=v --symbol='.LANCHOR*'
done
