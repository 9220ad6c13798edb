#!/bin/sh
# --pid and --core: the rows of a process that is told, line by line, what to do to itself.
# shellcheck disable=SC2016,SC2086 # $ORIGIN; lists of flags
. "${0%/*}/../lib.sh"
. "${0%/*}/common.sh"
need gcc gcore

cat >prog.c <<'END'
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
int first(void), second(void), decoy(void);
int (*cursor)(void) = first;
extern int (*const fixed)(void);
static int intruder(void) { return 0; }
static void *go_on(void *unused) { return puts("ready"), fflush(stdout), getchar(), getchar(), unused; }
int main(void)
{
    char word[64], *place;
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    printf("%p\n", intruder);
    while (puts("ready"), fflush(stdout), scanf("%63s", word) == 1) {
        if (!strcmp(word, "call"))
            first(), second(), cursor = intruder;
        else if (!strcmp(word, "open"))
            dlopen("./global.so", RTLD_NOW | RTLD_GLOBAL), dlopen("./plugin.so", RTLD_NOW);
        else if (!strcmp(word, "retire") && !pthread_create(&(pthread_t){0}, 0, go_on, 0))
            pthread_exit(0);
        else if (sscanf(word, "%p", &place) == 1 && !mprotect(place - (size_t)place % 4096, 4096, 3))
            *(void **)place = intruder;
    }
    return !fixed;
}
END
echo 'int decoy(void), (*const fixed)(void) = decoy;' | gcc -fPIC -xc -c - -o fixed.o
# library NAME SOURCE [FLAG...]
library() {
    name=$1 source=$2
    shift 2
    echo "$source" | gcc -shared -fPIC -xc - -Wl,--build-id "$@" -o "$name.new"
    mv "$name.new" "$name"
}
mkdir lib
own='int g, *p = &g; int first(void) { return *p; } int second(void) { return 2; } int decoy(void) { return 3; }'
library lib/libown.so "$own"
library before.so 'int second(void) { return 4; }'
library global.so 'int offered;'
library plugin.so 'extern int offered; int *const wanted = &offered;'
mkfifo orders answers

# start COMMAND...: sets `pid`.
start() {
    LD_LIBRARY_PATH=lib LD_PRELOAD=$PWD/before.so "$@" <orders >answers &
    pid=$!
    exec 3>orders 4<answers
    read -r intruder <&4
    read -r _ <&4
}

order() {
    echo "$1" >&3
    read -r _ <&4
}

finish() {
    exec 3>&- 4<&-
    wait $pid
}

# row SYMBOL TYPE KEY...
row() {
    symbol=$1 type=$2
    shift 2
    cells symbol type "$@" | sed -n "s/^$symbol R_[A-Z0-9_]*_$type //p"
}

for flags in '-no-pie -fno-pie' '-pie -fPIE'; do
    gcc $flags prog.c fixed.o -Llib -lown -Wl,-z,lazy,-z,relro -o prog
    start ./prog
    run 0 reloc-explain --format=tsv --pid=$pid
    equal "$(row second JUMP_SLOT status certainty defined_in)" "runtime derived $PWD/before.so"
    equal "$(row first 64 status)" ok
    lacks out assumed
    order call
    run 0 reloc-explain --format=tsv --pid=$pid
    equal "$(row second JUMP_SLOT status)" ok
    matches out "JUMP_SLOT	strcmp	.*runtime.*resolver has chosen"
    slot=$(row second JUMP_SLOT P) word=$(row decoy 64 P)
    order $slot
    order $word
    run 1 reloc-explain --format=tsv --pid=$pid
    equal "$(cells status P | sed -n 's/^mismatch //p' | sort | xargs)" "$(printf '%s\n' $slot $word | sort | xargs)"
    has out "Memory holds $intruder, which is intruder ($PWD/prog)"
    mv out live
    gcore -o core $pid >/dev/null 2>&1
    finish
    mv core.$pid core
    run 1 reloc-explain --format=tsv --core=core
    is out <live
done
matches live 'R_X86_64_64	first	.*runtime.*has since changed it to .* intruder'
run 1 reloc-explain -l --symbol=second --core=core
matches out '^  memory +[0-9a-f]{2} '

# Libraries go by several names. A core finds files that have moved.
for name in libown.so lib/libown.so; do
    run 0 reloc-explain --format=tsv --core=core $name
    equal "$(row g 64 status object)" "ok $PWD/lib/libown.so"
done
run 2 reloc-explain --core=core libz.so
has err 'libz.so: is not among the files that core has loaded'
mkdir -p "root$PWD"
mv prog "root$PWD"
run 2 reloc-explain --core=core
has err "$PWD/prog: is gone"
run 1 reloc-explain --summary --core=core --sysroot=root
run 1 reloc-explain --summary --core=core "root$PWD/prog"
mv "root$PWD/prog" .
head -c 20000 core >cut.core
run 2 reloc-explain --core=cut.core
has err 'cut.core: is truncated'
run 2 reloc-explain --core=prog
has err 'prog: is not an ELF core dump'

# Plugins, the loader as the program, and all of the C library.
start "$(readelf -lW prog | sed -n 's/.*interpreter: \(.*\)]/\1/p')" ./prog
order open
run 0 reloc-explain --format=tsv --pid=$pid plugin.so prog libc.so.6
equal "$(row offered 64 status certainty defined_in)" "ok ambiguous $PWD/global.so"
equal "$(cells status | sort -u | xargs)" 'ok runtime'

# The first thread may end before the others.
order retire
until grep -q '^State:.Z' /proc/$pid/status; do :; done
run 0 reloc-explain --summary --pid=$pid

# An equal copy is as good as the file, and any other is not.
library lib/libown.so "$own"
run 0 reloc-explain --summary --pid=$pid
library lib/libown.so "$own int more;"
run 2 reloc-explain --format=tsv --pid=$pid
has err "$PWD/lib/libown.so: has changed since the process loaded it"
equal "$(row decoy 64 status)" unknown
lacks out mismatch

if [ "$(id -u)" = 0 ] && have setpriv; then
    run 2 setpriv --bounding-set=-all --inh-caps=-all reloc-explain --pid=$pid
    has err 'no permission to read this process'
fi
finish
run 2 reloc-explain --pid=$pid
has err "/proc/$pid: there is no such process, or it has exited"
run 2 reloc-explain --pid=1 --base=0x1000
has err 'only --sysroot applies'
