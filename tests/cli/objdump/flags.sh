#!/bin/sh
# What -p and -h say of the flags, tags and alignments that few files have.
. "${0%/*}/../lib.sh"

need clang-19 ld.lld-19
echo 'int answer(void) { return 42; }' >answer.c

# same_flags FILE E_FLAGS...
same_flags() {
    file=$1
    shift
    for flags; do
        poke "$file" 36 "$flags"
        equal "$(ol-objdump -p "$file" | grep private)" "$(objdump -p "$file" | grep private)"
    done
}

clang-19 --target=mipsel-linux-gnu -fPIC -c answer.c -o mips.o
ld.lld-19 -shared mips.o -o mips.so
run 0 ol-objdump -p mips.so
matches out '^  MIPS_RLD_VERSION     0x00000001$'
has out '[abi=O32] [mips32r2]'
clang-19 --target=armv7-linux-gnueabi -c answer.c -o arm.o
if is_gnu_2_40 objdump; then
    objdump -p mips.so | sed '/^MIPS ABI Flags/,$d' | is out
    same_flags mips.o '\0\0\0\0' '\377\7\0\17' '\0\120\0\260' '\0\40\0\240'
    same_flags arm.o '\0\0\0\0' '\377\7\0\0' '\0\10\0\0' '\34\0\0\1' '\34\0\0\2' '\41\6\300\4' \
        '\41\6\300\5' '\0\0\0\6'
fi

printf '.section .debug_frame\n.balign 8\n.zero 400\n' >frame.s
as --compress-debug-sections=zlib-gnu frame.s -o frame.o
index=$(readelf -SW frame.o | sed -n 's/^ *\[ *\([0-9]*\)\] \.zdebug_frame.*/\1/p')
poke frame.o $(($(od -An -tu8 -j40 -N8 frame.o) + index * 64 + 48)) '\10'
like_gnu objdump -h frame.o
matches out 'debug_frame +00000190 .* 2\*\*0$'
