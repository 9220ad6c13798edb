#!/bin/sh
# The public ABI only grows: every line of abi.txt still holds. With --update, the file then gets
# the lines of what has been added.
here=$(cd "${0%/*}" && pwd)
library=$(dirname "$(command -v ol-nm)")/.libs/libobjlens.so
. "${0%/*}/../cli/lib.sh"

need gcc
[ "$(gcc -dumpmachine)" = x86_64-linux-gnu ] || skip "the sizes are those of x86-64"

# GCC writes a header's constants, records and functions in Go, one to a line. A record may gain
# members at its end, unless callers make it or step through an array of it.
gcc -x c -S -fdump-go-spec=header.go "$here/../../lib/objlens.h" -o header.s
sed 's/^\/\/ //; s/\([ *(]\)_\(ol_\|OL_\|sizeof\)/\1\2/g; s/]_/]/g; s/ __asm__.*//' header.go | awk '
    $1 == "type" && $2 ~ /^ol_/ && $3 == "struct" {
        count = split(substr($0, index($0, "{") + 2), members, "; ")
        for (i = 1; i < count; i++)
            if (members[i] !~ /^Godump/)
                printf "%s %02d %s\n", $2, ++place[$2], members[i]
    }
    $1 == "func" && $2 ~ /^ol_/ || $2 ~ /^OL_/ ||
    $2 ~ /^sizeof_ol_(assignment|bytes|error|number|problem|relocations?|term|use_site)$/ {
        sub(/^[a-z]* /, "")
        print
    }' >facts
if [ -f "$library" ]; then
    ol-nm -DUj "$library" | grep '@OBJLENS_[0-9]' >>facts
else
    grep @ "$here/abi.txt" >>facts # a static build has no versions
fi
sort -u facts -o facts

comm -23 "$here/abi.txt" facts >broken
is broken </dev/null
[ "${1:-}" != --update ] || cp facts "$here/abi.txt"
cmp -s facts "$here/abi.txt" || fail "the ABI has grown; record that with: make update-abi"
