#!/bin/sh
# --layout, --cost and --why on PE links.
# shellcheck disable=SC2086 # command lines
. "${0%/*}/../lib.sh"
. "${0%/*}/../reloc/common.sh"
need x86_64-w64-mingw32-gcc clang-19 lld-link-19 llvm-readobj-19

cat >start.c <<'END'
int big[1000] = {1};
__declspec(dllexport) char zeros[100000];
__declspec(noinline) int leaf(int n) { return big[n]; }
__declspec(noinline) int middle(int n) { return leaf(n) + 1; }
int unused(int n) { return middle(n) + 2; }
__declspec(dllexport) int offered(void) { return 5; }
int main(int n, char **words) { return USED; }
END

# total IMAGE SECTION
total() {
    echo $(($(llvm-readobj-19 --sections "$1" | awk -v name="$2" '$1 == "Name:" { is = $2 == name } is && $1 == "VirtualSize:" { print $2 }')))
}

link='lld-link-19 /entry:main /subsystem:console /nodefaultlib /noimplib start.obj /out:prog.exe'
compile='clang-19 --target=i686-pc-windows-msvc -O1 -ffunction-sections -fdata-sections -c start.c -o start.obj'
$compile -DUSED=0
$link
without=$(($(total prog.exe .text)))
$compile '-DUSED=middle(n)'
$link /lldmap:prog.map
for form in "-- $link" '--linked prog.exe --map prog.map'; do
    run 0 link-explain --cost --format=tsv $form
    equal "$(cells symbol kept_by | grep '^_big')" '_big _leaf'
    equal "$(cells symbol retained | grep '^_middle')" \
        "_middle $(cells symbol size | awk '/^_(middle|leaf|big) / { n += $2 } END { print n }')"
    lacks out _unused
    equal "$(cells output_section size | awk '$1 == ".text" { n += $2 } END { print n }')" "$(total prog.exe .text)"
    [ "$(total prog.exe .text)" -gt $without ] || fail "nothing was kept"
    run 0 link-explain --cost --all $form
    matches out '_offered, exported'
    matches out ' 99,[0-9]{3} of zeros'
    matches out '_main, the entry point'
    run 0 link-explain --why=big $form
    has out _leaf
    run 0 link-explain --layout $form
    matches out '0x40[0-9a-f]{4} +_middle'
    run 0 link-explain --layout --format=svg $form
    has out '</svg>'
done

# Unwind tables keep nothing, whatever GNU ld does with them.
x86_64-w64-mingw32-gcc -O1 -ffunction-sections -fdata-sections '-DUSED=leaf(n)' -c start.c
for cc in x86_64-w64-mingw32-gcc 'clang-19 --target=x86_64-w64-mingw32 -fuse-ld=lld'; do
    $cc start.o -o prog.exe -Wl,-Map=prog.map
    for form in "-- $cc start.o -o prog.exe" '--linked prog.exe --map prog.map'; do
        run 0 link-explain --cost --format=tsv $form
        equal "$(cells symbol kept_by | grep -E '^(big|middle) ' | sort | xargs)" 'big leaf middle unused'
        equal "$(cells output_section size | awk '$1 == ".text" { n += $2 } END { print n }')" "$(total prog.exe .text)"
        has out gccmain
        run 0 link-explain --why=big $form
        has out leaf
    done
done
