#!/bin/sh
# --build runs a build as it is, and explains its links afterwards.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need make jq

# causes: those in the report, each with its output.
causes() {
    jq -r '.cause + " " + .output' "$scratch/report" | sort -u | xargs
}

# watch STATUS OPTION COMMAND...
watch() {
    watch_status=$1 watch_option=$2
    shift 2
    run "$watch_status" link-explain "$watch_option" --format=json --report="$scratch/report" -- "$@"
}

mkdir core app
write core/sum.c 'int sum(void) { return 0; }'
write app/main.c 'int sum(void); int main(void) { return sum(); }'
write app/root.c 'double cbrt(double); int main(int count, char **words) { return cbrt(count); }'
write Makefile 'all:' '	make -C core' '	make -C app'
write core/Makefile 'libsum.a: sum.o' '	ar rcs $@ $^'
write app/Makefile 'all: main root' 'main: main.o' 'root: root.o'
watch 2 --build make -k -j2
equal "$(causes)" 'missing-library main missing-library root'
equal "$(jq -r .directory report | sort -u)" "$(pwd -P)/app"
has report ../core/libsum.a
has out 'ar rcs'
has err 'undefined reference'
lacks err missing-library

# The build's own output comes first and unchanged, and the explanation after it.
rm app/main.o app/root.o
run 2 make -k
mv out plain.out
mv err plain.err
rm app/main.o app/root.o
run 2 link-explain --build -- make -k
is out <plain.out
head -n "$(wc -l <plain.err)" err | is plain.err
has err "the link of main in $(pwd -P)/app failed"
run 2 link-explain --build --format=tsv -- make -k
equal "$(grep -c '^cause' err)" 1

# Its temporary files are gone by the end, and it sets a PATH, a locale and a status of its own.
# shellcheck disable=SC2016 # for the script
write script 'PATH=/usr/bin:/bin LC_ALL=POSIX' 'mkdir gone' 'gcc -c app/root.c -o gone/root.o' \
    'echo gone/root.o >gone/list' 'gcc @gone/list -o tool' 'rm -r gone' 'exit 9'
watch 9 --build sh script
equal "$(causes)" 'missing-library tool'
watch 1 --build sh -c "ld app/root.o -e main -L$(dirname "$(gcc -print-file-name=libm.so)") -o direct"
equal "$(causes)" 'missing-library direct'
watch 1 --build gcc app/root.o -o launched
equal "$(causes)" 'missing-library launched'
watch 1 --build sh -c 'gcc --no-such-flag app/root.o -o refused'
equal "$(causes)" 'bad-option refused'

# Each run writes the report anew. Probes, questions and faults of a source are no findings.
watch 0 --build gcc app/root.o -lm -o launched
is report </dev/null
run 1 ./launched
cp app/root.c conftest.c
mkdir -p CMakeFiles/CMakeScratch/try
write broken.c 'int main(void) {'
watch 3 --build sh -c 'gcc conftest.c -o conftest; gcc -qversion; gcc app/root.c -o /dev/null
    gcc -xc - -o piped <app/root.c; gcc broken.c; gcc -c broken.c; ld -v
    cd CMakeFiles/CMakeScratch/try; gcc ../../../app/root.c; exit 3'
is report </dev/null
has err 'no link was seen to fail'

# The gate.
write weak.c '__attribute__((weak)) int sum(void) { return 1; }'
watch 0 --build sh -c 'gcc app/main.o weak.c core/libsum.a -o wrong'
is report </dev/null
watch 1 --build=all sh -c 'gcc app/main.o weak.c core/libsum.a -o wrong'
equal "$(causes)" 'weak-shadows-strong wrong'
run 0 link-explain --build=all -- sh -c 'gcc app/main.o core/libsum.a -o right'
cat out err | is /dev/null
./right
run 0 link-explain --build=all -- env -i PATH="$PATH" gcc app/main.o core/libsum.a
has err 'no link was seen, so nothing was checked'

# What a build runs, reads and lists is what it would be alone.
write fine.c 'int main(void) { return 0; }'
write own.c 'const char *__asan_default_options(void) { return "verbosity=0"; }'
gcc -fsanitize=address fine.c -o checked
gcc -fsanitize=address fine.c own.c -o opinionated
echo typed | run 0 link-explain --build -- sh -ec './opinionated; ASAN_OPTIONS=verbosity=0 ./checked
    cat; ldd right'
has out typed
lacks out hook
is err </dev/null
# shellcheck disable=SC2016 # for that shell
run 143 link-explain --build -- sh -c 'kill $$'
# shellcheck disable=SC2016 # likewise
run 7 link-explain --build -- sh -c 'trap "exit 7" TERM; kill $PPID; while :; do sleep 1; done'
run 127 link-explain --build -- no-such-build
has err 'cannot run no-such-build'
run 2 link-explain --build --report=absent/report -- true
has err absent/report
run 2 link-explain --build --cost -- make
run 2 link-explain --report=report -- gcc fine.c
