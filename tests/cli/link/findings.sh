# shellcheck shell=sh
# What the tests of link-explain share. Source it before lib.sh, which changes the directory.

# write FILE LINE...
write() {
    write_file=$1
    shift
    printf '%s\n' "$@" >"$write_file"
}

# compile [FLAG...] FILE LINE...: writes a source and compiles it beside itself.
compile() {
    compile_flags=
    while [ "${1#-}" != "$1" ]; do
        compile_flags="$compile_flags $1"
        shift
    done
    write "$@"
    # shellcheck disable=SC2086 # several flags
    ${compiler:-gcc} $compile_flags -c "$1" -o "${1%.*}.o"
}

# pack ARCHIVE OBJECT...: the objects are then only in the archive.
pack() {
    rm -f "$1"
    ar rcs "$@"
    shift
    rm "$@"
}

# afresh: an empty directory for the next case, since files beside the inputs are evidence.
afresh() {
    # shellcheck disable=SC2154 # lib.sh sets it
    cd "$(mktemp -d "$scratch/case-XXXXXX")" || exit
}

# reports CAUSE SYMBOL ARGUMENT...: that is the only cause, and SYMBOL is among its symbols unless
# it is "-". The findings are left in `out`.
reports() {
    finds_cause=$1 finds_symbol=$2
    shift 2
    run 1 link-explain --format=tsv "$@"
    [ "$(sed 1d out | cut -f1 | sort -u)" = "$finds_cause" ] ||
        fail "$*: wanted $finds_cause: $(cat out)"
    [ "$finds_symbol" = - ] || cut -f3 out | grep -qxF -- "$finds_symbol" ||
        fail "$*: wanted $finds_symbol: $(cat out)"
    ! grep '{[a-z_]*}' out || fail "$*: a name in braces is left"
}

# finds CAUSE SYMBOL COMMAND...: the same for a link line.
finds() {
    finds_cause=$1 finds_symbol=$2
    shift 2
    reports "$finds_cause" "$finds_symbol" -- "$@"
}

# everywhere CAUSE SYMBOL COMMAND...: the same with each linker, ending with GNU ld.
everywhere() {
    need ld.lld ld.mold
    find_gold
    for linker in mold lld ${gold-} bfd; do
        finds "$@" -fuse-ld="$linker"
    done
}

# says TEXT...
says() {
    for text; do
        has out "$text"
    done
}

# suggests COMMAND: in the first finding; '' for none.
suggests() {
    equal "$(sed -n 2p out | cut -f6)" "$1"
}

# value KEY: that of the first finding.
value() {
    awk -F '\t' -v key="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == key) n = i } NR == 2 { print $n }' out
}

reports_nothing() {
    link-explain --format=json "$@" >out 2>err || fail "$*: $(cat out err)"
    is out </dev/null
}

# quiet COMMAND...: the link succeeds and raises no alarm.
quiet() {
    reports_nothing -- "$@"
}

quiet_everywhere() {
    need ld.lld ld.mold
    find_gold
    for linker in mold lld ${gold-} bfd; do
        quiet "$@" -fuse-ld="$linker"
    done
}
