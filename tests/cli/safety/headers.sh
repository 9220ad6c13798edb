#!/bin/sh
# Headers that are missing, repeated or left open are taken as the loader and the linkers take them.
. "${0%/*}/common.sh"

need jq llvm-objcopy-19
echo 'int value = 7; int get(void) { return value; }' >library.c
echo 'OLD { value; }; NEW { get; } OLD;' >versions
echo 'extern int value; int get(void); int main(void) { return get() - value; }' >main.c
gcc -shared -fPIC library.c -Wl,--version-script=versions -o libvalue.so
gcc main.c -L. -lvalue -Wl,-rpath,"$PWD" -o program

# Each row from the type to the status, without the name of the section that holds its place.
bindings() {
    run 0 reloc-explain --format=json program
    jq -r '[.type, .symbol, .S, .P, .value, .status, .defined_in] | @tsv' out
}

bindings >wanted
has wanted libvalue.so

# With no section headers, and with a table of them that holds only its empty first entry.
cp libvalue.so whole.so
cp program whole
for file in program libvalue.so; do
    llvm-objcopy-19 --strip-sections $file
done
./program
bindings | is wanted
cp whole program
cp whole.so libvalue.so
for file in program libvalue.so; do
    put $file 60 4 1
done
./program
bindings | is wanted

# Of two run paths, the loader heeds the second. DT_DEBUG, which is later, becomes an empty one.
cp whole program
entry=$(readelf -d program | awk '/^ 0x/ { if (/DEBUG/) print n; n++ }')
put program $(($(get program $(($(header_of program .dynamic) + SH_OFFSET)) 8) + 16 * entry)) 8 29
mkdir elsewhere
cd elsewhere
run 127 ../program
run 1 reloc-explain ../program
has err 'needs libvalue.so, which the loader would not find'
cd ..

# A separate debug file has its program's segments, but nothing in them.
objcopy --only-keep-debug whole whole.debug
run 0 ol-readelf -d whole.debug
has out 'There is no dynamic section'

# A Windows import record may leave its machine open.
printf '\0\0\377\377\0\0\0\0\0\0\0\0\10\0\0\0\0\0\4\0f\0a.dll\0' >open.obj
run 0 reloc-explain --summary open.obj
is out </dev/null
