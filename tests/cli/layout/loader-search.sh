#!/bin/sh
# shellcheck disable=SC2016 # $ORIGIN is for the loader
# Which files are loaded, and in what order, against the real loader.
. "${0%/*}/../lib.sh"
. "${0%/*}/loader-lib.sh"

here=$(pwd -P)
main='int main(void) { return 0; }'
for directory in rpath env runpath; do
    library $directory/libleaf.so 'int leaf;'
    library $directory/libmid.so 'extern int leaf; int *mid = &leaf;' -L$directory -lleaf
done
library rpath/libside.so 'int leaf;'

# Breadth first; an RPATH comes before the environment, and is inherited.
program old "$main" -Lrpath -lmid -lside -Wl,--disable-new-dtags,-rpath,'${ORIGIN}/rpath/'
like_loader ./old "$here/env"
has record "load|libleaf.so|$here/rpath/libleaf.so|rpath|libmid.so"
has record "file|libleaf.so|soname=libleaf.so|through=./old|plugin=-"
has record "rpath|./old|\${ORIGIN}/rpath/|$here/rpath"
equal "$(sed -n 's/^need|\.\/old|\([^|]*\)|.*/\1/p' record | xargs)" 'libmid.so libside.so libc.so.6'
has record "need|libmid.so|libleaf.so|$here/rpath/libleaf.so"
has record "bind|$here/rpath/libmid.so|leaf|$here/rpath/libside.so"

# A RUNPATH comes after the environment, and is not inherited.
program new "$main" -Lrunpath -lmid -Wl,--enable-new-dtags,-rpath,'$ORIGIN/runpath'
like_loader ./new '/nowhere;env'
has record 'load|libmid.so|env/libmid.so|env'
like_loader ./new
has record 'load|libleaf.so|-|nowhere|libmid.so'
has record "bind|$here/runpath/libmid.so|leaf|-|-|doubt"
matches record '^bind\|./new\|__libc_start_main\|.*\|GLIBC_[0-9.]*$'

# A library's RUNPATH switches off what it would inherit.
library rpath/libmid.so 'int mid;' -Lrpath -lleaf -Wl,--enable-new-dtags,-rpath,'$ORIGIN/../runpath'
like_loader ./old
has record "$here/rpath/../runpath/libleaf.so|runpath"

# A program's $ORIGIN follows links. An empty directory in a list is the current one.
mkdir links
ln -s ../new links/new
cp env/libleaf.so .
like_loader links/new :
has record "$here/runpath/libmid.so"
rm libleaf.so

# Another class of file is passed over; a file that is no library ends the search.
mkdir other text
echo 'int leaf;' | gcc -m32 -shared -nostdlib -xc - -o other/libleaf.so
like_loader ./new other:env
echo 'GROUP ( libleaf.so.1 )' >text/libleaf.so
PROBE_LIBRARY_PATH=text:env probe-loader ./new >record
has record 'text/libleaf.so|env|libmid.so|is a linker script'
cp old text/libleaf.so
PROBE_LIBRARY_PATH=text:env probe-loader ./new >record
has record 'is not a shared library'

# A library that one file cannot find is looked for again for the next.
library runpath/libfinder.so 'int finder;' -Lenv -lleaf -Wl,-rpath,"$here/env"
program second "$main" -Lrunpath -lmid -lfinder -Wl,--enable-new-dtags,-rpath,'$ORIGIN/runpath'
like_loader ./second
has record 'need|libmid.so|libleaf.so|-'
has record "need|libfinder.so|libleaf.so|$here/env/libleaf.so"

# The kernel takes the interpreter by its exact path, without a search or tokens.
cp "$(sed -n 's/^load|[^|]*|\(.*\)|interpreter|.*/\1/p' record)" env/ld-own.so
for interpreter in ld-own.so '$ORIGIN/env/ld-own.so'; do
    program lost "$main" -Wl,--dynamic-linker="$interpreter"
    run 127 env LD_LIBRARY_PATH=env ./lost
    run 1 reloc-explain --library-path=env lost
    has err "needs the interpreter $interpreter, which does not exist"
done
program own "$main" -Wl,--dynamic-linker=env/ld-own.so
run 0 ./own
run 0 reloc-explain own
chmod -x env/ld-own.so
run 126 env ./own
run 1 reloc-explain own
has err 'env/ld-own.so: Permission denied'

# One file under two names is loaded once, and a soname stands in for a search.
ln -s libside.so rpath/libalias.so
like_loader ./old '' 'libalias.so runpath/libleaf.so:libabsent.so'
equal "$(grep -c '^load.*\(side\|alias\|leaf\)' record)" 2
lacks record doubt

# $LIB
libc=$(sed -n 's,^load|libc.so.6|/\(usr/\)\{0\,1\}\(.*\)/libc.so.6|.*,\2,p' record)
library "tree/$libc/libleaf.so" 'int leaf;'
like_loader ./new 'tree/$LIB'
has record "tree/$libc/libleaf.so"

# What a filter names comes before it. An auxiliary one may be absent.
library env/libfilter.so 'int leaf;' -Wl,--filter,libleaf.so
library env/libspare.so 'int spare;' -Wl,--auxiliary,libabsent.so
program filtered 'extern int leaf; int main(void) { return leaf; }' -Lenv -lfilter -lspare
like_loader ./filtered env
has record 'bind|./filtered|leaf|env/libleaf.so'
lacks record libabsent

program bare "$main" -Wl,-z,nodefaultlib
probe-loader ./bare >record
has record 'load|libc.so.6|-|nowhere'
program static "$main" -static-pie
equal "$(PROBE_PRELOAD=env/libleaf.so probe-loader ./static | grep -c ^load)" 1

seq -s: 300000 | sed 's/^/-rpath /' >arguments
library ./libdeep.so 'int deep;' -Wl,@arguments
run 1 probe-loader libdeep.so
has err 'more than the limit of 262144 paths'
