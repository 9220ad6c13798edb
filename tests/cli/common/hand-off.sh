#!/bin/sh
# Called by GNU's name, a tool gives what it does not support to the next of that name on PATH.
. "${0%/*}/../lib.sh"

# libtool's wrappers would hide the name that a tool is called by.
wrappers=$(dirname "$(command -v ol-nm)")
built=$wrappers
[ ! -e "$built/.libs/ol-nm" ] || built=$built/.libs
export LD_LIBRARY_PATH="$built${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
mkdir own copy script wrapped next
for tool in nm objdump readelf size; do
    ln -s "$built/ol-$tool" own/$tool
    cp "$built/ol-$tool" copy/$tool
    ln -s "$wrappers/ol-$tool" wrapped/$tool
    printf '#!/bin/sh\nexec "%s/own/%s" "$@"\n' "$PWD" $tool >script/$tool
    # shellcheck disable=SC2016 # for the script
    printf '#!/bin/sh\nprintf "<%%s>" "$0" "$@"\nexit 7\n' >next/$tool
done
chmod +x script/* next/*
echo 'int main(void) { return 0; }' | gcc -xc -c - -o a.o

path=own:next
handed() {
    run 7 env PATH=$path "$@"
    name=${1##*/}
    shift
    equal "$(cat out err)" "$(printf '<%s>' "next/$name" "$@")"
}
# kept STATUS COMMAND...
kept() {
    kept_status=$1
    shift
    run "$kept_status" env PATH=$path "$@"
    lacks out '<next/'
}

echo '-wi a.o' >arguments
handed readelf a.o -W --debug-dump=info 'two words' ''
handed readelf @arguments
handed objdump --dwarf=decodedline a.o
handed nm --no-such-option a.o
handed size --radix=7 a.o
handed objdump -d -m no-such-machine a.o
kept 0 nm a.o
kept 0 nm --version
kept 1 "$built/ol-readelf" -wi a.o
has err '--debug-dump is not supported'

ln -s readelf own/arm-none-eabi-readelf
cp next/readelf next/arm-none-eabi-readelf
handed arm-none-eabi-readelf -wi a.o

# Inputs: another format, also in an archive, and a machine without names or a disassembler.
printf '\317\372\355\376 and the rest' >mach.o
ar qcS mach.a mach.o
cp a.o m68k.o
poke m68k.o 18 '\4\0'
cp a.o bpf.o
poke bpf.o 18 '\367\0'
handed nm a.o mach.o
# shellcheck disable=SC2046 # enough files for several threads
handed size $(yes a.o | head -n 500) mach.o
handed size mach.a
handed objdump -h mach.o
handed objdump -d bpf.o
handed readelf -r m68k.o
kept 0 objdump -h bpf.o
kept 0 nm m68k.o

# Damage, pipes and rows.
head -c 200 m68k.o >cut.o
kept 1 objdump -d cut.o
kept 1 readelf -S cut.o
kept 1 nm absent.o
# shellcheck disable=SC2002 # it must be a pipe
cat mach.o | kept 1 nm /dev/stdin
echo -wi | kept 1 readelf @/dev/stdin a.o
kept 1 readelf -wi --format=json a.o
kept 1 nm -f tsv mach.o

# No loops.
for path in own:own/.:copy:script:own:absent:next script:copy:own:next; do
    handed readelf -wi a.o
done
path=next
handed own/readelf -wi a.o
for path in own own:own/. own:copy:script script:own:copy; do
    kept 1 readelf -wi a.o
    has err '--debug-dump is not supported'
done
status=0
PATH=own:wrapped:next:$PATH readelf -wi a.o >out 2>err || status=$?
[ $status = 7 ] || has err '--debug-dump is not supported'
