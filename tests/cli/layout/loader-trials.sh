#!/bin/sh
# Which bad files the search passes over and which end it, against the real loader.
. "${0%/*}/../lib.sh"
. "${0%/*}/loader-lib.sh"

here=$(pwd -P)
library one/libf.so 'int f(void) { return 1; }'
library next/libf.so 'int f(void) { return 2; }'
library own/libf.so 'int f(void) { return 3; }'
program prog 'int f(void); int main(void) { return f(); }' -Lone -lf \
    -Wl,--enable-new-dtags,-rpath,"$here/own"

# trial STATUS OUTCOME COMMAND: after COMMAND has spoilt bad/libf.so, the program's status says which
# copy it got.
trial() {
    rm -rf bad
    cp -r one bad
    eval "$3"
    run "$1" env LD_LIBRARY_PATH=bad:next ./prog
    PROBE_LIBRARY_PATH=bad:next PROBE_TRACE=libf.so probe-loader prog >record
    has record "try|bad/libf.so|$2"
    case $1 in
    1) has record 'bind|prog|f|bad/libf.so' ;;
    2) has record 'bind|prog|f|next/libf.so' ;;
    3) has record "bind|prog|f|$here/own/libf.so" ;;
    *) has record 'load|libf.so|bad/libf.so|env|prog|' ;;
    esac
}

trial 2 absent 'rm bad/libf.so'
trial 2 dangling 'ln -sf gone bad/libf.so'
trial 2 'foreign|env|-|i386 (32-bit' 'echo "int f;" | gcc -m32 -shared -nostdlib -xc - -o bad/libf.so'
trial 2 'foreign|env|-|AArch64' 'poke bad/libf.so 18 "\267"'
trial 3 unopened 'ln -sf libf.so bad/libf.so'
has record 'hidden|next/libf.so|taken'
# Between these two releases, it learnt to pass over a file that is named as a directory.
case $(getconf GNU_LIBC_VERSION) in
*2.36) trial 3 unopened 'rm -r bad; touch bad' ;;
*2.4[1-9]) trial 2 unopened 'rm -r bad; touch bad' ;;
esac
trial 127 'refused|env|-|is empty' ': >bad/libf.so'
trial 127 'refused|env|-|is text' 'seq 100 >bad/libf.so'
trial 127 refused 'rm bad/libf.so; mkdir bad/libf.so'
trial 127 refused 'echo "int f;" | gcc -c -xc - -o bad/libf.so'
trial 127 refused 'cp prog bad/libf.so'
trial 127 refused 'objcopy --only-keep-debug bad/libf.so'
trial 127 refused 'poke bad/libf.so 7 "\011"'
# The loader does not read the section headers.
trial 1 taken 'truncate -s -100 bad/libf.so'
has record 'hidden|next/libf.so|taken|env'
has record "hidden|$here/own/libf.so|taken|runpath|prog"

# Every path of a search in vain, but for the processor's subdirectories, which do not exist.
rm bad/libf.so own/libf.so
run 127 env LD_DEBUG=libs LD_LIBRARY_PATH=bad:gone:bad/ ./prog
sed -n 's/.*trying file=//p' err | grep -vE '/(glibc-hwcaps|tls|haswell|avx512_1|x86_64)/' >real
PROBE_LIBRARY_PATH=bad:gone:bad/ PROBE_TRACE=libf.so probe-loader prog >record
awk -F'|' '$1 == "try" { print $2 }' record | is real
