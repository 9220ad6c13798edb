#!/bin/sh
# Another system's files: its links, its cache and its configuration.
. "${0%/*}/../lib.sh"
. "${0%/*}/loader-lib.sh"

PATH=$PATH:/sbin
need aarch64-linux-gnu-gcc ldconfig
root="$(pwd -P)/root [1]"
library "$root/opt/real/libthing.so.1" 'int thing;'
program prog 'extern int thing; int main(void) { return thing; }' "$root/opt/real/libthing.so.1"
mkdir -p "$root/etc/conf.d" "$root/opt/lib"
ln -s /opt/../../opt/real/libthing.so.1 "$root/opt/lib/libthing.so.1"

run 0 probe-loader prog "$root"
has out 'load|libthing.so.1|-|nowhere'
has out 'load|libc.so.6|-|nowhere'
matches out '^load\|/.*ld-linux.*\|-\|nowhere'

printf '\357\273\277include conf.d/*.conf ld.so.conf.absent\r\n' >"$root/etc/ld.so.conf"
printf '# comment\r\ninclude /etc/ld.so.conf\r\n /opt/lib # why' >"$root/etc/conf.d/opt.conf"
run 0 probe-loader prog "$root"
has out "load|libthing.so.1|$root/opt/real/libthing.so.1|cache"

# Once there is a cache, the configuration no longer counts.
echo /opt/real >"$root/etc/cached.conf"
: >"$root/etc/ld.so.conf"
for format in new compat; do
    ldconfig -X -c $format -r "$root" -f /etc/cached.conf
    run 0 probe-loader prog "$root"
    has out "load|libthing.so.1|$root/opt/real/libthing.so.1|cache"
done
truncate -s 60 "$root/etc/ld.so.cache"
run 0 probe-loader prog "$root"
has out 'load|libthing.so.1|-|nowhere'

echo /opt/lib/libthing.so.1 >"$root/etc/ld.so.preload"
run 0 probe-loader prog "$root"
has out "bind|prog|thing|$root/opt/real/libthing.so.1"

ln -sf /opt/lib/libthing.so.1 "$root/opt/lib/libthing.so.1"
run 0 probe-loader prog "$root"
has out 'load|/opt/lib/libthing.so.1|-|nowhere'

run 1 probe-loader prog absent
has err 'sysroot does not exist'

# The host's libraries are of another machine.
echo 'int puts(const char *); int main(void) { return puts(""); }' |
    aarch64-linux-gnu-gcc -xc - -o foreign
libc=$(realpath "$(aarch64-linux-gnu-gcc -print-file-name=libc.so.6)")
run 0 probe-loader foreign "${libc%/lib/*}"
has out "bind|foreign|puts|$libc|GLIBC_2.17"
has out '|interpreter|libc.so.6'
lacks out doubt

# Its processor is not known, so a copy that is tuned for some is a doubt, and only if it is there.
compiler=aarch64-linux-gnu-gcc
library plain/libf.so 'int f(void) { return 1; }'
# shellcheck disable=SC2016 # for the loader
program tuned 'int f(void); int main(void) { return f(); }' -Lplain -lf \
    -Wl,-rpath,'$ORIGIN/for/$PLATFORM:$ORIGIN/plain'
run 0 reloc-explain --format=tsv --sysroot="${libc%/lib/*}" --symbol=f tuned
has out plain/libf.so
is err </dev/null
library for/aarch64/libf.so 'int f(void) { return 2; }'
! have qemu-aarch64 || run 2 qemu-aarch64 -L "${libc%/lib/*}" ./tuned
run 0 reloc-explain --format=tsv --sysroot="${libc%/lib/*}" --symbol=f tuned
has out unknown
has err "only some processors would take that from $(pwd -P)/for/aarch64/libf.so"

# The filter of a big-endian hash table, in words of either size.
for abi in lp64 ilp32; do
    set -- -mbig-endian -mabi=$abi -nostdlib -Wl,--hash-style=gnu
    library big/libdata.so "$(seq 300 | sed 's/.*/int v&;/')" "$@"
    library big/libuser.so "$(seq 301 | sed 's/.*/extern int v&; int *p& = \&v&;/')" "$@" \
        -Lbig -ldata
    PROBE_LIBRARY_PATH=big probe-loader big/libuser.so >record
    equal "$(grep ^unbound record)" 'unbound|big/libuser.so|v301|now'
done
