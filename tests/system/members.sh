#!/bin/sh
# A static C++ program takes hundreds of members. link-explain lists those that each linker does.
. "${0%/*}/../cli/lib.sh"

need g++ ld.lld ld.mold
find_gold
cat >main.cc <<'END'
#include <fstream>
#include <thread>
int main(int, char **argv) { std::thread([&] { std::ofstream(argv[1]) << 1.5; }).join(); }
END
g++ -c main.cc

# The linker's own list, as "archive(member)". mold traces every member that it reads.
listed_by() {
    if [ "$1" = mold ]; then
        g++ -static -fuse-ld=mold main.o -Wl,-Map=map && grep -o '/[^ ]*\.a([^)]*)' map
    else
        g++ -static -fuse-ld="$1" main.o -Wl,-t,-t | sed 's/^(\(.*\))\(.*\)/\1(\2)/' | grep '\.a('
    fi
}

for linker in bfd $gold lld mold; do
    listed_by "$linker" | sed 's|.*/||' | sort -u >listed
    [ "$(wc -l <listed)" -gt 300 ] || fail "$linker lists too few members"
    run 0 link-explain --members -- g++ -static -fuse-ld="$linker" main.o
    sed 's|.*/||' out | sort -u >members
    # mold's map lacks a member of which nothing is left.
    if [ "$linker" = mold ]; then comm -23 listed members; else comm -3 listed members; fi >differ
    is differ </dev/null
done
