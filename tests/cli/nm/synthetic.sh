#!/bin/sh
# --synthetic adds name@plt.
. "${0%/*}/../lib.sh"

need clang-19 ld.lld-19 aarch64-linux-gnu-ld arm-linux-gnueabihf-ld riscv64-linux-gnu-ld
cat >calls.c <<'END'
int one(void), two(void) __attribute__((weak));
extern __thread int shared;
static void *choose(void) { return 0; }
int chosen(void) __attribute__((ifunc("choose")));
int sum(void) { return one() + two() + chosen() + shared; }
END

# link TARGET LINKER...
link() {
    clang-19 --target="$1" -O2 -fPIC -c calls.c
    shift
    "$@" -shared calls.o -o calls.so
}

same_as_gnu() {
    link "$@"
    run 0 ol-nm --synthetic calls.so
    matches out '^0[0-9a-f]+ T one@plt$'
    matches out ' W two@plt$'
    each_like_gnu nm --synthetic calls.so <<'END'
-n -S
-D -p
-g -C -P
-W -f sysv
-u
--size-sort
--ifunc-chars=Ij
END
}

same_as_gnu x86_64-linux-gnu ld.bfd
same_as_gnu x86_64-linux-gnu ld.bfd -z ibtplt
same_as_gnu i686-linux-gnu ld.bfd -m elf_i386
same_as_gnu aarch64-linux-gnu aarch64-linux-gnu-ld
same_as_gnu armv7-linux-gnueabihf arm-linux-gnueabihf-ld
same_as_gnu riscv64-linux-gnu riscv64-linux-gnu-ld
like_gnu nm --synthetic calls.o

link powerpc64le-linux-gnu ld.lld-19
run 1 ol-nm --synthetic calls.so
has err 'calls.so: --synthetic cannot name the PLT entries of this machine'
has out 'T sum'
