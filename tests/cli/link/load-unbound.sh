#!/bin/sh
# Symbols and versions that the loader cannot bind. The real loader has to fail too.
# shellcheck disable=SC2016 # $ORIGIN is for the loader
. "${0%/*}/findings.sh"
. "${0%/*}/../layout/loader-lib.sh"
. "${0%/*}/../lib.sh"
need gcc g++

# fails CAUSE SYMBOL PROGRAM [PLUGIN...]
fails() {
    fails_cause=$1 fails_symbol=$2
    shift 2
    ! "$@" >/dev/null 2>&1 || fail "$* works"
    fails_program=$1
    shift
    for plugin; do
        set -- "$@" "--dlopen=$plugin"
        shift
    done
    reports "$fails_cause" "$fails_symbol" "$fails_program" "$@"
}

# tool [ARGUMENT...]
tool() {
    program tool 'int ink(void), blot(void); int main(void) { return ink() + blot(); }' \
        lib/libink.so -Wl,--enable-new-dtags,-rpath,'$ORIGIN/lib' "$@"
}

old='int ink(void) { return 0; }'
new="$old int blot(void) { return 0; }"

library lib/libink.so "$new"
tool -Wl,-z,lazy
library lib/libink.so "$old"
fails missing-symbol blot ./tool
says 'probably came from lib/libink.so' 'first such call'
library lib/libink.so "$new"
tool -Wl,-z,now
library lib/libink.so "$old"
fails missing-symbol blot ./tool
lacks out 'first such call'
library newer/libink.so "$new"
fails wrong-library blot ./tool
says 'newer/libink.so has it' RUNPATH 'front of LD_LIBRARY_PATH'
env LD_LIBRARY_PATH=newer ./tool
library lib/libink.so "$new"
tool -Wl,--disable-new-dtags
library lib/libink.so "$old"
fails wrong-library blot ./tool
says 'RPATH comes before' LD_PRELOAD
host host
library first.so 'int ink(void); int run(void) { return ink(); }' lib/libink.so -Wl,-rpath,'$ORIGIN/lib'
library second.so 'int blot(void); int run(void) { return blot(); }' newer/libink.so -Wl,-rpath,'$ORIGIN/newer'
fails wrong-library blot ./host ./first.so ./second.so
says 'first.so has already brought in lib/libink.so'

afresh
write old.map 'INK_1.9 { ink; }; INK_1.10 { } INK_1.9;'
write new.map 'INK_1.9 { ink; }; INK_1.11 { blot; } INK_1.9;'
library lib/libink.so "$new" -Wl,--version-script=new.map
tool
library lib/libink.so "$old" -Wl,--version-script=old.map
fails missing-version blot ./tool
says 'version INK_1.11' 'newest is INK_1.10'
library newer/libink.so "$new" -Wl,--version-script=new.map
fails wrong-library blot ./tool
rm -r newer
write moved.map 'INK_1.9 { ink; blot; }; INK_1.11 { } INK_1.9;'
library lib/libink.so "$new" -Wl,--version-script=moved.map
fails missing-symbol blot ./tool
says 'has only blot@INK_1.9'
library lib/libink.so.1 "$new" -Wl,--version-script=new.map
cp lib/libink.so.1 lib/libink.so
tool
library lib/libink.so.2 "$old" -Wl,--version-script=old.map
ln -sf libink.so.2 lib/libink.so.1
fails missing-version blot ./tool
says 'is really libink.so.2'

# The rules for a link serve here too.
afresh
write name.cc '#include <string>' 'std::string name() { return ""; }'
write main.cc '#include <string>' 'std::string name(); int main() { return name().size(); }'
g++ -shared -fPIC name.cc -o libname.so
g++ main.cc -L. -lname -Wl,-rpath,'$ORIGIN' -o tool
g++ -shared -fPIC -D_GLIBCXX_USE_CXX11_ABI=0 name.cc -o libname.so
fails cxx11-abi - ./tool
write name.cc '#include <string>' 'std::string name(int) { return ""; }'
g++ -shared -fPIC name.cc -o libname.so
fails signature-mismatch - ./tool
says 'Rebuild tool'

host host
write base.cc 'struct Base { virtual ~Base(); }; Base::~Base() {}'
write plugin.cc 'struct Base { virtual ~Base(); }; struct Mine : Base {} mine;'
g++ -shared -fPIC -fno-rtti base.cc -o libbase.so
g++ -shared -fPIC plugin.cc -L. -lbase -Wl,-rpath,'$ORIGIN' -o plugin.so
fails missing-vtable _ZTI4Base ./host ./plugin.so
write plugin.cc 'extern "C" int run() { return *new int(); }'
gcc -shared -fPIC plugin.cc -o plugin.so
fails missing-symbol - ./host ./plugin.so
says libstdc++ g++
compile -fPIC --coverage counted.c 'int run(void) { return 0; }'
gcc -shared counted.o -o plugin.so
fails missing-symbol __gcov_init ./host ./plugin.so
says 'Give --coverage'

afresh
host host
library plugin.so 'int shared(void); int run(void) { return shared(); }'
fails missing-symbol shared ./host ./plugin.so
says -rdynamic
run 0 link-explain plugin.so
says 'leaves 1 symbol for its host'
host host -rdynamic
reports_nothing host --dlopen=plugin.so
library core.so 'int core(void) { return 0; }'
library plugin.so 'int core(void); int run(void) { return core(); }'
fails missing-symbol core ./host ./core.so ./plugin.so
says RTLD_LOCAL
mv core.so libcore.so
fails missing-symbol core ./host ./plugin.so
says 'Link plugin.so with libcore.so'
library plugin.so 'int run(void) { return 0; }' -Wl,-z,nodlopen
fails bad-library - ./host ./plugin.so

for size in 256 8192; do
    library $size.so "__thread char room[$size]; int run(void) { return room[0]; }" \
        -ftls-model=initial-exec
done
fails static-tls - ./host ./8192.so
./host ./256.so >out
reports_nothing host --dlopen=256.so

library libchecked.so 'int check(int *at) { return *at; }' -fsanitize=address
set -- 'int check(int *); int main(void) { return check(&(int){0}); }' libchecked.so -Wl,-rpath,'$ORIGIN'
program tool "$@"
unset ASAN_OPTIONS
fails load-order - ./tool
program tool "$@" -fsanitize=address
reports_nothing tool

need musl-gcc
afresh
host host
compiler=musl-gcc
library plugin.so 'int puts(const char *); int run(void) { return puts(""); }'
fails bad-library - ./host ./plugin.so
says 'built for the musl'
host host
library plugin.so 'int __printf_chk(int, const char *, ...); int run(void) { return __printf_chk(1, ""); }'
fails missing-symbol __printf_chk ./host ./plugin.so
says 'headers of glibc'
library plugin.so '__thread int one; int run(void) { return one; }' -ftls-model=initial-exec
fails static-tls - ./host ./plugin.so
says musl
