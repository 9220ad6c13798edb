#!/bin/sh
# A name that a compiler, a runtime or a script should supply is never for the user to write.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need g++ clang-19 arm-none-eabi-gcc

# wanting SYMBOL: main.o calls it.
wanting() {
    compile main.c "void f(void) __asm__(\"$1\");" 'int main(void) { f(); }'
}

compile -fstack-protector-all kernel.c 'void _start(void) {}'
finds missing-library __stack_chk_fail ld kernel.o
says -fno-stack-protector
finds missing-library __stack_chk_fail gcc -nostdlib kernel.o
says -fno-stack-protector
compile -O2 -ffreestanding kernel.c 'struct big { char bytes[1 << 16]; } a, b;' 'void _start(void) { a = b; }'
finds missing-library memcpy gcc -nostdlib -static kernel.o
says 'even under -ffreestanding'
compile kernel.c '__int128 a, b; void _start(void) { a /= b; }'
finds missing-library __divti3 gcc -nostdlib -static kernel.o
suggests 'gcc -nostdlib -static kernel.o -lgcc'
finds missing-library __divti3 ld kernel.o
says libgcc
compile kernel.cc 'struct A { virtual void f() {} };' 'extern "C" void _start() { A a; }'
finds missing-library - ld kernel.o
says -fno-rtti

while read -r symbol cause words; do
    wanting "$symbol"
    finds "$cause" "$symbol" g++ main.o </dev/null
    says "$words"
done <<'EOF'
__isoc23_invented version-mismatch glibc 2.38
_impure_ptr version-mismatch newlib
_ZSt99__invented version-mismatch libstdc++
__extendzzsf2 version-mismatch libgcc
__llvm_profile_invented missing-library -fprofile-instr-generate
_gfortran_invented missing-library libgfortran
_RINvCs1234_4demo3summEB2_ not-defined Rust
_ZN4demo3sum17h0123456789abcdefE not-defined Rust
_ZN6Widget16staticMetaObjectE not-defined moc
__start_commands not-defined called commands
_binary_logo_png_start not-defined objcopy
__invented not-defined reserved
EOF

# No advice is for a flag that is on the line.
compile -fsanitize=address main.c 'int main(int count, char **words) { return **words; }'
finds missing-library - gcc main.o
suggests 'gcc main.o -fsanitize=address'
finds missing-library - gcc main.o -fsanitize=address -nodefaultlibs -lc
lacks out 'Add -fsanitize'
clang-19 -c -fPIC -fsanitize=address main.c
finds bad-option - clang-19 -shared -fsanitize=address -Wl,-O1,-z,defs main.o
suggests 'clang-19 -shared -fsanitize=address -Wl,-O1 main.o'

compile -fPIC --coverage tally.c 'int tally(int n) { return n ? 2 : 0; }'
gcc -shared tally.o -o libtally.so
compile --coverage main.c 'int tally(int); int main(void) { return tally(0); }'
finds hidden-definition - gcc --coverage main.o libtally.so
says 'Link libtally.so again, with --coverage'

afresh
compile start.c 'extern char __ehdr_start[]; char *_start(void) { return __ehdr_start; }'
finds not-defined __ehdr_start ld -N start.o
says 'ELF header'
compiler=arm-none-eabi-gcc
compile start.c 'extern char _sidata[]; char *_start(void) { return _sidata; }'
finds not-defined _sidata $compiler -nostdlib start.o
says 'with -T'
write board.ld 'SECTIONS { .text : { *(.text) } }'
finds not-defined _sidata $compiler -nostdlib -T board.ld start.o
says 'board.ld does not'
write heap.c 'void *malloc(unsigned); void *_start(void) { return malloc(1); }'
finds not-defined end $compiler -nostartfiles --specs=nosys.specs -T board.ld heap.c
says board.ld
