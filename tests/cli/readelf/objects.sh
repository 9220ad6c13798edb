#!/bin/sh
# Every view of objects in both classes and byte orders.
. "${0%/*}/../lib.sh"

need clang-19
write_symbols_c
write_classes_cc
for target in x86_64-linux-gnu i686-linux-gnu x86_64-linux-gnux32 aarch64_be-linux-gnu \
    thumbv7-linux-gnueabihf riscv64-linux-gnu powerpc64le-linux-gnu s390x-linux-gnu mips-linux-gnu \
    mips64el-linux-gnuabi64; do
    clang-19 --target=$target -O1 -fPIC -c symbols.c -o "c-$target.o"
    clang-19 --target=$target -ffunction-sections -c classes.cc -o "cc-$target.o"
done
each_like_gnu readelf ./*.o <<'EOF'
-a
-aW
-l
-t
-tW
-srC
-srCW
-SsT
EOF
printf '.globl small, large\nsmall: large:\n.size small, 9\n.size large, 1234567\n' | as -o sizes.o
each_like_gnu readelf sizes.o <<'EOF'
-s --sym-base
-s --sym-base=0
-s --sym-base=8
-s --sym-base=10
-sW --sym-base=16
EOF
