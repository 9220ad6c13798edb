#!/bin/sh
# Running a link line leaves nothing behind, however it ends.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need clang clang-19 ld.lld ld.lld-19

mkdir work tmp
TMPDIR=$PWD/tmp
export TMPDIR
write work/main.c '#include <stdio.h>' \
    '__attribute__((constructor)) static void mark(void) { fopen("ran", "w"); }' \
    'int main(void) { return 0; }'
write work/prog precious

leaves_nothing() {
    for kernel in env probe-without-landlock; do
        ended=0
        (cd work && $kernel link-explain -- "$@") >out 2>err || ended=$?
        [ $ended = "${status_wanted:-0}" ] || fail "$*: $(cat out err)"
    done
    equal "$(cd work && echo *)" 'main.c prog'
    echo precious | is work/prog
    equal "$(ls -A tmp)" ''
}

leaves_nothing gcc main.c
leaves_nothing gcc main.c -x c-header main.c
leaves_nothing gcc main.c -oprog -save-temps=cwd -MD -MF deps -g -gsplit-dwarf --coverage
leaves_nothing gcc main.c -pipe -Wp,-MMD,deps -Wa,-al=listing -fdump-tree-original=tree
leaves_nothing gcc main.c -flto -Wl,-Map,map,--dependency-file=deps -Xlinker -o -Xlinker prog
leaves_nothing gcc main.c -flto -fopt-info-all=report -fdump-ada-spec -fstack-usage
leaves_nothing gcc main.c -Wl,--Ma=map,--output=prog
leaves_nothing clang main.c -o prog -MJ entry -ftime-trace -fstack-usage -save-temps
leaves_nothing clang main.c -flto=thin -fuse-ld=lld \
    -Wl,--save-temps,--thinlto-cache-dir=cache,--why-extract=why,--reproduce=all.tar
leaves_nothing gcc main.c -flto -Wa,-adhln=prog -Wa,--MD,deps -Wa,--MD=prog
leaves_nothing clang-19 main.c --serialize-diagnostics prog -flto -fuse-ld=lld \
    -foptimization-record-file=prog -Wl,--time-trace=prog,-plugin-opt=stats-file=prog
status_wanted=2
for option in --thinlto-index-only --lto-emit-asm -plugin-opt=emit-llvm; do
    leaves_nothing clang-19 main.c -flto=thin -fuse-ld=lld -Wl,$option
done

# Two sources of one name stay two objects.
mkdir a b
write a/part.c 'int other(void); int main(void) { return other(); }'
write b/part.c 'int other(void) { return 0; }'
quiet gcc a/part.c b/part.c

status=0
link-explain --trace -- gcc work/main.c >/dev/full 2>err || status=$?
equal "$status" 2
equal "$(ls -A tmp)" ''

# A linker that never ends, with a child of its own.
mkfifo started
write ld '#!/bin/sh' 'sleep 600 &' 'echo $! >&3' wait
chmod +x ld
link-explain -- ./ld main.o 3>started &
tool=$!
read -r sleeper <started
kill $tool
status=0
wait $tool || status=$?
equal "$status" 143
equal "$(ls -A tmp)" ''
! kill -0 "$sleeper" 2>/dev/null || fail "the linker's child is still running"
