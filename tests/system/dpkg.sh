#!/bin/sh
# dpkg asks objdump what a library offers, and which versions of which packages a file needs.
# shellcheck source=tests/system/client.sh
. "${0%/*}/client.sh"

need dpkg-gensymbols dpkg-shlibdeps
mkdir debian
printf 'Source: shapes\n\nPackage: libshapes1\nArchitecture: any\n' >debian/control

symbols() {
    dpkg-gensymbols -q -c0 -plibshapes1 -v1.0 -P. -elibshapes.so.1 -O
}
agrees objdump symbols
has out 'shape_error@SHAPES_1 1.0'

dependencies() {
    dpkg-shlibdeps -O libshapes.so.1
}
agrees objdump dependencies
has out 'libc6 (>= '
