#!/bin/sh
# Meson relinks a library's users only when what readelf and nm say of it has changed.
# shellcheck source=tests/system/client.sh
. "${0%/*}/client.sh"

need meson
mkdir meson-private
interface() {
    rm -f symbols
    meson --internal symbolextractor . libshapes.so.1 libshapes.so.1 symbols && cat symbols
}
agrees nm interface
has called readelf
has out '[libshapes.so.1]'
matches out '^shape_table.* B 100$'
