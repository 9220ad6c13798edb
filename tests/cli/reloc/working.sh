#!/bin/sh
# Links that work have no mismatch, and with their line nothing unknown.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

need arm-none-eabi-gcc riscv64-linux-gnu-gcc arm-linux-gnueabihf-gcc clang-19 ld.lld-19 mold

# clean COMMAND...: the rows are left in `out`.
clean() {
    run 0 reloc-explain --format=tsv "$@"
    equal "$(cells status symbol note | grep -vE '^(ok|relaxed|runtime|discarded) ' || true)" ''
    [ "$(wc -l <out)" -gt 1 ] || fail "no rows for $*"
}

cortex() {
    arm-none-eabi-gcc -mthumb -O1 -c "$@"
}

# GNU ld counts ARM's GOT from the start of the output section that holds it.
echo 'int v = 1; int start(void) { return v; }' >pic.c
cortex -mcpu=cortex-m4 -fPIC pic.c
for got in '} .got : { *(.got) *(.got.plt)' '*(.got.plt) *(.got)'; do
    echo "SECTIONS { .text 0x8000 : { *(.text*) } .data : { *(.data*) $got } }" >got.ld
    clean -- arm-none-eabi-ld -e start -T got.ld pic.o
done

# Secure code goes to the body of an entry function, and not through its gateway.
echo 'int __attribute__((cmse_nonsecure_entry)) get(int x) { return x; }' >entry.c
echo 'int get(int), (*hook)(int) = get; int start(int x) { return get(x) * 3; }' >secure.c
cortex -mcpu=cortex-m33 -mcmse entry.c secure.c
arm-none-eabi-ld -e start --section-start=.gnu.sgstubs=0xf000 entry.o secure.o -o prog -Map=prog.map
clean --linked prog --map prog.map --symbol=get
equal "$(($(cells S | sort -u) | 1))" "$(($(address_of prog __acle_se_get) | 1))"

# Overlays without a map; a call to RAM; unwind tables inside .text; an erratum's veneer.
cat >over.c <<'END'
int v;
__attribute__((section(".one"))) int one(void) { return v; }
__attribute__((section(".two"))) int two(int x) { return v * x + (v >> x); }
int start(void) { return one() + two(3); }
int again(void) { return start() + 1; }
void __aeabi_unwind_cpp_pr0(void) {}
void __aeabi_unwind_cpp_pr1(void) {}
END
cortex -mcpu=cortex-m4 -funwind-tables over.c
echo 'SECTIONS { .text 0x8000 : { *(.text) *(.ARM.exidx*) } OVERLAY 0x20000000 : { .one { *(.one) } .two { *(.two) } } }' >over.ld
arm-none-eabi-ld -e start -T over.ld over.o -o prog -Map=prog.map
clean --linked prog over.o --section=.one --section=.two
clean --linked prog --map prog.map
cells symbol terms | grep -q '^two L=0x[0-9a-f]*,T=0x1$' || fail "no Thumb veneer: $(cat out)"
printf '.syntax unified\n.thumb\nnop\nldm r0, {r1-r10}\nbx lr\n.balign 4\n.word .\n' | arm-none-eabi-as -mcpu=cortex-m4 -o long.o
clean -- arm-none-eabi-ld -e0 --fix-stm32l4xx-629360 long.o

# A wrapper may be there with or without --wrap.
echo 'int f(void); int main(void) { return f(); }' >caller.c
echo 'int f(void) { return 0; } int __wrap_f(void) { return 1; }' >wrapper.c
gcc -c caller.c wrapper.c
for meant in f:-O0 __wrap_f:--wrap=f; do
    gcc caller.o wrapper.o -o prog -Wl,-Map=prog.map,"${meant#*:}"
    clean --linked prog --map prog.map --symbol=f
    equal "$(cells S certainty)" "$(address_of prog "${meant%:*}") ambiguous"
    clean --symbol=f -- gcc caller.o wrapper.o -Wl,"${meant#*:}"
    equal "$(cells S certainty)" "$(address_of prog "${meant%:*}") derived"
done

# Debug information points to a string that was collected in its own object only.
printf '#include <stdio.h>\nvoid dead(void) { puts("same"); } void live(void) { puts("kept"); }' >dead.c
printf '#include <stdio.h>\nvoid live(void); int main(void) { live(); puts("more"); puts("same"); }' >alive.c
clang-19 -O2 -g -ffunction-sections -c dead.c alive.c
clean -- clang-19 -fuse-ld=lld -Wl,--gc-sections dead.o alive.o

# A difference to a string that has several copies.
printf '.section .rodata.str1.%s, "aMS", @progbits, 1\n.balign %s\n1: .string "twice"\n.section .rodata\n.word 1b - .\n' \
    1 1 8 8 >table.s
clang-19 --target=riscv64-linux-gnu -c table.s
clean -- ld.lld-19 -shared table.o
equal "$(cells status certainty | uniq)" 'ok ambiguous'

# mold has its own __ehdr_start, and takes a library's absolute symbol without listing it.
echo '.globl limit; limit = 42' | as --noexecstack -o limit.o
mold -shared limit.o -o limit.so
echo 'char __ehdr_start[4]; extern char limit[]; char *volatile p; int main(void) { p = limit; return p == __ehdr_start; }' >marks.c
gcc -fPIC -c marks.c
clean -- gcc -fuse-ld=mold marks.o ./limit.so

# Stripping hides nothing from the line, and what it strips is discarded.
echo 'int common; extern char _etext[]; int main(void) { return common + *_etext; }' >stripped.c
echo main >keep
for triple in riscv64-linux-gnu arm-linux-gnueabihf; do
    "$triple-gcc" -g -fcommon -c stripped.c
    for linker in lld mold; do
        use_linker $triple $linker || continue
        clean -- $triple-gcc -B$linker -static stripped.o -Wl,--retain-symbols-file=keep
        clean -- $triple-gcc -B$linker stripped.o -s
        equal "$(cells section status | grep '^.debug' | cut -d ' ' -f 2 | sort -u)" discarded
    done
done

# Two versions of one variable are copied; a file is linked in as data; LTO has debug information.
printf 'int a = 1, b = 2; __asm__(".symver a, v@OLD\\n.symver b, v@@NEW");' >versions.c
echo 'OLD {}; NEW {} OLD;' >versions.map
gcc -shared -fPIC versions.c -Wl,--version-script=versions.map -o versions.so
echo 'extern int v, old; __asm__(".symver old, v@OLD"); int main(void) { return v - old; }' >copies.c
clean --symbol='v*' -- gcc -no-pie -fno-pic copies.c ./versions.so
equal "$(cells S | sort -u | wc -l)" 2
echo 'extern char _binary_keep_start[]; int main(void) { return *_binary_keep_start; }' >blob.c
clean -- gcc blob.c -Wl,-z,noexecstack,-b,binary,keep,-b,default
gcc -g -flto -c caller.c wrapper.c
clean -- gcc -flto caller.o wrapper.o -o optimized
has out optimized.ltrans0.ltrans.o

# GNU ld stops patching a section at its first overflow.
printf '.option norelax\n.globl _start\n_start: lui a0, %%hi(v)\ncall f\n.section .text.f, "ax"\nf: ret\n.data\nv: .word 1\n' |
    riscv64-linux-gnu-as -o stops.o
run 1 reloc-explain --format=tsv -- riscv64-linux-gnu-ld -Tdata=0x80000000 stops.o
equal "$(cells status | xargs)" 'overflow ok'
has out 'did not get as far as writing it'

# But an address that no dynamic relocation could correct is the fault.
printf '.globl _start\n_start: mov $%s, %%eax\ncall _start\n' _start | as -o fixed.o
run 1 reloc-explain --format=tsv -- ld.lld-19 -pie fixed.o
equal "$(cells status | xargs)" 'mismatch ok'
has out 'is right only if the output is loaded at 0'
