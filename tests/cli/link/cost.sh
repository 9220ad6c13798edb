#!/bin/sh
# --cost: what a thing retains is what the linker frees without it.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/../reloc/common.sh"
. "${0%/*}/../lib.sh"

# cost SYMBOL KEY...
cost() {
    cost_symbol=$1
    shift
    cells symbol "$@" | sed -n "s/^$cost_symbol //p"
}

# Alignment is 1 throughout, and no table grows, so the sums are exact.
cat >parts.s <<'END'
.macro part name, size, uses:vararg
.section .rodata.\name, "a"
.globl \name
.type \name, %object
\name: .fill \size
.irp used, \uses
.ifnb \used
.4byte \used
.endif
.endr
.size \name, . - \name
.endm
part idle, 1
part left, 100, ring, both
part ring, 200, left, deep
part deep, 400, common
part right, 800, both
part both, 1600
part early, 3200
part dead, 6400, deep
.comm common, 64, 1
.section .init_array, "aw"
.dc.a early
END
taken() {
    size -A "$1" | awk '/^\.(text|rodata|bss|sbss|tbss)/ { sum += $2 } END { print sum }'
}
for triple in $machines; do
    need "$triple-gcc"
    "$triple-gcc" -c parts.s
    for linker in bfd lld; do
        use_linker "$triple" $linker || continue
        echo "$linker for $triple"
        for first in idle left; do
            printf '.section .rodata.start, "a"\n.globl _start\n_start: .4byte idle, %s, right\n' $first >start.s
            "$triple-gcc" -c start.s
            set -- "$triple-gcc" -B$linker -nostdlib -static -Wl,--gc-sections start.o parts.o -o $first
            "$@" -Wl,-Map=prog.map 2>/dev/null
        done
        run 0 link-explain --cost --format=tsv -- "$@"
        equal "$(cost left retained)" $(($(taken left) - $(taken idle)))
        equal "$(cost left size retained kept_by)" '108 784 _start'
        equal "$(cost common section size kept_by)" 'COMMON 64 deep'
        equal "$(cost both kept_by; cost early kept_by; cost dead size)" "$(printf '_start\n-')"
        mv out from-line
        run 0 link-explain --cost --format=tsv --linked left --map prog.map
        is out <from-line
    done
done

# An object that has changed since would give wrong numbers.
sed -i 's/part idle, 1/part idle, 2/' parts.s
"$triple-gcc" -c parts.s
run 2 link-explain --cost --linked left --map prog.map
has err 'parts.o: is not the file that left was linked from'
is out </dev/null

need arm-none-eabi-gcc
write_firmware
arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -Os -g -ffunction-sections -fdata-sections -c start.c app.c
for linker in bfd lld; do
    use_linker arm-none-eabi $linker || continue
    set -- --gc-sections start.o app.o -T board.ld -o prog
    $linker/ld --defsym=ROOM=8K "$@" -Map=prog.map
    flash=$(size prog | awk 'NR == 2 { printf "%d,%03d", ($1 + $2) / 1000, ($1 + $2) % 1000 }')
    run 0 link-explain --cost -- $linker/ld --defsym=ROOM=8K "$@"
    matches out "^FLASH $flash of 8,192 bytes"
    matches out '^RAM +272 of 20,480 bytes'
    matches out '^ +2,0[0-9]{2} +2,0[0-9]{2} +0 +sine, called from main at app.c:13$'
    matches out '^ +16 +16 +16 +gain, used by '
    # The line is that of the load, not that of the word among the code.
    matches out ' line, used by main at app.c:12$'
    run 0 link-explain --cost --format=tsv -- $linker/ld --defsym=ROOM=8K "$@"
    equal "$(cost gain region; cost wave region kept_by; cost tick kept_by; cost vectors kept_by)" \
        "$(printf 'RAM\nFLASH sine\nvectors\n-')"
    # No map says KEEP.
    run 0 link-explain --cost --format=tsv --linked prog --map prog.map
    equal "$(cost vectors kept_by)" -

    run 1 link-explain --cost -- $linker/ld --defsym=ROOM=1K "$@"
    matches out "^FLASH $flash of 1,024 bytes, which is 1,[0-9]{3} too many"
    has out 'sine, called from main at app.c:13'
    has out 'error: overflow'
done

# A function keeps what its unwind record needs, and a marker its sections.
need g++
cat >throw.cc <<'END'
struct Guard { ~Guard(); };
void risk();
extern "C" {
__attribute__((section("plugins"), used)) static const int plugin = 1;
extern const int __start_plugins[];
int walk() { return *__start_plugins; }
void guarded() { Guard guard; risk(); }
void _start() { guarded(); walk(); }
int __gxx_personality_v0() { return 0; }
void _Unwind_Resume() {}
}
END
echo 'struct Guard { ~Guard(); }; Guard::~Guard() {} void risk() {}' >guard.cc
g++ -fno-pic -ffunction-sections -c throw.cc guard.cc
use_linker x86_64-linux-gnu lld
run 0 link-explain --cost --format=tsv -- lld/ld --gc-sections -z nostart-stop-gc throw.o guard.o
equal "$(cost __gxx_personality_v0 kept_by; cost _ZL6plugin kept_by)" "$(printf 'guarded\nwalk')"
run 0 link-explain --cost --format=tsv -- ld --gc-sections throw.o guard.o
equal "$(cost _ZL6plugin kept_by)" -

run 2 link-explain --cost --linked prog
has err 'go together'
