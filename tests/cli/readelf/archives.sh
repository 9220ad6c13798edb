#!/bin/sh
# Members' titles and the index.
. "${0%/*}/../lib.sh"

mkdir directory
echo 'int first(void) { return 1; }' | gcc -xc -c - -o directory/first.o
echo 'int second, third;' | gcc -xc -c - -o directory/a_member_with_a_long_name.o
ar rcs whole.a directory/*.o
ar rcsT directory/thin.a directory/*.o
ar rcS bare.a directory/first.o
each_like_gnu readelf whole.a directory/thin.a <<'EOF'
-c
-cs
EOF
run 1 ol-readelf -c bare.a directory/first.o
has err 'bare.a: has no symbol index'
has err 'directory/first.o: is not an archive'
