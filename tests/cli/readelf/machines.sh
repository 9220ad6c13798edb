#!/bin/sh
# The machines that are known by name: AVR, BPF, LoongArch, SPARC and Xtensa.
. "${0%/*}/../lib.sh"
# shellcheck source=tests/cli/readelf/types.sh
. "${0%/*}/types.sh"

need clang-19 yaml2obj-19
echo 'extern int value; int far(void); int near(void) { return far() + value; }' >near.c
for target in avr bpfel bpfeb loongarch64-linux-gnu loongarch32-linux-gnu sparc-linux-gnu \
    sparcv9-linux-gnu; do
    clang-19 --target=$target -fintegrated-as -w -g -O1 -c near.c -o $target.o
done
for object in bpf*.o loongarch*.o sparc*.o; do
    run 0 ol-nm -l "$object"
    matches out 'T near.*near\.c:1$'
done
each_like_gnu readelf ./*.o <<'EOF'
-a
-aW
EOF
like_gnu objdump -fhr sparc-linux-gnu.o
like_gnu objdump -fhr sparcv9-linux-gnu.o

for machine in 'AVR 32 LSB' 'XTENSA 32 LSB' 'BPF 64 LSB' 'LOONGARCH 64 LSB' 'SPARC 32 MSB' \
    'SPARC32PLUS 32 MSB' 'SPARCV9 64 MSB'; do
    # shellcheck disable=SC2086 # three words
    with_types $machine $(seq 0 255)
    like_gnu readelf -rW types.o
done

# SPARC V9 keeps a second addend above the type.
with_types SPARCV9 64 MSB 0x1221 0xffffff21 0x21 0x1203
like_gnu readelf -r types.o
like_gnu objdump -r types.o
run 0 ol-readelf -rW types.o
matches out 'R_SPARC_OLO10 .* sym \+ 2000003 \+ 12$'

symbol_type=0xd symbol_value=7
with_types SPARCV9 64 MSB 0
like_gnu readelf -s types.o
like_gnu objdump -t types.o
has out REG_G7
unset symbol_type symbol_value

# flags_are OFFSET FILE BYTES...
flags_are() {
    offset=$1 file=$2
    shift 2
    for bytes; do
        poke "$file" "$offset" "$bytes"
        like_gnu readelf -h "$file"
    done
}
flags_are 36 avr.o '\0' '\5' '\7' '\63' '\200' '\353'
flags_are 48 sparcv9-linux-gnu.o '\0\0\0\1' '\0\0\2\2' '\0\200\17\0'

printf '.gnu_attribute 4, 0x523\n.gnu_attribute 8, 0x1008\n' | as -o attributes.o
poke attributes.o 18 '\53\0'
like_gnu readelf -A attributes.o
has out 'Tag_GNU_Sparc_HWCAPS: mul32|div32|vis|fmaf|vis3'

# Rows have the names of today, which GNU 2.40 lacks.
run 0 ol-readelf -r --format=tsv bpfel.o
has out R_BPF_64_64
with_types LOONGARCH 64 LSB 110
run 0 ol-readelf -r --format=tsv types.o
has out R_LARCH_CALL36

run 0 reloc-explain --format=tsv avr.o
matches out 'R_AVR_32.*unknown'
lacks out "$(printf '\tok')"
