#!/bin/sh
# MinGW's links by GNU ld and lld: every row is the image's, from the line and from the map.
# shellcheck disable=SC2086 # command lines
. "${0%/*}/../lib.sh"
. "${0%/*}/common.sh"
. "${0%/*}/windows-common.sh"
need x86_64-w64-mingw32-g++ i686-w64-mingw32-gcc clang-19 ld.lld-19 llvm-nm-19 llvm-readobj-19
mingw_sources

symbol_in() {
    printf '0x%x\n' "0x$(llvm-nm-19 "$1" | awk -v name="$2" '$3 ~ "^_?" name "$" { print $1; exit }')"
}

for triple in x86_64-w64-mingw32 i686-w64-mingw32; do
    $triple-gcc -O2 -g -c peer.c main.c util.c
    for cc in $triple-gcc "clang-19 --target=$triple -fuse-ld=lld"; do
        $cc -shared peer.o -o peer.dll -Wl,--out-implib=libpeer.dll.a
        line="$cc main.o util.o -L. -lpeer -o prog.exe"
        $line -Wl,-Map=prog.map
        run 0 reloc-explain --format=tsv -- $line
        all_ok
        is err </dev/null
        equal "$(cell_for S main.o text thunked)" "$(symbol_in prog.exe thunked)"
        equal "$(cell_for S main.o text '_*imp_+direct(@4)?')" "$(symbol_in prog.exe '_*imp_+direct(@4)?')"
        equal "$(cell_for S main.o text absent)" 0x0
        matches out '^main.o	.data	.*	_?table	.*pseudo-relocation'
        # main's entry is sorted behind helper's, though its file comes first.
        [ $triple = i686-w64-mingw32 ] || {
            [ $(($(cell_for P main.o pdata.startup '.*'))) -gt $(($(cell_for P util.o pdata '.*'))) ] || fail unsorted
            equal "$(cells certainty status | grep ' ok$' | sort -u)" 'derived ok'
        }
        cells object section offset P bytes | grep '^[a-z]*\.o ' | sort >by-line

        # The same from the map, though lld's does not say where its members are.
        run 0 reloc-explain --format=tsv --linked prog.exe --map prog.map
        cells object section offset P bytes | grep '^[a-z]*\.o ' | sort | is by-line
        case $cc in
        clang*) matches err 'prog.map: [0-9]+ of its files, such as .* are not checked' ;;
        *) is err </dev/null ;;
        esac

        # Nor does it take the image's symbols.
        $line -s -Wl,-Map=prog.map
        run 0 reloc-explain --format=tsv --object='main.o' --object=util.o --linked prog.exe --map prog.map
        all_ok
        matches out '^main.o	.data	.*	_?table	.*pseudo-relocation'

        run 0 reloc-explain --format=tsv -- $cc main.o util.o peer.dll -Wl,--wrap=helper \
            -xc - -o prog.exe <<'END'
int __real_helper(int);
int __wrap_helper(int n) { return __real_helper(n); }
END
        all_ok
    done
done

cc=x86_64-w64-mingw32-gcc
$cc -O2 -c peer.c main.c util.c

# A DLL's base follows from its path, and its import library is not written.
mkdir sub
for path in peer.dll sub/../sub/peer.dll; do
    $cc -shared peer.o -o $path
    run 0 reloc-explain --format=tsv -- $cc -shared peer.o -o $path -Wl,--out-implib=new.a
    equal "$(cell_for P peer.o pdata '.*' | cut -c 1-7)" "$(symbol_in $path thunked | cut -c 1-7)"
    is err </dev/null
done
[ ! -e new.a ] || fail "the import library was written"
run 0 reloc-explain --summary -- $cc -shared peer.o -o "$PWD/peer.dll"
has err "your own link has other addresses"

# The driver's own name for the output counts.
run 0 reloc-explain -l --object=peer.o -- $cc -shared peer.o
has out 'The link of a.exe.'
$cc -shared peer.o -o plain
run 0 reloc-explain --format=tsv -- $cc -shared peer.o -o plain
equal "$(cell_for P peer.o pdata '.*' | cut -c 1-7)" "$(symbol_in plain.exe thunked | cut -c 1-7)"

# dlltool's slots for delay loading are in no import directory.
printf 'LIBRARY late.dll\nEXPORTS\nlate\n' >late.def
x86_64-w64-mingw32-dlltool -d late.def -y liblate.a
echo 'int late(void); int main(void) { return late(); }' | $cc -xc -c - -o late.o
run 0 reloc-explain --format=tsv -- $cc late.o liblate.a
all_ok

# The long view follows a call into its DLL.
$cc -shared peer.o -o peer.dll -Wl,--out-implib=libpeer.dll.a
$cc main.o util.o -L. -lpeer -o prog.exe -Wl,-Map=prog.map
run 0 reloc-explain -l --symbol=thunked --linked prog.exe --map prog.map
has out "jumps through the import slot at $(symbol_in prog.exe __imp_thunked)"
has out 'the address of thunked in peer.dll'

# Without a map.
run 0 reloc-explain --format=tsv --section='.text*' --section=.data --linked prog.exe main.o util.o
all_ok

# A copy of an inline function that loses takes its unwind record with it, but leaves its jump table.
for name in one two; do
    cat >$name.cc <<END
int use(int);
__attribute__((noinline)) inline int pick(int n)
{
    switch (n) { case 0: return use(3); case 1: return use(9) + 1; case 2: return 5; case 3: return use(1) * 3; case 4: return 8; }
    return 0;
}
int $name(int n) { return pick(n); }
END
done
echo 'int one(int), two(int); int use(int n) { return n; } int main() { return one(1) + two(2); }' >both.cc
x86_64-w64-mingw32-g++ -c one.cc two.cc both.cc
run 0 reloc-explain --format=tsv -- x86_64-w64-mingw32-g++ one.o two.o both.o
all_ok
equal "$(cell_for S two.o '^.text$' _Z4picki)" "$(cell_for S one.o '^.text$' _Z4picki)"
equal "$(cell_for status two.o 'pdata.*pick' '.*')" discarded

# What LTO compiles is checked too.
for lto in "$cc -flto" 'clang-19 --target=x86_64-w64-mingw32 -fuse-ld=lld -flto' \
    'clang-19 --target=x86_64-w64-mingw32 -fuse-ld=lld -flto=thin'; do
    $lto -O1 -c both.cc -o lto.o
    files=$(find . | sort)
    run 0 reloc-explain --format=tsv -- $lto lto.o one.o two.o
    all_ok
    equal "$(cell_for status 'lto|ltrans' text _Z3twoi)" ok
    equal "$(find . | sort)" "$files"
done

# A link that fails.
run 1 reloc-explain --format=tsv -- $cc main.o -L. -lpeer
equal "$(cell_for status main.o text helper)" undefined
