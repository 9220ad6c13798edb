# shellcheck shell=sh
# Sourced by every benchmark. It runs in an empty directory of its own and measures the tools on PATH.
set -eu
export LC_ALL=C

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' HUP INT TERM
cd "$scratch"

fail() {
    echo "bench: $*" >&2
    exit 2
}

# need PACKAGE:PROGRAM-OR-FILE...
need() {
    missing=
    for pair in time:/usr/bin/time "$@"; do
        [ -e "${pair#*:}" ] || command -v "${pair#*:}" >/dev/null || missing="$missing ${pair%%:*}"
    done
    [ -z "$missing" ] || fail "install these Debian packages:$missing"
}

# peak_mib COMMAND...: its peak resident memory, mapped files included. It has to succeed, unless
# may_fail is set or it is eu-nm, to which a member without symbols is a failure.
peak_mib() {
    /usr/bin/time --quiet -o peak -f %M "$@" >/dev/null 2>err || [ "$1" = eu-nm ] ||
        [ -n "${may_fail:-}" ] || fail "$1 failed: $(head -n 3 err)"
    echo $((($(cat peak) + 1023) / 1024))
}

# timed RUNS COMMAND...: the shortest wall time and the mean processor time, in milliseconds.
timed() {
    runs=$1
    shift
    hyperfine --shell=none --ignore-failure --runs "$runs" --command-name timed \
        --export-csv times.csv "$*" >/dev/null 2>err || fail "$(cat err)"
    awk -F, 'NR == 2 { printf "%.2f %.2f\n", 1000 * $7, 1000 * ($5 + $6) }' times.csv
}

# holds CONDITION: arithmetic with fractions.
holds() {
    awk "BEGIN { exit !($1) }"
}
