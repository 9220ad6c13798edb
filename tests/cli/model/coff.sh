#!/bin/sh
# A model link of COFF objects writes what lld-link and GNU ld do.
. "${0%/*}/../lib.sh"
. "${0%/*}/lib.sh"
need llvm-mc-19 lld-link-19 llvm-dlltool-19 objdump x86_64-w64-mingw32-gcc

# like_lld_link MACHINE: the code on the standard input, against `callee` and `item`.
like_lld_link() {
    {
        printf '.globl start, _start\nstart: _start:\n'
        cat
        printf '.data\n.rva callee + 3\n.secrel32 item + 5\n.secidx callee\n'
    } | assemble "$1-pc-windows-msvc" user.obj
    assemble "$1-pc-windows-msvc" items.obj <<'EOF'
.globl callee, item
.space 0x1234
callee: ret
.data
.p2align 4
.space 0x2fd0
item: .space 0x100
EOF
    lld-link-19 /entry:start /subsystem:console /safeseh:no /base:0x12340000 /out:a.exe \
        user.obj items.obj
    like_linker a.exe --base=0x12340000 user.obj items.obj
}

like_lld_link x86_64 <<'EOF'
call callee
leaq item - 9(%rip), %rcx
movl $1, item + 8(%rip)
movabsq $item - 24, %rax
.long item + 1
EOF
like_lld_link i686 <<'EOF'
call callee
movl item - 9, %eax
EOF
# The addend takes these into the next page.
like_lld_link aarch64 <<'EOF'
bl callee
b.eq callee
tbz x1, #2, callee
adr x3, item - 7
adrp x0, item + 0x40
add x0, x0, :lo12:item + 0x40
ldrb w1, [x0, :lo12:item + 0x41]
ldrh w1, [x0, :lo12:item + 0x42]
ldr w1, [x0, :lo12:item + 0x44]
ldr d1, [x0, :lo12:item + 0x48]
str q1, [x0, :lo12:item + 0x50]
add x0, x0, :secrel_hi12:item
add x0, x0, :secrel_lo12:item
ldr x1, [x0, :secrel_lo12:item]
.long item - .
.long item + 2
.quad item - 16
EOF

# Grouped sections, COMDAT, weak externals and commons.
assemble x86_64-w64-mingw32 first.obj <<'EOF'
.section .text$z, "xr"
.globl start
start: call early
call once
call replaced
call defaulted
movl %eax, shared(%rip)
.text
.weak replaced, defaulted
replaced: ret
defaulted: ret
.section .text$once, "xr", discard, once
.globl once
once: jmp start
.comm shared, 4
EOF
assemble x86_64-w64-mingw32 second.obj <<'EOF'
.section .text.startup, "xr"
jmp start
.section .text$a, "xr"
.globl early, replaced
early: nop
replaced: jmp once
.section .text$once, "xr", discard, once
.globl once
once: jmp early
.comm shared, 64
EOF
lld-link-19 /entry:start /subsystem:console /opt:noref /out:b.exe first.obj second.obj
like_linker b.exe --symbol=start --symbol='[eord]*' first.obj second.obj
explain 0 first.obj second.obj
rows_are section symbol output_section defined_in status <<'EOF'
.text$z early .text second.obj ok
.text$z once .text first.obj ok
.text$z replaced .text second.obj ok
.text$z defaulted .text first.obj ok
.text$z shared .text second.obj ok
.text$once start .text first.obj ok
.text.startup start .text first.obj ok
.text$a once .text first.obj ok
.text$once early - second.obj discarded
EOF

# GCC calls an undefined weak function at 0, which is out of reach, and GNU ld lets that pass.
# Its large code model has a type of GNU's own.
x86_64-w64-mingw32-gcc -c -x assembler - -o gnu.o <<'EOF'
.weak missing
call missing
.section .rdata, "dr"
.quad .text - . + 5
EOF
x86_64-w64-mingw32-gcc -nostdlib gnu.o -o gnu.exe
like_linker gnu.exe gnu.o
has out R_X86_64_PC64

# GNU as has types of its own for narrow fields too.
for machine in --64:R_X86_64 --32:R_386; do
    printf '.data\n.word v + 1\n.byte v\n.byte v - .\n.word v - .\n' | x86_64-w64-mingw32-as ${machine%:*} -o narrow.o
    explain 0 --defsym=v=0x40 --section-start=.data=0x10 --base=0 narrow.o
    equal "$(columns type value | sed "s/${machine#*:}//" | xargs)" '_16 0x41 _8 0x40 _PC8 0x2d _PC16 0x2c'
    listed=$(x86_64-w64-mingw32-objdump -r narrow.o | grep '^0')
    equal "$(ol-objdump -r narrow.o | grep '^0')" "$listed"
done

# Import libraries, in the short form and in GNU's.
assemble x86_64-w64-mingw32 caller.obj <<'EOF'
call Sleep
call *__imp_Sleep(%rip)
EOF
printf 'LIBRARY kernel32.dll\nEXPORTS\nSleep\n' >kernel32.def
llvm-dlltool-19 -m i386:x86-64 -d kernel32.def -l short.lib
x86_64-w64-mingw32-dlltool -d kernel32.def -l long.a
for library in short.lib long.a; do
    explain 0 caller.obj $library
    equal "$(columns status | sort -u)" ok
done
