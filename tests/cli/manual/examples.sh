#!/bin/sh
# The examples of the manual and the README give the output that they show.
# With --update, the pages are rewritten to show what they give.
top=$(cd "${0%/*}/../../.." && pwd)
. "${0%/*}/../lib.sh"

need gcc jq pkg-config aarch64-linux-gnu-gcc arm-none-eabi-gcc x86_64-w64-mingw32-gcc
[ "$(gcc -dumpmachine)" = x86_64-linux-gnu ] || skip "the examples show x86-64 code"
gcc --version | grep -qE '\(Debian 1[24]\.' || skip "the examples show what the gcc of Debian 12 and 13 makes"

export OBJLENS_COLUMNS=72
goal=${1:-}
stale=

# try PAGE DIR
try() {
    (cd "$2" && awk -v script=../command -f "$top/tests/cli/manual/examples.awk" "$1") >now
    if ! diff -u "$1" now; then
        if [ "$goal" = --update ]; then
            cat now >"$1"
        else
            stale="$stale ${1##*/}"
        fi
    fi
}

tutorial=$top/man/objlens-tutorial.7
mkdir tutorial
try "$tutorial" tutorial
for page in "$top/README" "$top"/man/*.[1-8]; do
    [ "$page" != "$tutorial" ] || continue
    cp -R tutorial files
    try "$page" files
    rm -r files
done
[ -z "$stale" ] || fail "stale examples in$stale; if the new output is right: make update-examples"
