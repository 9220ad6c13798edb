#!/bin/sh
# missing-library, missing-object and shadowed-library.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need g++ clang

compile main.c 'double cbrt(double), hypot(double, double);' \
    'int main(int n, char **v) { return cbrt(n) + hypot(n, n); }'
everywhere missing-library hypot gcc main.o
finds missing-library cbrt clang main.o -o prog
suggests 'clang main.o -lm -o prog'
finds missing-library cbrt gcc -static main.o
suggests 'gcc -static main.o -lm'

# Many symbols, one fault.
afresh
compile main.cc '#include <iostream>' '#include <string>' \
    'int main(int, char **v) { std::cout << std::string(v[0]) << *new int << std::endl; }'
everywhere missing-library _ZSt4cout gcc main.o
equal "$(sed 1d out | cut -f7 | sort -u)" 1
run 1 link-explain -- gcc main.o
equal "$(grep -c '^error' out)" 1
says g++ 'gcc main.o -lstdc++' more

# Two faults share one command.
compile root.c 'double cbrt(double); double root(double x) { return cbrt(x); }'
finds missing-library cbrt gcc main.o root.o
suggests 'gcc main.o root.o -lstdc++ -lm'

afresh
mkdir build
compile main.c 'int knead(void); int main(void) { return knead(); }'
compile -fPIC build/dough.c 'int knead(void) { return 0; }'
gcc -shared build/dough.o -o build/libdough.so.1
pack build/libdough.a build/dough.o
everywhere missing-library knead gcc main.o -ldough
suggests 'gcc main.o -ldough -fuse-ld=bfd -Lbuild'
finds missing-library knead gcc main.o -Lbuild -llibdough
suggests 'gcc main.o -Lbuild build/libdough.a'
finds missing-library knead gcc main.o -Lbuild
suggests 'gcc main.o -Lbuild -ldough'
finds missing-library - gcc main.o -lno-such-thing
suggests ''
rm build/libdough.a
finds missing-library knead gcc main.o -Lbuild -ldough
says libdough.so.1 'symbolic link'
mv build/libdough.so.1 build/libdough.so
finds missing-library knead gcc -static main.o -Lbuild -ldough
says 'only the shared'

# A shared library's own need.
compile -fPIC oven.c 'int knead(void); int bake(void) { return knead(); }'
gcc -shared oven.o -o liboven.so
compile baker.c 'int bake(void); int main(void) { return bake(); }'
find_gold
for linker in bfd $gold lld; do
    finds missing-library knead gcc baker.o -L. -Lbuild -loven -fuse-ld="$linker"
    says liboven.so -ldough
done

gcc -shared oven.o -Lbuild -ldough -o liboven.so
finds missing-library knead gcc baker.o -L. -Lbuild -loven
suggests 'gcc baker.o -L. -Lbuild -loven -Wl,-rpath-link=build'

afresh
compile main.cc 'struct Loaf { virtual ~Loaf(); int slices(); };' \
    'int main() { return Loaf().slices(); }'
compile loaf.cc 'struct Loaf { virtual ~Loaf(); int slices(); };' \
    'Loaf::~Loaf() {}' 'int Loaf::slices() { return 0; }'
everywhere missing-object _ZTV4Loaf g++ main.o
finds missing-object main g++ loaf.o
suggests 'g++ loaf.o main.o'
finds missing-object - g++ main.o lof.o
says 'does not exist'
finds missing-object - clang --sysroot=/nowhere main.o
says 'start-up file'

afresh
write main.c 'int slice(void);' 'int main(void) { return slice(); }'
write knife.c 'int slice(void)' '{' '    return 0;' '}'
finds missing-object slice gcc main.c -o prog
suggests 'gcc main.c knife.c -o prog'
compile knife.c 'int old(void) { return 0; }'
pack libknife.a knife.o
compile knife.c 'int slice(void) { return 0; }'
finds missing-object slice gcc main.c libknife.a
says 'out of date'

afresh
mkdir old new
compile main.c 'int fresh(void); int main(void) { return fresh(); }'
compile -fPIC stale.c 'int stale(void) { return 0; }'
compile -fPIC fresh.c 'int fresh(void) { return 0; }'
gcc -shared stale.o -o libstale.so
pack old/libcrumb.a stale.o
pack new/libcrumb.a fresh.o
everywhere shadowed-library fresh gcc main.o -Lold -Lnew -lcrumb
says old/libcrumb.a new/libcrumb.a
mv libstale.so new/libcrumb.so
everywhere shadowed-library fresh gcc main.o -Lnew -lcrumb
says new/libcrumb.so new/libcrumb.a
suggests 'gcc main.o -Lnew new/libcrumb.a -fuse-ld=bfd'

need arm-none-eabi-gcc
afresh
compiler='arm-none-eabi-gcc -mcpu=cortex-m0'
compile main.c 'int main(int n, char **v) { return 9 / n; }'
finds missing-library __aeabi_idiv arm-none-eabi-gcc -mcpu=cortex-m0 -nostdlib -e main main.o
says -lgcc
finds missing-library _exit arm-none-eabi-gcc -mcpu=cortex-m0 main.o
suggests 'arm-none-eabi-gcc -mcpu=cortex-m0 main.o --specs=nosys.specs'

# A dependency that is nowhere, a vtable in a directory below, and a definition under #if.
afresh
compiler=gcc
echo 'int deep(void) { return 0; }' | gcc -shared -fPIC -xc - -o libdeep.so
echo 'int deep(void); int top(void) { return deep(); }' | gcc -shared -fPIC -xc - -L. -ldeep -o libtop.so
rm libdeep.so
compile main.c 'int top(void); int main(void) { return top(); }'
finds missing-library deep gcc main.o libtop.so
says libdeep.so -rpath-link
echo 'int deep(void); int top(void) { return deep(); }' | gcc -shared -fPIC -xc - -o libtop.so
finds not-defined deep gcc main.o libtop.so
says 'The library libtop.so' 'depends on'
compile top.c '#ifdef WANTED' 'int top(void) { return 0; }' '#endif'
rm libtop.so
finds not-defined top gcc main.o top.o
says 'Line 2 of top.c' '#if'
mkdir core
echo 'int top(void) { return 0; }' | gcc -shared -fPIC -xc - -o core/libtop.so.1
finds missing-library - gcc -static main.o -Lcore -ltop
says 'has to be a static library'

afresh
mkdir core
write cart.h 'struct Cart { Cart() {} virtual int sum(); };'
compile cart.cc '#include "cart.h"' 'int Cart::sum() { return 0; }'
compile main.cc '#include "cart.h"' 'int main() { Cart cart; }'
pack core/libcart.a cart.o
finds missing-library _ZTV4Cart g++ main.o
suggests 'g++ main.o core/libcart.a'
