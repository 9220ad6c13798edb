#!/bin/sh
# The library exports what objlens.h declares, and beyond that only what the tools use.
top=$(cd "${0%/*}/../.." && pwd)
built=$(dirname "$(command -v ol-nm)")/.libs
. "${0%/*}/../cli/lib.sh"

section() {
    awk -v node="$1" '/^OBJLENS/ { inside = $1 ~ node } inside && /ol_/ { print $1 }' "$top/lib/objlens.map" |
        tr -d ';' | sort
}

need gcc
gcc -E -P "$top/lib/objlens.h" | grep -o '\<ol_[a-z_]*(' | tr -d '(' | sort >declared
section '_[0-9]' | is declared

# A static build imports nothing, and one without the disassembler uses less.
if [ -f "$built/libobjlens.so" ] && ! ol-objdump -d "$built/ol-size" 2>&1 | grep -q without-opcodes; then
    (cd "$built" && ol-nm -Duj ol-nm ol-objdump ol-readelf ol-size link-explain reloc-explain) |
        sed -n 's/@OBJLENS_PRIVATE$//p' | sort -u >used
    section PRIVATE | is used
fi
