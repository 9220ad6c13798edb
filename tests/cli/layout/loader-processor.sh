#!/bin/sh
# shellcheck disable=SC2016 # $PLATFORM is for the loader
# The copies of a library that are tuned for a processor, against the real loader.
. "${0%/*}/../lib.sh"
. "${0%/*}/loader-lib.sh"

PATH=$PATH:/sbin
need ldconfig
tuned='glibc-hwcaps/x86-64-v2 glibc-hwcaps/x86-64-v3 glibc-hwcaps/x86-64-v4 glibc-hwcaps/other tls
    tls/haswell tls/x86_64 haswell haswell/avx512_1 avx512_1 x86_64 xeon_phi i686 i686/sse2 sse2'

# spread DIRECTORY: a copy in each of its subdirectories.
spread() {
    for name in . $tuned; do
        mkdir -p "$1/$name"
        cp libf.so "$1/$name"
    done
}

# Takes away each copy that is chosen, until the plain one is.
like_loader_in_turn() {
    spread lib
    while [ -e lib/libf.so ]; do
        like_loader "$1" lib
        rm "$(sed -n 's/^load|libf.so|\([^|]*\).*/\1/p' record)"
    done
}

main='int f(void); int main(void) { return f(); }'
if have i686-linux-gnu-gcc && { [ -e /lib/ld-linux.so.2 ] || skip_part 'no 32-bit loader'; }; then
    compiler=i686-linux-gnu-gcc
    library ./libf.so 'int f(void) { return 0; }'
    program narrow "$main" -L. -lf
    like_loader_in_turn ./narrow
    compiler=gcc
fi

library ./libf.so 'int f(void) { return 0; }'
program prog "$main" -L. -lf
for lacking in '' -AVX512F,-AVX512CD -AVX2 -SSE4_2; do
    export GLIBC_TUNABLES="glibc.cpu.hwcaps=$lacking"
    like_loader_in_turn ./prog
    spread for
    like_loader ./prog 'for/$PLATFORM:.'
    has record 'load|libf.so|for/'
done
unset GLIBC_TUNABLES

# The same from the cache. The real loader needs a root of its own to read another.
as_root=-r
[ "$(id -u)" != 0 ] || as_root=
if unshare $as_root --root=/ true 2>/dev/null || skip_part 'cannot change the root'; then
    awk -F'|' '$1 == "load" && $3 ~ /^\// { print $3 }' record | xargs -I{} install -D {} root{}
    mkdir root/etc
    cp prog root
    echo /opt >root/etc/ld.so.conf
    spread root/opt
    chosen=
    while [ "$chosen" != /opt/libf.so ]; do
        unshare $as_root ldconfig -X -r root
        interpreter=$(sed -n 's/^load|\([^|]*\)|.*|interpreter|.*/\1/p' record)
        chosen=$(unshare $as_root --root=root "$interpreter" --list /prog | awk '$1 == "libf.so" { print $3 }')
        probe-loader prog root >record
        has record "/root$chosen|cache"
        rm "root$chosen"
    done
fi
