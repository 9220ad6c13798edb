#!/bin/sh
# shellcheck disable=SC2016 # $ORIGIN is for the loader
# Plugins, against a host that really opens them.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/../reloc/common.sh"
. "${0%/*}/../lib.sh"
. "${0%/*}/loader-lib.sh"

here=$(pwd -P)
host host -rdynamic -Wl,--enable-new-dtags,-rpath,'$ORIGIN/plugins'
for number in 1 2; do
    library deps/lib$number.so "int pick(void) { return $number; } int shared(void) { return 0; }"
    library plugins/p$number.so 'int pick(void), shared(void); int own, *pointer = &own;
        int run(void) { return 10 * shared() + pick(); }' -Ldeps -l$number -Wl,-rpath,"$here/deps"
done

# The host's definition comes first, and then each plugin's own library.
run 0 ./host p1.so plugins/p2.so
equal "$(xargs <out)" '91 92'
run 0 reloc-explain --format=tsv --dlopen=p1.so --dlopen=plugins/p2.so --dlopen=p1.so \
    --symbol=pick --symbol=shared host
cells object symbol defined_in | sort >rows
is rows <<END
$here/plugins/p1.so pick $here/deps/lib1.so
$here/plugins/p1.so shared host
plugins/p2.so pick $here/deps/lib2.so
plugins/p2.so shared host
END
PROBE_DLOPEN='p1.so p2.so' PROBE_WHY=pick probe-loader host >record
has record "file|lib2.so|soname=lib2.so|through=$here/plugins/p2.so|plugin=p2.so|now"
equal "$(grep '^defines\|^conceals' record | xargs)" \
    "defines|$here/deps/lib2.so|- conceals|$here/deps/lib1.so|-"

# A plugin's relative relocations count from its own load address.
run 0 reloc-explain --format=tsv --dlopen=p1.so --object='*p1.so' --type='*RELATIVE' host
cells value >values
equal "$(grep -vc '^0x7f' values)" 0
matches values '^0x7f'

# Plugins do not see one another, and a bare name is first a file here.
library ./lone.so 'int pick(void); int run(void) { return pick(); }'
run 1 ./host p1.so ./lone.so
has err 'undefined symbol: pick'
run 1 reloc-explain --dlopen=p1.so --dlopen=lone.so host
matches err '\./lone\.so: .*pick'
run 1 reloc-explain --dlopen=absent.so host
has err 'needs absent.so'
echo 'int x;' | gcc -c -xc - -o x.o
run 2 reloc-explain --dlopen=lone.so x.o
has err '--dlopen is for load time'

# tls FILE ALIGNMENT SIZE MODEL
tls() {
    library "./$1" "static __thread char t[$3] __attribute__((aligned($2)));
        char *get(void) { return t; }" -ftls-model="$4"
}

# static_tls STATUS VERDICT PLUGIN...: the host's status, and the size and fit of the last plugin.
static_tls() {
    real=$1 verdict=$2
    shift 2
    run "$real" ./host "$@"
    [ "$real" = 0 ] || has err 'static TLS'
    equal "$(PROBE_DLOPEN="$*" probe-loader host | tail -n 1 | cut -d'|' -f4-)" "$verdict"
}

tls most.so 1 1664 initial-exec
static_tls 0 '1664|fits' ./most.so
tls over.so 1 1728 initial-exec
static_tls 1 '1728|too large' ./over.so
tls dynamic.so 1 9000 global-dynamic
static_tls 0 '0|fits' ./dynamic.so
tls aligned.so 128 128 initial-exec
static_tls 1 '128|too aligned' ./aligned.so
tls small.so 1 64 initial-exec
static_tls 1 '64|too large' ./most.so ./small.so

# It is the defining library's block that must fit, unless that was there from the start.
library ./libblock.so '__thread char block[4000];'
library ./user.so 'extern __thread char block[]; int run(void) { return *block; }' \
    -ftls-model=initial-exec -L. -lblock -Wl,-rpath,"$here"
static_tls 1 '4000|too large' ./user.so
host host -L. -lblock -Wl,-rpath,"$here"
static_tls 0 '0|fits' ./user.so
