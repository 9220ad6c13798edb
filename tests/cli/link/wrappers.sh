#!/bin/sh
# Wrappers are understood, and whatever is no link line is refused. Neither needs Landlock.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need ccache cmake
# The build's own is first on PATH, and may be unable to make shared libraries.
libtool=$(command -pv libtool) || skip 'libtool is not installed'

mkdir app deps
compile app/main.c 'int add(int, int); int main(void) { return add(1, 2); }'
compile app/add.c 'int add(int a, int b) { return a + b; }'
pack app/libadd.a app/add.o
rm app/*.c
write app/prog precious
write app/link.txt 'gcc libadd.a "main.o" -o prog' ''

untouched() {
    equal "$(cd app && echo *)" 'libadd.a link.txt main.o prog'
    echo precious | is app/prog
}

# explains SUGGESTION COMMAND...
explains() {
    suggestion=$1
    shift
    run 1 probe-without-landlock link-explain --format=tsv -- "$@"
    equal "$(sed 1d out | cut -f1,6)" "library-order	$suggestion"
    run 1 probe-without-landlock reloc-explain --summary -- "$@"
    has out undefined
    untouched
}

mended='gcc main.o libadd.a -o prog'
cd app
write ../build.sh '#!/bin/sh' "$mended"
cd ..
explains "env -C app $mended" sh -c 'cd app && gcc libadd.a main.o -o prog'
explains "env -C app $mended" bash -ec ': && cd app && exec gcc lib*.a "main.o" -o prog && : # last'
explains "env -C app $mended" sh -c 'cd app && cmake -E cmake_link_script link.txt --verbose=1'
explains "env --chdir=app A=b ccache $mended" env --chdir=app A=b ccache gcc libadd.a main.o -o prog
explains "env -C app env A=b nice $mended" env -C app cmake -E env A=b nice gcc libadd.a main.o -o prog
explains 'env -C app distcc cc main.o libadd.a' env -C app distcc libadd.a main.o
# shellcheck disable=SC2016 # for the inner shell
explains "env -C app CC=gcc $mended" env -C app CC=gcc sh -c '$CC libadd.a main.o -o prog'

# refused COMMAND...
refused() {
    for tool in link-explain reloc-explain; do
        run 2 probe-without-landlock $tool -- env -C app "$@"
        has err "link-explain --build -- env -C app $1"
        untouched
    done
}

chmod +x build.sh
cp build.sh build-gcc
write Makefile 'prog: force' "	$mended" 'force:'
write two.txt "$mended" 'rm main.o'
refused ../build.sh
refused ../build-gcc
refused sh ../build.sh
refused make -f ../Makefile
refused cmake --build .
refused cmake -E cmake_link_script ../two.txt
refused sh -c "$mended && rm main.o"
refused sh -c "$mended; rm main.o"
refused sh -c "$mended | rm main.o"
refused sh -c "$mended >main.o"
# shellcheck disable=SC2016 # for the inner shell
refused sh -c 'gcc $(rm main.o)'
refused env -S 'rm main.o'
refused ccache --clear
refused libtool --mode=clean rm main.o
refused libtool --mode=link rm main.o -o prog
refused gcc-ar d libadd.a add.o
run 2 link-explain -- sh -c "cd app && $mended; rm main.o"
has err "link-explain --build -- sh -c 'cd app && $mended; rm main.o'"

# A compiler goes by the file that it links to, and ccache by the compiler's name.
ln -s "$(command -v gcc)" compiler
quiet ./compiler app/main.o app/libadd.a
mkdir masquerade
ln -s "$(command -v ccache)" masquerade/gcc
quiet env CCACHE_DIR="$PWD/cache" PATH="$PWD/masquerade:$PATH" gcc app/main.o app/libadd.a
[ ! -e cache ] || fail 'ccache wrote its directory'

# Settings reach the driver, the compiler and the linker.
echo 'int base(void) { return 1; }' | gcc -shared -fPIC -xc - -o deps/libbase.so
echo 'int base(void); int add(void) { return base(); }' |
    gcc -shared -fPIC -xc - -Ldeps -lbase -o deps/libtop.so
write deps/answer.h '#define ANSWER 0'
write uses.c '#include <answer.h>' 'int add(void); int main(void) { return add() + ANSWER; }'
quiet env CPATH=deps LIBRARY_PATH=deps LD_LIBRARY_PATH=deps gcc uses.c -ltop
quiet sh -c 'CPATH=deps LD_LIBRARY_PATH=deps gcc uses.c -Ldeps -ltop'
export LD_LIBRARY_PATH="$PWD/deps"
finds missing-library base env -u LD_LIBRARY_PATH gcc app/main.o -Ldeps -ltop
finds missing-library base env -i PATH="$PATH" gcc app/main.o -Ldeps -ltop
unset LD_LIBRARY_PATH

afresh
write foo.c 'double cbrt(double); double foo(double x) { return cbrt(x); }'
"$libtool" --quiet --tag=CC --mode=compile gcc -c foo.c
touch out err
before=$(find . | sort)
quiet sh "$libtool" --tag=CC --mode=link gcc -o libfoo.la -rpath /usr/lib foo.lo \
    -export-symbols-regex foo
finds missing-library cbrt "$libtool" --tag CC --mode link gcc -o libfoo.la -rpath /usr/lib foo.lo \
    -Wl,-z,defs
says '-z,defs -lm'
equal "$(find . | sort)" "$before"

# Libraries as inputs: a convenience library, a static one, and one that is opened at run time.
write bar.c 'double foo(double); int bar(void) { return foo(8); }'
write main.c 'int bar(void); int main(void) { return bar(); }'
write exported bar
for each in bar main; do
    "$libtool" --quiet --tag=CC --mode=compile gcc -c $each.c
done
set -- "$libtool" --quiet --tag=CC --mode=link gcc
"$@" -o libhandy.la foo.lo
"$@" -o libstatic.la -static -rpath /usr/lib bar.lo libhandy.la
"$@" -o plugin.la -module -rpath /usr/lib bar.lo libhandy.la -lm
before=$(find . | sort)
run 0 link-explain --members -- "$@" -o libbar.la -rpath /usr/lib bar.lo libhandy.la
has out 'libhandy.a(foo.o)'
finds multiple-definition foo "$@" -o libbar.la -rpath /usr/lib -version-info 3:1:2 foo.lo libhandy.la
finds missing-library - "$@" -o bar.la -module -rpath /usr/lib -export-symbols exported bar.lo -lnone
finds missing-library cbrt "$@" -o prog main.lo libstatic.la
quiet "$@" -o prog main.lo libstatic.la -lm -dlopen plugin.la -export-dynamic
equal "$(find . | sort)" "$before"
