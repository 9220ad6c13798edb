#!/bin/sh
# speed.sh [JOB...]: each tool beside its fastest peer, on LLVM 19's libraries. Fails where a job
# misses its goal or its output differs from GNU's.
# shellcheck disable=SC2086 # commands are lists of words
# shellcheck source=tests/bench/lib.sh
. "${0%/*}/lib.sh"

llvm=/usr/lib/llvm-19/lib
need hyperfine:hyperfine binutils:readelf elfutils:eu-nm g++:g++ llvm-19:llvm-nm-19 \
    llvm-19-dev:$llvm/libLLVMCore.a libzstd-dev:/usr/include/zstd.h zlib1g-dev:/usr/include/zlib.h \
    g++-mingw-w64-x86-64-win32:x86_64-w64-mingw32-g++

archives=$(echo $llvm/libLLVM*.a)
link="g++ targets.o -Wl,--start-group $archives -Wl,--end-group -lz -lzstd"
windows_link="x86_64-w64-mingw32-gcc windows.o -static -Wl,--whole-archive -lstdc++ -Wl,--no-whole-archive"
chosen=$*
rounds=5
status=0

is_chosen() {
    [ -z "$chosen" ] || echo " $chosen " | grep -qF " $1 "
}

row() {
    printf '%-15s %8s %5s  %-16s %8s %5s %7s %5s  %s\n' "$@"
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

# stand_in JOB GOAL TOOL ARGUMENTS: a view that GNU, LLVM and, for nm, elfutils have too.
stand_in() {
    is_chosen "$1" || return 0
    [ "$(ol-$3 $4 2>/dev/null | cksum)" = "$($3 $4 2>/dev/null | cksum)" ] ||
        fail "$1: the output differs from that of $($3 --version | head -n 1)"
    if [ "$3" = nm ]; then
        race "$1" "$2" "ol-nm $4" "nm $4" "llvm-nm-19 $4" "eu-nm -B $4"
    else
        race "$1" "$2" "ol-$3 $4" "$3 $4" "llvm-$3-19 $4"
    fi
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
echo 'int main(void) {}' | x86_64-w64-mingw32-gcc -c -x c -o windows.o -
! is_chosen explain-pe || $windows_link -o windows.exe -Wl,-Map=windows.map

echo "Shortest wall time and peak memory, on $(nproc) processors:" \
    "$(sed -n '/^model name/ { s/.*: //p; q; }' /proc/cpuinfo)"
row job ms MiB peer ms MiB factor goal ''
stand_in nm 4 nm "$archives"
stand_in nm-C 3 nm "-C $archives"
stand_in nm-D 3 nm "-D $llvm/libLLVM.so"
stand_in nm-tiny 0.8 nm targets.o
stand_in readelf-rW 10 readelf "-rW $archives"
stand_in readelf-sW 5 readelf "-sW $archives"
stand_in objdump-dr 3 objdump "-dr $llvm/libLLVMX86CodeGen.a"
race explain-tsv 3 "reloc-explain --format=tsv $archives" "readelf -rW $archives"
race explain-linked 3 "reloc-explain --summary --linked targets --map targets.map" "$link -o again"
race explain-pe 2 "reloc-explain --summary --linked windows.exe --map windows.map" "$windows_link -o again"
race link-cost 2 "link-explain --cost --linked targets --map targets.map" "$link -o again"
race link-members 8 "link-explain --members -- $link" "$link -o again"
race link-load 2 "link-explain $llvm/../bin/llvm-nm" "ldd -r $llvm/../bin/llvm-nm"
exit $status
