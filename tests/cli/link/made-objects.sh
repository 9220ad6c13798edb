#!/bin/sh
# What compilers and linkers make on the way is found again, and stays out of the user's directory.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need clang-19 ld.lld-19 ld.mold gfortran g++

write main.c 'int step(int); int main(int n, char **v) { return step(n); }'
write step.c 'int total; __attribute__((noinline)) int step(int n) { return total += n; }'
for lto in full thin; do
    run 0 reloc-explain --format=tsv -- clang-19 -flto=$lto -fuse-ld=lld main.c step.c
    matches out '\.lto\..*total	.*	ok	'
    is err </dev/null
done

# Some releases of mold cannot write a map of this link.
run 0 reloc-explain --format=tsv -- gcc -fuse-ld=mold -Wl,--defsym=alias=step main.c step.c
matches out '	total	.*	ok	'
lacks err 'no output'

afresh
mkdir modules
write old.f90 'module old' 'integer :: x' end
gfortran -c -Jmodules old.f90
write new.f90 'module new' 'integer :: y' end
write main.f90 'use old' 'use new' 'x = y' end
write old.cc 'export module old;' 'export int x;'
g++ -std=c++20 -fmodules-ts -c old.cc -o old-cc.o
write new.cc 'export module fresh;' 'export int y;'
write main.cc 'import old;' 'import fresh;' 'int main() { return x + y; }'
before=$(find . -type f -exec cksum {} + | sort)
link-explain -- gfortran -Jmodules new.f90 main.f90 old.o >../out
link-explain -- gfortran -Imodules new.f90 main.f90 old.o >../out
link-explain -- g++ -std=c++20 -fmodules-ts old.cc new.cc main.cc >../out
link-explain -- g++ -std=c++20 -fmodules-ts new.cc main.cc old-cc.o >../out
equal "$(find . -type f -exec cksum {} + | sort)" "$before"
