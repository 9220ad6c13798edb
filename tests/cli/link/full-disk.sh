#!/bin/sh
# A full TMPDIR is trouble, and neither a fault of the link nor a reason to explain half of it.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need ld.lld ld.mold
find_gold
unshare -rm true || skip 'there are no private mounts here'

compile main.c 'char filler[20000] = {1}; int main(void) { return *filler; }'
mkdir small
for linker in bfd $gold lld mold; do
    run 0 reloc-explain --summary -- gcc main.c -fuse-ld="$linker"
    mv out whole
    outcomes=
    for size in 4 16 32 48 56 64 72 80 96 512; do
        status=0
        # shellcheck disable=SC2016 # for the inner shell
        unshare -rm sh -c 'mount -t tmpfs -o size=$0k none small && TMPDIR=small exec "$@"' $size \
            reloc-explain --summary -- gcc main.c -fuse-ld="$linker" >out 2>err || status=$?
        case $status in
        0) is out <whole ;;
        2) has err 'run out of room' ;;
        *) fail "status $status with $linker and $size KiB: $(cat err)" ;;
        esac
        outcomes=$outcomes$status
    done
    echo "$outcomes" >outcomes
    matches outcomes '^2+0+$'
done
