#!/bin/sh
# Each PLT entry is named after the function that a call through it reaches.
. "${0%/*}/../lib.sh"
any_release

need clang-19 gcc ld.lld-19 mold aarch64-linux-gnu-ld arm-linux-gnueabihf-ld \
    riscv64-linux-gnu-ld
cat >calls.c <<'EOF'
int one(void), two(void), three(void);
extern __thread int shared;
void *address(void) { return three; }
int tail(void) { return two(); }
int sum(void) { return one() + three() + shared; }
EOF

# link TARGET COMPILER-FLAG LINKER...
link() {
    clang-19 --target="$1" "$2" -O2 -fPIC -c calls.c
    shift 2
    "$@" -shared calls.o -o calls.so
}

same_as_gnu() {
    link "$@"
    like_gnu objdump -d calls.so
    like_gnu objdump -dR calls.so
    has out '<two@plt>:'
}

same_as_gnu x86_64-linux-gnu -g0 ld.bfd
same_as_gnu x86_64-linux-gnu -g0 ld.bfd -z now -s
same_as_gnu x86_64-linux-gnu -fcf-protection ld.bfd
! have ld.gold || same_as_gnu x86_64-linux-gnu -g0 ld.gold
same_as_gnu x86_64-linux-gnu -fcf-protection ld.lld-19
same_as_gnu x86_64-linux-gnux32 -g0 ld.bfd -m elf32_x86_64
same_as_gnu i686-linux-gnu -g0 ld.bfd -m elf_i386
same_as_gnu i686-linux-gnu -fcf-protection ld.bfd -m elf_i386 -z now
same_as_gnu aarch64-linux-gnu -g0 aarch64-linux-gnu-ld
same_as_gnu aarch64-linux-gnu -mbranch-protection=standard aarch64-linux-gnu-ld -z pac-plt
same_as_gnu armv7-linux-gnueabihf -mthumb arm-linux-gnueabihf-ld
same_as_gnu armv7-linux-gnueabihf -marm arm-linux-gnueabihf-ld --long-plt -s
same_as_gnu riscv64-linux-gnu -g0 riscv64-linux-gnu-ld
same_as_gnu riscv32-linux-gnu -g0 ld.lld-19

# Where GNU has no labels or misplaces them: tail() goes to two, and sum() first to one.
calls_are_named() {
    link "$@"
    run 0 ol-objdump --disassemble=tail calls.so
    has out '<two@plt>'
    run 0 ol-objdump --disassemble=sum calls.so
    equal "$(grep -o '<[a-z]*@plt>' out | head -n 2 | xargs)" '<one@plt> <three@plt>'
}

calls_are_named x86_64-linux-gnu -g0 ld.lld-19 -z retpolineplt
! have ld.gold || calls_are_named x86_64-linux-gnu -fcf-protection ld.gold
calls_are_named x86_64-linux-gnu -g0 mold -s
calls_are_named i686-linux-gnu -g0 mold -m elf_i386 -s
calls_are_named aarch64-linux-gnu -mbranch-protection=standard ld.lld-19
calls_are_named aarch64-linux-gnu -g0 mold -m aarch64linux -s
calls_are_named armv7-linux-gnueabihf -marm ld.lld-19
calls_are_named armv7-linux-gnueabihf -marm mold -m armelf_linux_eabi -s
calls_are_named armv7m-none-eabi -mthumb ld.lld-19
