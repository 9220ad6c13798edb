#!/bin/sh
# The listing jobs' peak memory, which must not grow with the number of files or members.
# shellcheck disable=SC2086 # commands are lists of words
# shellcheck source=tests/bench/lib.sh
. "${0%/*}/lib.sh"

llvm=/usr/lib/llvm-19/lib
need binutils:ar llvm-19-dev:$llvm/libLLVMCore.a
limit=100
status=0

row() {
    printf '%-28s %9s %9s %9s %9s  %s\n' "$@"
}

mkdir members
for archive in "$llvm"/libLLVM*.a; do
    directory=members/${archive##*/}
    mkdir "$directory"
    ar x --output "$directory" "$archive"
    echo "$archive"
done >archives
cat archives archives archives archives >four-times
find members -type f | sort >objects
ar qcS joined.a @objects

echo "Peak memory in MiB on LLVM 19's static libraries; the limit is $limit"
row command archives '4 times' objects 'as one .a' ''
for command in ol-nm 'ol-nm -C' ol-size 'ol-readelf -rW' 'ol-readelf -sW' 'ol-objdump -rt'; do
    peaks='' verdict=ok
    for input in @archives @four-times @objects joined.a; do
        peak=$(peak_mib $command $input)
        peaks="$peaks $peak"
        [ "$peak" -lt $limit ] || verdict=over status=1
    done
    row "$command" $peaks $verdict
done
exit $status
