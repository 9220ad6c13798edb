#!/bin/sh
# -p on Windows images and objects.
. "${0%/*}/../lib.sh"

need clang-19 lld-link-19 llvm-dlltool-19 x86_64-w64-mingw32-g++ i686-w64-mingw32-gcc
cat >dll.c <<'EOF'
int by_name(char *), by_ordinal(void);
int value, *pointer = &value;
int unnamed(void) { return by_ordinal(); }
int entry(int size) { char room[300]; return by_name(room) + size; }
EOF
printf 'EXPORTS\nentry @3\nvalue @4 DATA\nunnamed @7 NONAME\nnap = KERNEL32.Sleep @8\n' >dll.def
printf 'LIBRARY other.dll\nEXPORTS\nby_name\nby_ordinal @700 NONAME\n' >other.def
printf 'WORDS KIND { "abc" }\n1 RCDATA { "x" }\n' >dll.rc

for m in x86_64 i686; do
    $m-w64-mingw32-dlltool -d other.def -l $m.a
    $m-w64-mingw32-windres dll.rc $m.rc.o
    $m-w64-mingw32-gcc -O1 -shared -Wl,--build-id dll.c dll.def $m.rc.o $m.a -o $m.dll
    like_gnu objdump -x $m.dll
    has out 'DLL Name: other.dll'
    matches out '\[   5\] \+base\[   8\] [0-9a-f]+ Forwarder RVA -- KERNEL32.Sleep$'
    has out 'len 5]: WORDS'
    like_gnu objdump -p $m.rc.o
done
echo 'struct A { ~A(); }; void g(); inline void h() { A a; g(); } void (*p)() = h;' |
    x86_64-w64-mingw32-g++ -O2 -xc++ -c - -o inline.o
like_gnu objdump -p inline.o
has out 'Handler: '

# The kinds of unwind record that compilers here do not write.
cat >unwind.s <<'EOF'
    .globl  entry
entry:  .skip 200
    .section .xdata, "dr"
far:    .byte 1, 9, 12, 0x25, 1, 0x11; .long 0x123456; .byte 2, 0x35; .long 0x123458
        .byte 3, 0x03, 4, 0x68, 3, 0, 5, 0x0a, 6, 0x1a, 7, 0x30
ends:   .byte 0x1a, 9, 4, 0, 6, 0x16, 0x20, 6, 0, 6, 4, 0x42; .rva entry; .skip 20, 7
chain:  .byte 0x21, 0, 0, 0; .rva entry, entry + 4, far
future: .byte 3, 0, 0, 0; .long 5
    .section .pdata, "dr"
first:  .rva entry, entry + 10, far, entry + 10, entry + 100, ends, entry + 100, entry + 110, ends
        .rva entry + 110, entry + 120, chain, entry + 120, entry + 130, future
        .rva entry + 130, entry + 140, first + 1
EOF
x86_64-w64-mingw32-as unwind.s -o unwind.o
lld-link-19 /entry:entry /subsystem:efi_application /Brepro /debug unwind.o /out:unwind.efi
like_gnu objdump -p unwind.efi
has out 'v2 epilog (length: 06) at pc+: 0x54 0x3a [pad]'

# GNU loses all but the first import of each DLL here.
clang-19 --target=aarch64-pc-windows-msvc -O1 -c dll.c -o arm64.o
llvm-dlltool-19 -m arm64 -d other.def -l arm64.lib
lld-link-19 /dll /noentry /def:dll.def arm64.o arm64.lib /out:arm64.dll
run 0 ol-objdump -p arm64.dll
has out by_name
has out '0000002bc  <none>'

# damage SECTION OFFSET BYTES TEXT: the fault is named, and the other tables are still shown.
damage() {
    cp x86_64.dll bad.dll
    poke bad.dll $((0x$(ol-objdump -h bad.dll | awk -v name="$1" '$2 == name { print $6 }') + $2)) "$3"
    run 1 ol-objdump -p bad.dll
    has err "bad.dll: is damaged: its $4 is not valid"
    has out 'There is a debug directory'
}
damage .idata 12 '\377\377\377\177' 'table of imports'
damage .edata 20 '\377\377\377\177' 'table of exports'
damage .reloc 4 '\1\0\0\0' 'table of base relocations'
damage .xdata 2 '\377' 'table of functions'
damage .rsrc 20 '\0\0\0\200' 'tree of resources'
