# shellcheck shell=sh
# For the tests of PE links.

# A program that imports in each way, and the DLL for it.
mingw_sources() {
    cat >peer.c <<'END'
__declspec(dllexport) int table[4] = {1};
__declspec(dllexport) int thunked(int n) { return n + table[0]; }
__declspec(dllexport) int __stdcall direct(int n) { return n; }
END
    cat >main.c <<'END'
#include <stdio.h>
extern int table[], counter, thunked(int), helper(int), absent(void) __attribute__((weak));
__declspec(dllimport) int __stdcall direct(int);
int *imported = &table[2], *own = &counter;
__thread int depth;
int main(int argc, char **argv)
{
    printf("%s %d\n", argv[depth++], thunked(argc) + direct(table[1]));
    return absent ? absent() : helper(argc);
}
END
    cat >util.c <<'END'
int counter = 3, tentative __attribute__((common));
__attribute__((weak)) int fallback(int n) { return n + 7; }
int helper(int n) { return fallback(n) + counter + tentative; }
END
}

# The same in Microsoft's ABI, with equal functions, strings that end alike, and a common symbol.
microsoft_sources() {
    cat >start.c <<'END'
__declspec(dllimport) int direct(int), table[8], near_by(void);
extern int counter, thunked(int), numbered(int), twin_a(int), twin_b(int), replaceable(void);
const char *names[] = {"relocation", "location"};
int tentative __attribute__((common)), *own = &counter, (*hooks[])(int) = {twin_a, twin_b};
#pragma comment(linker, "/alternatename:" UNDERSCORE "replaceable=" UNDERSCORE "near_by")
int start(int n)
{
    return direct(table[n]) + thunked(*own) + hooks[n](*names[n]) + tentative + replaceable() + near_by();
}
END
    cat >twins.c <<'END'
int counter = 3, thunked(int), numbered(int);
int unused(int n) { return thunked(n) + 2; }
int twin_a(int n) { return thunked(n + counter) + 1; }
int twin_b(int n) { return thunked(n + counter) + 1; }
int near_by(void) { return 4; }
int by_number(int n) { return numbered(n) + 1; }
END
    printf 'LIBRARY host.dll\nEXPORTS\ndirect\nthunked\ntable\nnumbered @7 NONAME\n' >host.def
}

# microsoft_objects CPU MACHINE: compiles those, and sets `link` to the start of their link line.
# shellcheck disable=SC2034 # for the test
microsoft_objects() {
    underscore=
    [ "$1" != i686 ] || underscore=_
    for name in start twins; do
        clang-19 --target="$1-pc-windows-msvc" -O1 -ffunction-sections -fdata-sections \
            -DUNDERSCORE="\"$underscore\"" -c $name.c -o $name.obj
    done
    lld-link-19 /lib /def:host.def "/machine:$2" /out:host.lib
    link='lld-link-19 /entry:start /subsystem:console /nodefaultlib /ignore:4217 start.obj twins.obj host.lib'
}

# all_ok: every row in `out` is ok or discarded.
all_ok() {
    cells status object section symbol note | grep -vE '^(ok|discarded) ' >bad || true
    [ ! -s bad ] || fail "$(head -n 5 bad)"
    matches out '	ok	'
}

# cell_for KEY OBJECT SECTION SYMBOL: of the first such row in `out`. The last three are patterns.
cell_for() {
    cells "$1" object section symbol | awk -v o="$2" -v s="$3" -v y="$4" \
        '$2 ~ o && $3 ~ s && $4 ~ "^_?" y "$" { print $1; exit }' | grep . || fail "no row for $4"
}

# pe_offset IMAGE ADDRESS
pe_offset() {
    llvm-readobj-19 --file-headers --sections "$1" | awk '
        $1 == "ImageBase:" { base = $2 } $1 == "VirtualAddress:" { rva = $2 } $1 == "RawDataSize:" { size = $2 }
        $1 == "PointerToRawData:" { print base, rva, size, $2 }' | while read -r base rva size offset; do
        [ $(($2 < base + rva || $2 >= base + rva + size)) = 1 ] || echo $(($2 - base - rva + offset))
    done
}

# number_at FILE OFFSET SIZE
number_at() {
    echo $(($(od -An -tu"$3" -j "$2" -N "$3" "$1")))
}

# base_relocation_of IMAGE ADDRESS: the offset in the file of its entry.
base_relocation_of() {
    # shellcheck disable=SC2046 # three numbers
    set -- "$1" "$2" $(llvm-readobj-19 --file-headers "$1" | awk '$1 ~ /^(ImageBase|BaseRelocationTable(RVA|Size)):/ { print $2 }')
    block=$(pe_offset "$1" $(($3 + $4)))
    while [ "$(number_at "$1" "$block" 4)" != $((($2 - $3) & ~4095)) ]; do
        block=$((block + $(number_at "$1" $((block + 4)) 4)))
    done
    entry=$((block + 8))
    while [ $(($(number_at "$1" $entry 2) & 4095)) != $(($2 & 4095)) ]; do entry=$((entry + 2)); done
    echo $entry
}
