#!/bin/sh
# Where each symbol binds, against the real loader.
. "${0%/*}/../lib.sh"
. "${0%/*}/loader-lib.sh"

need g++
uses='void *use(int i) { return i ? (void *)f : (void *)&v; } int call(void) { return f(); }'

# Interposition by a weak symbol, and the ways to opt out of it.
library ./libweak.so '__attribute__((weak)) int v; __attribute__((weak)) int f(void) { return 0; }'
library ./libplain.so "int v; int f(void) { return 1; } $uses"
library ./libsymbolic.so "int v; int f(void) { return 1; } $uses" -Wl,-z,now
# The linker would bind these itself, so the flag is added afterwards.
offset=$(readelf -dW libsymbolic.so | awk '/offset/ { at = $5 } /^ 0x/ { n++ }
    /\(FLAGS\)/ { print at " + 16 * " n " - 8" }')
# shellcheck disable=SC2004 # an expression, not a number
poke libsymbolic.so $(($offset)) '\012'
library ./libprotected.so '__attribute__((visibility("protected"))) int v; int *p = &v;' -fuse-ld=bfd
program first 'extern int absent __attribute__((weak)); int main(void) { return !&absent; }' \
    -L. -lweak -lplain -lsymbolic -lprotected
like_loader ./first .
has record 'bind|./libplain.so|f|./libweak.so'
has record 'bind|./libsymbolic.so|f|./libsymbolic.so'
has record 'bind|./libprotected.so|v|./libprotected.so'
has record 'bind|./first|absent|-|-'

# A copy of v and the PLT entry of f serve everyone, but for the copying and the calls.
library ./libcalls.so 'int f(void); int g(void) { return f(); }'
program fixed 'extern int v; int f(void); int main(void) { return v + (int)(long)f; }' \
    -fno-pie -no-pie -L. -lplain -lcalls
like_loader ./fixed .
has record 'bind|./fixed|v|./libplain.so'
has record 'bind|./libplain.so|v|./fixed'
has record 'bind|./libplain.so|f|./fixed'
has record 'bind|./libcalls.so|f|./libplain.so'

# A thread-local symbol may be at offset 0.
library ./libtls.so '__thread int t;'
program tls 'extern __thread int t; int main(void) { return t; }' -L. -ltls
like_loader ./tls .
has record 'bind|./tls|t|./libtls.so'

# Versions. Each program's status says which definition it really got.
caller='int f(void), g(void); int main(void) { return f() + 10 * g(); }'
library ./libv.so 'int f(void) { return 0; } int g(void) { return 0; }'
library ./libother.so 'int other;'
program before "$caller" -L. -lv
echo 'V1 { }; V2 { global: g; } V1; V3 { } V2;' >versions
library ./libv.so '__attribute__((symver("f@V1"))) int f1(void) { return 1; }
    __attribute__((symver("f@@V3"))) int f3(void) { return 3; } int g(void) { return 2; }' \
    -Wl,--version-script=versions
program after "$caller" -L. -lother -lv
echo 'OTHER { global: f; };' >versions
library ./libother.so 'int f(void) { return 7; } int g(void) { return 8; }' \
    -Wl,--version-script=versions
run 21 env LD_LIBRARY_PATH=. ./before
like_loader ./before .
has record 'bind|./before|f|./libv.so|V1'
has record 'bind|./before|g|./libv.so|V2'
run 83 env LD_LIBRARY_PATH=. ./after
like_loader ./after .
has record 'bind|./after|f|./libv.so|V3'
has record 'bind|./after|g|./libother.so|-'

# A unique symbol has one definition, though each library asks for its own version of it.
unique_library() {
    name=$1
    shift
    echo "$name { global: *; };" >versions
    echo "inline int one; int *$name() { return &one; }" |
        g++ -std=c++17 -shared -fPIC -xc++ - -o "lib$name.so" -Wl,--version-script=versions \
            -Wl,--no-as-needed "$@"
}
unique_library x
unique_library y
program unique 'int main(void) { return 0; }' -L. -lx -ly
like_loader ./unique .
has record 'bind|./libx.so|one|./liby.so'
unique_library y -L. -lx
like_loader ./unique .
has record 'bind|./liby.so|one|./libx.so'

# The older hash table serves as well as GNU's.
for style in sysv gnu; do
    library ./libhashed.so "$(seq 700 | sed 's/.*/int v&, *p& = \&v&;/')" -Wl,--hash-style=$style
    program hashed 'extern int v1, v700; int v350; int main(void) { return v1 + v700; }' \
        -L. -lhashed -Wl,--hash-style=$style
    like_loader ./hashed .
    has record 'bind|./libhashed.so|v350|./hashed'
done

# Every version that is lacking, with its symbols; and the definitions of a name in order.
three='int f(void) { return 0; } int g(void) { return 0; } int h(void) { return 0; }'
echo 'V1 { }; V2 { global: f; g; } V1; V3 { global: h; } V2;' >versions
library ./libv.so "$three" -Wl,--version-script=versions
program newer 'int f(void), g(void), h(void); int main(void) { return f() + g() + h(); }' \
    -L. -lv -lplain
echo 'V0 { }; V1 { global: *; } V0;' >versions
library ./libv.so "$three" -Wl,--version-script=versions
run 1 env LD_LIBRARY_PATH=. ./newer
equal "$(grep -o 'V[0-9]' err | sort | xargs)" 'V2 V3'
PROBE_LIBRARY_PATH=. PROBE_WHY=f probe-loader ./newer >record
matches record '^lacks\|./newer\|V2\|./libv.so\|for (f g|g f)\|has V0 V1$'
has record 'lacks|./newer|V3|./libv.so|for h|has V0 V1'
equal "$(grep ^defines record | xargs)" 'defines|./libv.so|V1 defines|./libplain.so|-'

# Over a library without any versions, the loader only warns.
library ./libv.so "$three int puts(const char *), (*p)(const char *) = puts;"
run 0 env LD_LIBRARY_PATH=. ./newer
has err 'no version information'
PROBE_LIBRARY_PATH=. probe-loader ./newer >record
has record 'warns|./newer|V3'
run 0 reloc-explain --library-path=. newer

# A program starts without a function that is bound lazily.
for when in lazy:0 now:127; do
    library ./liblate.so 'int gone(void); int late(void) { return gone(); }' -Wl,-z,${when%:*}
    program late 'int main(void) { return 0; }' -L. -llate
    run ${when#*:} env LD_LIBRARY_PATH=. ./late
    PROBE_LIBRARY_PATH=. probe-loader ./late >record
    equal "$(grep ^unbound record)" "unbound|./liblate.so|gone|${when%:*}"
done

# Ez and FY have the same hash. Past the limit, each lookup of such a name would be slow.
colliding() {
    awk -v count="$1" 'BEGIN { for (i = 0; i < count; i++) {
        name = ""
        for (bit = 1; bit < 8192; bit *= 2) name = name (int(i / bit) % 2 ? "Ez" : "FY")
        print ".data\n.globl " name "\n" name ": .byte 0" } }' |
        gcc -shared -nostdlib -xassembler - -Wl,--hash-style=gnu -o libmany.so
}
absent=EzEzEzEzEzEzEzEzEzEzEzEzEz
library ./libasks.so "extern int $absent; int *p = &$absent;"
colliding 4000
run 0 env PROBE_PRELOAD=./libmany.so probe-loader libasks.so
colliding 4200
run 1 env PROBE_PRELOAD=./libmany.so probe-loader libasks.so
has err 'more than the limit of 4096 symbols in one hash chain'
