# shellcheck shell=sh
# For the tests of programs that call binutils and read what those print.
. "${0%/*}/../cli/lib.sh"

need gcc nm objdump readelf
cat >shapes.c <<'END'
#include <math.h>
int shape_count = 2;
int shape_table[64];
__thread int shape_error;
__attribute__((weak)) int shape_hook(void) { return 0; }
double shape_side(double area) { return cbrt(area); }
int helper(void) { return shape_count; }
END
echo 'double shape_side(double); int main(void) { return shape_side(0) > 0; }' >main.c
echo 'SHAPES_1 { global: shape_*; local: *; };' >shapes.map
gcc -shared -fPIC shapes.c -Wl,-soname,libshapes.so.1,--version-script=shapes.map -lm -o libshapes.so.1
gcc main.c libshapes.so.1 -Wl,-rpath,"$PWD" -o prog

mkdir stand-ins
for tool in nm objdump readelf; do
    printf '#!/bin/sh\necho %s >>"%s/called"\nexec ol-%s "$@"\n' $tool "$PWD" $tool >stand-ins/$tool
    chmod +x stand-ins/$tool
done

# agrees TOOL FUNCTION: it prints the same, into `out`, with GNU's tools and with objlens first on
# PATH, where it must call TOOL.
agrees() {
    : >called
    "$2" >gnu 2>err || fail "$2 fails with GNU's tools: $(cat err)"
    (PATH=$PWD/stand-ins:$PATH && "$2") >out 2>err || fail "$2 fails: $(cat err)"
    has called "$1"
    is out <gnu
}
