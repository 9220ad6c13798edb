#!/bin/sh
# lld-link's images have no symbols, so slots, thunks, strings and folded functions are found.
# shellcheck disable=SC2086 # command lines
. "${0%/*}/../lib.sh"
. "${0%/*}/common.sh"
. "${0%/*}/windows-common.sh"
need clang-19 lld-link-19 llvm-lib-19 llvm-readobj-19
microsoft_sources

# listed NAME: by the linker's other map, which objlens does not read.
listed() {
    printf '0x%x\n' "0x$(awk -v name="$1" '$2 ~ "^_?" name "$" { print $3; exit }' symbols.map)"
}

for pair in x86_64:x64 i686:x86 aarch64:arm64; do
    microsoft_objects ${pair%:*} ${pair#*:}
    echo 'int __stdcall __delayLoadHelper2(void *table, void *slot) { return 0; }' |
        clang-19 --target=${pair%:*}-pc-windows-msvc -xc -c - -o helper.obj
    for options in '' '/debug /opt:ref' '/delayload:host.dll helper.obj'; do
        $link $options /out:prog.exe /lldmap:prog.map /map:symbols.map
        for form in '--linked prog.exe --map prog.map' "-- $link $options /out:prog.exe"; do
            run 0 reloc-explain --format=tsv $form
            all_ok
            is err </dev/null
            for name in thunked '_*imp_+direct' tentative; do
                equal "$(cell_for S start.obj text "$name")" "$(listed "$name")"
            done
            equal "$(cell_for S start.obj text replaceable)" "$(listed near_by)"
            equal "$(cell_for S start.obj data twin_b)" "$(listed twin_b)"
            equal "$(cell_for defined_in start.obj text thunked)" host.dll
        done
    done

    # Only the import library knows an ordinal, and only the line an archive.
    microsoft_objects ${pair%:*} ${pair#*:}
    rm -f twins.lib
    mkdir -p members
    mv twins.obj members
    llvm-lib-19 /out:twins.lib members/twins.obj
    rm members/twins.obj
    line="$(echo "$link" | sed s/twins.obj/twins.lib/) /opt:noref /out:prog.exe"
    $line /lldmap:prog.map /map:symbols.map
    run 0 reloc-explain --format=tsv -- $line
    all_ok
    equal "$(cell_for S 'twins.lib' text numbered)" "$(listed numbered)"
    run 0 reloc-explain --format=tsv --linked prog.exe --map prog.map
    has err '1 of its files, such as members/twins.obj, were not found'
    lacks out twins.lib
    run 0 reloc-explain --format=tsv --linked prog.exe --map prog.map start.obj twins.lib
    is err </dev/null
    equal "$(cell_for status 'twins.lib' text numbered)" unknown
done

run 2 reloc-explain --linked prog.exe --map symbols.map
has err 'symbols.map: is from /map'
head -n 8 prog.map >cut.map
run 2 reloc-explain --linked prog.exe --map cut.map
has err 'cut.map: is cut short'
sed 's/$/\r/' prog.map >crlf.map
run 0 reloc-explain --summary --linked prog.exe --map crlf.map start.obj twins.lib
reloc-explain --summary --linked prog.exe --map prog.map start.obj twins.lib | is out

# A branch that is out of reach goes through a thunk.
# shellcheck disable=SC2016 # a section's name
printf '.globl start\nstart: cbz x0, far\n.section .text$b, "xr"\n.space 0x110000\n.section .text$c, "xr"\n.globl far\nfar: ret\n' |
    clang-19 --target=aarch64-pc-windows-msvc -xassembler -c - -o far.obj
run 0 reloc-explain --format=tsv -- lld-link-19 /entry:start /subsystem:console far.obj
equal "$(cells status certainty)" 'relaxed read-back'

# With demangled names, the map does not tell two functions apart whose bytes are the same.
echo 'int a(), b(); int dead() { return a() + 1; } int live() { return b() + 1; }
    int a() { return 1; } int b() { return 2; } extern "C" int start() { return live(); }' |
    clang-19 --target=x86_64-pc-windows-msvc -ffunction-sections -xc++ -c - -o alike.obj
line='lld-link-19 /entry:start /subsystem:console /nodefaultlib alike.obj /out:prog.exe'
$line /lldmap:prog.map
run 0 reloc-explain --format=tsv --linked prog.exe --map prog.map
has err 'has demangled names'
equal "$(cell_for status alike.obj text '\?b@@YAHXZ')" unknown
$line /lldmap:prog.map /demangle:no
run 0 reloc-explain --format=tsv --linked prog.exe --map prog.map
all_ok
equal "$(cell_for status alike.obj text '\?b@@YAHXZ')" ok
