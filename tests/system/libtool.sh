#!/bin/sh
# libtool asks nm which symbols to export, and which a program can look up in a static module.
# shellcheck source=tests/system/client.sh
. "${0%/*}/client.sh"

installed=$(command -pv libtool) || skip "libtool is not installed"
sed 's|^NM=.*|NM="nm -B"|' "$installed" >libtool
lt() {
    bash libtool --quiet --tag=CC "$@"
}
lt --mode=compile gcc -c shapes.c

exports() {
    lt --mode=link gcc shapes.lo -o libsome.la -rpath /lib -export-symbols-regex '^shape_' -lm &&
        cat .libs/libsome.exp
}
agrees nm exports
has out shape_hook
lacks out helper

cat >lister.c <<'END'
#include <stdio.h>
extern const struct { const char *name; void *address; } lt__PROGRAM__LTX_preloaded_symbols[];
int main(void)
{
    for (int i = 0; lt__PROGRAM__LTX_preloaded_symbols[i].name; i++)
        puts(lt__PROGRAM__LTX_preloaded_symbols[i].name);
}
END
preloads() {
    grep -v __thread shapes.c >module.c && lt --mode=compile gcc -c module.c &&
        lt --mode=link gcc module.lo -module -static -o module.la -rpath /lib -lm &&
        lt --mode=link gcc lister.c -dlpreopen module.la -o lister && ./lister
}
agrees nm preloads
has out shape_side

# GNU nm would need LLVM's plugin for this, and ol-nm needs none.
have clang-19 && have ld.lld-19 || exit 0
lt --mode=compile clang-19 -flto -c shapes.c
sed -i -e 's|^CC=.*|CC="clang-19 -flto --ld-path=ld.lld-19"|' \
    -e "s|^NM=.*|NM='$PWD/stand-ins/nm -B'|" libtool
lt --mode=link clang-19 shapes.lo -o liblto.la -rpath /lib -export-symbols-regex '^shape_' -lm
run 0 ol-nm -D -j --defined-only .libs/liblto.so
equal "$(xargs <out)" 'shape_count shape_error shape_hook shape_side shape_table'
