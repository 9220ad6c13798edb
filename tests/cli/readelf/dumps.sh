#!/bin/sh
# Sections as bytes and as strings.
. "${0%/*}/../lib.sh"

cat >contents.s <<'EOF'
.section .words, "a"
.asciz "one", "two\nlines\n", "\1late start", "a\tb", "café"
.section .debug_str
.fill 200, 1, 'x'
.byte 0
.data
.quad elsewhere
.bss
.zero 4
.section .escapes
.asciz "a\033[0m\233"
EOF
gcc -c contents.s
objcopy --compress-debug-sections=zlib contents.o zlib.o
objcopy --compress-debug-sections=zstd contents.o zstd.o
each_like_gnu readelf contents.o zlib.o zstd.o <<'EOF'
-p .words -x .words
-x .data -p .data -x .bss -x 1
-x .debug_str
-z -x .debug_str -p .debug_str
-t
EOF
run 0 ol-readelf -p .escapes -x .absent contents.o
has out 'a^[[0m\x9b'
has err "contents.o: has no section named '.absent'"

# Long enough to be divided among threads, with a continued line that goes on past a NUL.
printf '.data\n.rept 200000\n.ascii "one\\n\\1\\0two\\0\\0"\n.endr\n.ascii "end"\n' | as -o long.o
like_gnu readelf -p .data -x .data long.o
