#!/bin/sh
# hidden-definition, version-mismatch and tls-mismatch.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need ld.lld ld.mold
find_gold

compile main.c 'int inner(void); int main(void) { return inner(); }'
write lib.c 'int inner(void) { return 0; } int outer(void) { return inner(); }'
write lib.map '{ global: outer; local: *; };'
for linker in bfd $gold lld mold; do
    gcc -shared -fPIC -fuse-ld="$linker" lib.c -Wl,--version-script=lib.map -o libnest.so
    finds hidden-definition inner gcc main.o libnest.so -fuse-ld="$linker"
    says 'version script'
done
write lib.c 'static int inner(void) { return 0; } int outer(void) { return inner(); }'
gcc -shared -fPIC lib.c -o libnest.so
finds local-definition inner gcc main.o libnest.so

afresh
write lib.c 'int callback(void); int call(void) { return callback(); }'
gcc -shared -fPIC lib.c -o libcall.so
compile -fvisibility=hidden main.c 'int call(void); int callback(void) { return 0; }' \
    'int main(void) { return call(); }'
finds hidden-definition callback gcc main.o libcall.so
says libcall.so main.o
compile main.c '__attribute__((visibility("hidden"))) int call(void);' \
    'int callback(void) { return 0; } int main(void) { return call(); }'
for linker in bfd lld; do
    finds hidden-definition call gcc main.o libcall.so -fuse-ld=$linker
done

afresh
write lib.c 'int draw(void) { return 0; }'
write lib.map 'PEN_2 { global: draw; };'
gcc -shared -fPIC lib.c -Wl,--version-script=lib.map,-soname,libpen.so -o libpen.so
compile main.c 'int draw(void); __asm__(".symver draw, draw@PEN_2");' \
    'int main(void) { return draw(); }'
quiet_everywhere gcc main.o -Wl,--no-as-needed libpen.so
write user.c 'int draw(void); int sketch(void) { return draw(); }'
gcc -shared -fPIC user.c libpen.so -o libsketch.so
write lib.map 'PEN_1 { global: draw; };'
gcc -shared -fPIC lib.c -Wl,--version-script=lib.map,-soname,libpen.so -o libpen.so
everywhere version-mismatch draw gcc main.o libpen.so
says PEN_1 PEN_2
compile sketcher.c 'int sketch(void); int main(void) { return sketch(); }'
finds version-mismatch draw gcc sketcher.o libsketch.so libpen.so -Wl,-rpath-link,.
says libsketch.so PEN_2
write lib.c 'int old(void) { return 0; } __asm__(".symver old, draw@PEN_1");'
finds version-mismatch draw gcc -shared -fPIC lib.c
gcc -shared -fPIC lib.c -Wl,--version-script=lib.map -o libpen.so
compile main.c 'int draw(void); int main(void) { return draw(); }'
everywhere version-mismatch draw gcc main.o libpen.so

afresh
compile plain.c 'int depth;'
compile local.c '__thread int depth;'
compile use_plain.c 'extern int depth; int main(void) { return depth; }'
compile use_local.c 'extern __thread int depth; int main(void) { return depth; }'
everywhere tls-mismatch depth gcc use_plain.o local.o
says __thread use_plain.o local.o
everywhere tls-mismatch depth gcc use_local.o plain.o
quiet_everywhere gcc use_local.o local.o
