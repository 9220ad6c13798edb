#!/bin/sh
# The verdict is that of the user's own command, whatever objlens withholds or diverts.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need clang ld.lld ld.mold gfortran
find_gold

compile main.c 'int main(void) { return 0; }'

# agrees COMMAND...: both tools succeed only if it does. It runs in a copy of the directory.
agrees() {
    rm -rf "$scratch/copy"
    mkdir "$scratch/copy"
    cp main.c main.o "$scratch/copy"
    real=0
    (cd "$scratch/copy" && "$@") >/dev/null 2>&1 || real=1
    for tool in link-explain 'reloc-explain --summary'; do
        ours=0
        $tool -- "$@" >out 2>err || ours=1
        [ $ours = $real ] || fail "$tool gives $ours, and $* gives $real: $(cat out err)"
    done
    [ ! -e absent ] || fail "$* made a directory"
}

for linker in bfd $gold lld mold; do
    for option in --color-diagnostics --print-icf-sections --time-trace --repro --stats -t --cref \
        --demangle --dependency-file=prog.d --dependency-file=absent/prog.d \
        --thinlto-cache-dir=absent/cache --time-trace=absent/trace -Map=absent/map -Map=.; do
        agrees gcc -fuse-ld="$linker" main.o -Wl,$option
    done
done
for driver in gcc clang; do
    for options in -fcolor-diagnostics -fdiagnostics-color=nonsense -save-temps=nonsense -MJentry \
        '-MD -MF absent/main.d' -Wa,-al=absent/listing -fdump-nonsense -fopt-info=absent/report \
        '--serialize-diagnostics absent/main.dia' '-o absent/prog' '-o .'; do
        # shellcheck disable=SC2086 # several options
        agrees $driver main.c $options
    done
done
finds bad-option - gcc main.o -Wl,--color-diagnostics
says color-diagnostics
finds unexplained - gcc main.o -Wl,--dependency-file=absent/prog.d
says absent/prog.d
run 1 link-explain --members -- gcc main.o -o absent/prog

# These succeed without linking.
for option in --version --target-h --help; do
    run 2 link-explain -- gcc main.o -Wl,$option
    has err 'nothing to check'
done

# More than the kernel takes on a command line, for the driver or only for the linker.
afresh
compile main.c 'int main(void) { return 0; }'
directory=$(printf 'a "quoted" directory %02d/' $(seq 20))
mkdir -p "$directory"
ar rc "${directory}libempty.a"
yes "'${directory}libempty.a'" | head -n 700 >inputs
(
    # The limit is a quarter of the stack's.
    # shellcheck disable=SC3045 # every shell has it
    ulimit -s 1024
    for linker in bfd $gold lld mold; do
        quiet gcc main.o -Wl,@inputs -fuse-ld="$linker"
    done
    quiet gcc main.c @inputs
    quiet clang main.o @inputs
    finds not-defined absent gcc main.o @inputs -Wl,--require-defined=absent
)

# The real command would write a module anew before it reads it.
module() {
    write "$1" 'module tools' contains "subroutine $2()" 'end subroutine' 'end module'
}
for options in '' -J. -Jsrc '-Imods -Jmods'; do
    afresh
    mkdir src mods
    module src/tools.f90 first
    # shellcheck disable=SC2086 # several options
    gfortran -c src/tools.f90 $options
    module src/tools.f90 second
    write src/main.f90 'program main' 'use tools' 'call second()' 'call third()' end
    touch out err
    before=$(find . -type f ! -name out ! -name err -exec cksum {} +)
    # shellcheck disable=SC2086 # several options
    run 1 probe-without-landlock link-explain -- gfortran -g src/tools.f90 "../${PWD##*/}/src/main.f90" $options
    says third_ main.f90:4
    lacks out second
    lacks out objlens-
    equal "$(find . -type f ! -name out ! -name err -exec cksum {} +)" "$before"
done
