#!/bin/sh
# shellcheck disable=SC2016 # $ORIGIN is for the loader
# musl's rules, against its loader. Each program's status says which copy it really got.
. "${0%/*}/../lib.sh"
. "${0%/*}/loader-lib.sh"

need musl-gcc
compiler=musl-gcc
here=$(pwd -P)
for number in 1 2 3; do
    library $number/libleaf.so "int leaf(void) { return $number; }"
done
library 1/libmid.so 'int leaf(void); int mid(void) { return leaf(); }' -L1 -lleaf -Wl,-z,lazy
main='int mid(void); int main(void) { return mid(); }'

# gets NUMBER PROGRAM [LIBRARY-PATH]
gets() {
    run "$1" env LD_LIBRARY_PATH="${3:-}" "$2"
    PROBE_LIBRARY_PATH=${3:-} probe-loader "$2" >record
    if [ "$1" = 127 ]; then
        matches record '\|nowhere\||^unbound|^load.*another machine'
    else
        matches record "^bind\|.*libmid.so\|leaf\|(.*/)?$1/libleaf.so\|"
        lacks record unbound
    fi
}

# A RUNPATH is inherited, and the environment comes before either run path.
for tags in enable disable; do
    program prog "$main" -L1 -lmid -Wl,--$tags-new-dtags,-rpath,'$ORIGIN/1'
    gets 1 ./prog
    gets 2 ./prog 2
done
matches record '^bind\|./prog\|__libc_start_main\|.*ld-musl'
interpreter=$(sed -n 's/^load|\([^|]*\)|.*|interpreter|.*/\1/p' record)
probe-loader 1/libmid.so >record
has record "need|1/libmid.so|libc.so|$interpreter"

# The environment has no tokens and no empty parts; another token spoils a whole run path.
cp 3/libleaf.so .
gets 1 ./prog ':$ORIGIN/2:2;3'
program spoilt "$main" -L1 -lmid -Wl,-rpath,'$ORIGIN/1:/$LIB'
gets 127 ./spoilt

# A file for another machine ends the search.
mkdir other
echo 'int leaf;' | gcc -m32 -shared -nostdlib -xc - -o other/libleaf.so
gets 127 ./prog other

# The path file is found from the interpreter.
mkdir -p own/lib own/etc
cp "$interpreter" own/lib
name=${interpreter##*/}
program moved "$main" -L1 -lmid -Wl,--dynamic-linker="$here/own/lib/$name"
gets 127 ./moved
printf '%s\n' "$here/3" "/nowhere:$here/1" >"own/etc/${name%%.*}.path"
gets 3 ./moved

# The names of libc's parts mean the interpreter.
library ./libm.so.6 'int leaf(void) { return 7; }'
program parts "$main" libm.so.6 -L1 -lmid
gets 1 ./parts 1:.

# Versions do not count, but for the default one.
echo 'OLD { global: leaf; };' >versions
library 1/libleaf.so 'int leaf(void) { return 1; }' -Wl,--version-script=versions
library 1/libmid.so 'int leaf(void); int mid(void) { return leaf(); }' -L1 -lleaf
echo 'NEW { global: leaf; };' >versions
library 2/libleaf.so 'int leaf(void) { return 2; }' -Wl,--version-script=versions
gets 2 ./prog 2
lacks record lacks
library 2/libleaf.so '__attribute__((symver("leaf@NEW"))) int old(void) { return 2; }' \
    -Wl,--version-script=versions
gets 127 ./prog 2

# Nothing is lazy.
library ./liblate.so 'int gone(void); int late(void) { return gone(); }' -Wl,-z,lazy
program late 'int main(void) { return 0; }' -L. -llate
gets 127 ./late .
has record 'unbound|./liblate.so|gone|now'

# A COPY takes the program's size, whatever the library's.
library ./libtable.so 'char table[40] = {1};'
program copies 'extern char table[]; int main(void) { return table[39]; }' -L. -ltable
library ./libtable.so 'char table[8] = {1}, after[99] = {[0 ... 98] = 5};' -fno-toplevel-reorder
run 5 env LD_LIBRARY_PATH=. ./copies
run 0 reloc-explain -l --library-path=. --symbol=table copies
has out "copies the symbol's 40 bytes"

# A plugin can have no initial-exec TLS at all.
host host
library ./tls.so '__thread char t; int run(void) { return t; }' -ftls-model=initial-exec
run 1 ./host ./tls.so
has err initial-exec
PROBE_DLOPEN=tls.so probe-loader host >record
has record 'plugin|tls.so|./tls.so|1|too large'
