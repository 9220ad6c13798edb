#!/bin/sh
# speed.sh [JOB...]: each tool beside its fastest peer, on LLVM 19's libraries. Fails where a job
# misses its goal or its output differs from GNU's.
# shellcheck disable=SC2086 # commands are lists of words
# shellcheck source=tests/bench/lib.sh
. "${0%/*}/lib.sh"

llvm=/usr/lib/llvm-19/lib
aarch64_library=/usr/aarch64-linux-gnu/lib/libstdc++.so.6
need hyperfine:hyperfine binutils:readelf elfutils:eu-nm g++:g++ llvm-19:llvm-nm-19 \
    llvm-19-dev:$llvm/libLLVMCore.a libzstd-dev:/usr/include/zstd.h zlib1g-dev:/usr/include/zlib.h \
    g++-mingw-w64-x86-64-win32:x86_64-w64-mingw32-g++ lld-19:$llvm/../bin/ld.lld \
    libstdc++6-arm64-cross:$aarch64_library locales:/usr/share/i18n/locales/en_US

archives=$(echo $llvm/libLLVM*.a)
link="g++ targets.o -Wl,--start-group $archives -Wl,--end-group -lz -lzstd"
lld_link="$link -B$llvm/../bin -fuse-ld=lld"
broken_link=$(echo "$link" | sed "s| $llvm/libLLVMSupport[^ ]*||g")
windows_link="x86_64-w64-mingw32-gcc windows.o -static -Wl,--whole-archive -lstdc++ -Wl,--no-whole-archive"
chosen=$*
rounds=5
status=0

is_chosen() {
    [ -z "$chosen" ] || echo " $chosen " | grep -qF " $1 "
}

row() {
    printf '%-18s %8s %5s  %-16s %8s %5s %7s %5s  %s\n' "$@"
}

# race JOB GOAL COMMAND PEER...
race() {
    job=$1 goal=$2 ours=$3
    shift 3
    is_chosen "$job" || return 0
    peer=$(for each; do echo "$(timed 2 $each) $each"; done | sort -n | sed -n '1s/^[0-9. ]*//p')
    our_peak=$(peak_mib $ours)
    peer_peak=$(peak_mib $peer)
    repeats=1
    holds "$(timed 1 $peer | cut -d" " -f1) > 100" || repeats=10
    # In turn, so that a busy moment hits both.
    for _ in $(seq $rounds); do
        timed "$repeats" $ours >&3
        timed "$repeats" $peer >&4
    done 3>our-times 4>peer-times
    our_time=$(sort -n our-times | sed -n '1s/ .*//p')
    peer_time=$(sort -n peer-times | sed -n '1s/ .*//p')
    verdict=ok
    holds "$peer_time >= $goal * $our_time" || verdict=short status=1
    row "$job" "$our_time" "$our_peak" "${peer%% *}" "$peer_time" "$peer_peak" \
        "$(awk "BEGIN { printf \"%.1fx\", $peer_time / $our_time }")" "${goal}x" $verdict
}

# stand_in JOB GOAL TOOL ARGUMENTS [LLVM-ARGUMENTS]: a view that GNU, LLVM and maybe elfutils have.
stand_in() {
    is_chosen "$1" || return 0
    [ "$(ol-$3 $4 2>/dev/null | cksum)" = "$($3 $4 2>/dev/null | cksum)" ] ||
        fail "$1: the output differs from that of $($3 --version | head -n 1)"
    case $3 in
    nm | size) race "$1" "$2" "ol-$3 $4" "$3 $4" "llvm-$3-19 $4" "eu-$3 -B $4" ;;
    *) race "$1" "$2" "ol-$3 $4" "$3 $4" "llvm-$3-19 ${5:-$4}" ;;
    esac
}

g++ -c -x c++ -o targets.o - <<'END'
extern "C" {
void LLVMInitializeAArch64Target();
void LLVMInitializeX86Target();
}

int main()
{
    LLVMInitializeAArch64Target();
    LLVMInitializeX86Target();
}
END
{ ! is_chosen explain-linked && ! is_chosen link-cost; } || $link -o targets -Wl,-Map=targets.map
! is_chosen explain-linked-lld || $lld_link -o by-lld -Wl,-Map=by-lld.map
localedef -i en_US -f UTF-8 ./en_US.UTF-8
echo 'int main(void) {}' | x86_64-w64-mingw32-gcc -c -x c -o windows.o -
! is_chosen explain-pe || $windows_link -o windows.exe -Wl,-Map=windows.map

echo "Shortest wall time and peak memory, on $(nproc) processors:" \
    "$(sed -n '/^model name/ { s/.*: //p; q; }' /proc/cpuinfo)"
row job ms MiB peer ms MiB factor goal ''
stand_in nm 4 nm "$archives"
stand_in nm-C 3 nm "-C $archives"
stand_in nm-D 3 nm "-D $llvm/libLLVM.so"
stand_in nm-tiny 0.8 nm targets.o
export LOCPATH="$scratch" LC_ALL=en_US.UTF-8
stand_in nm-locale 2.5 nm "$archives"
stand_in nm-D-locale 2 nm "-D $llvm/libLLVM.so"
LC_ALL=C
stand_in size 2 size "$archives"
stand_in readelf-rW 12 readelf "-rW $archives"
stand_in readelf-sW 7 readelf "-sW $archives"
stand_in objdump-dr 6 objdump "-dr $llvm/libLLVMX86CodeGen.a"
stand_in objdump-aarch64 4 objdump "-d $aarch64_library"
stand_in objdump-function 3 objdump "--disassemble=LLVMContextCreate $llvm/libLLVM.so" \
    "--disassemble-symbols=LLVMContextCreate $llvm/libLLVM.so"
race explain-tsv 4 "reloc-explain --format=tsv $archives" "readelf -rW $archives"
race explain-linked 3 "reloc-explain --summary --linked targets --map targets.map" "$link -o again"
race explain-linked-lld 2 "reloc-explain --summary --linked by-lld --map by-lld.map" "$lld_link -o again"
race explain-load 1 "reloc-explain --summary $llvm/libLLVM.so" "ldd -r $llvm/libLLVM.so"
race explain-pe 2 "reloc-explain --summary --linked windows.exe --map windows.map" "$windows_link -o again"
race link-cost 2 "link-explain --cost --linked targets --map targets.map" "$link -o again"
race link-members 8 "link-explain --members -- $link" "$link -o again"
race link-load 2 "link-explain $llvm/../bin/llvm-nm" "ldd -r $llvm/../bin/llvm-nm"
race link-healthy 0.9 "link-explain -- $link" "$link -o again"
may_fail=yes
race link-broken 0.45 "link-explain -- $broken_link" "$broken_link -o again"
exit $status
