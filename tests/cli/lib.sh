# shellcheck shell=sh
# Sourced by every test of the command line. A test runs in an empty directory of its own, with the
# built tools first on PATH, and builds its inputs from source.
set -eu
export LC_ALL=C
unset LANGUAGE NO_COLOR COLUMNS OBJLENS_COLUMNS MAKEFLAGS MAKELEVEL MFLAGS

# shellcheck source=tests/cli/samples.sh
. "${0%/tests/*}/tests/cli/samples.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

skip() {
    [ -z "${OBJLENS_NO_SKIPS:-}" ] || fail "$*"
    echo "SKIP: $*" >&2
    exit 77
}

# need PROGRAM...
need() {
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

# skip_part REASON: says that a part of the test is left out, and fails: `check || skip_part WHY`.
skip_part() {
    [ -z "${OBJLENS_NO_SKIPS:-}" ] || fail "$*"
    echo "SKIP in part: $*" >&2
    return 1
}

# have PROGRAM: for a part of the test that needs it.
have() {
    command -v "$1" >/dev/null || skip_part "$1 is not installed"
}

# find_gold: sets `gold` for a list of linkers, or to nothing. GNU binutils have dropped it.
# shellcheck disable=SC2034 # for the test
find_gold() {
    if have ld.gold; then gold=gold; else gold=; fi
}

# is_gnu_2_40 TOOL: for a part of the test that compares with its text, which moves between releases.
is_gnu_2_40() {
    "$1" --version | grep -q '^GNU .* 2\.40$' || skip_part "$1 is not from GNU binutils 2.40"
}

# any_release: for a test of instruction text, which follows the installed libopcodes.
is_any_release=
any_release() {
    is_any_release=1
}

# run STATUS COMMAND...: the command must exit with STATUS. Its output is left in `out` and `err`.
run() {
    wanted=$1
    shift
    status=0
    "$@" >out 2>err || status=$?
    [ "$status" -eq "$wanted" ] || fail "$* exited with $status, not $wanted: $(cat err)"
}

# has FILE TEXT, lacks FILE TEXT; matches FILE EXTENDED-REGEX
has() {
    grep -qF -- "$2" "$1" || fail "no '$2' in: $(cat "$1")"
}

lacks() {
    ! grep -qF -- "$2" "$1" || fail "'$2' in: $(cat "$1")"
}

matches() {
    grep -qE -- "$2" "$1" || fail "nothing like '$2' in: $(cat "$1")"
}

# is FILE: the file holds exactly the standard input.
is() {
    diff -u - "$1" >&2 || fail "$1 is not as expected"
}

equal() {
    [ "$1" = "$2" ] || fail "got '$1', wanted '$2'"
}

# like_gnu TOOL ARGUMENT...: ol-TOOL succeeds and prints what GNU's TOOL does. That
# must be of 2.40, unless the test has called any_release.
like_gnu() {
    tool=$1
    shift
    run 0 "ol-$tool" "$@"
    [ -n "$is_any_release" ] || is_gnu_2_40 "$tool" || return 0
    if [ "$tool" = nm ]; then
        # Otherwise it loads every installed plugin, and they write to its output.
        nm --plugin "$(gcc -print-file-name=liblto_plugin.so)" "$@" >gnu 2>gnu.err
    else
        "$tool" "$@" >gnu 2>gnu.err
    fi || fail "GNU $tool $* failed: $(cat gnu.err)"
    diff -u gnu out >&2 || fail "ol-$tool $* differs from GNU's"
}

# each_like_gnu TOOL FILE...: the same for each line of flags on the standard input.
each_like_gnu() {
    each_tool=$1
    shift
    while read -r flags; do
        # shellcheck disable=SC2086 # several flags
        like_gnu "$each_tool" $flags "$@" </dev/null
    done
}

# poke FILE OFFSET BYTES: overwrites bytes, given as for printf.
poke() {
    # shellcheck disable=SC2059 # the escapes are the point
    printf "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}
