#!/bin/sh
# LLVM's bitcode lists what a link will see, as LLVM's plugin shows it to GNU nm.
. "${0%/*}/../lib.sh"

need clang-19
cat >a.c <<'END'
extern int used(void), maybe __attribute__((weak));
int data = 1;
static int own;
__attribute__((common)) long long shared[4], more[2];
__attribute__((weak)) int soft(void) { return used() + maybe; }
int code(void) { return soft() + own++; }
END
cat >wanted <<'END'
00000000 T code
00000000 T data
         w maybe
00000000 C more
00000000 C shared
00000000 W soft
         U used
END
for flags in -flto=thin '-flto --target=thumbv7m-none-eabi' '-flto -g'; do
    # shellcheck disable=SC2086 # several flags
    clang-19 $flags -c a.c
    run 0 ol-nm -S -l --synthetic a.o
    is out <wanted
done
clang-19 --target=arm64-apple-macos -flto -c a.c -o wrapped.o
run 0 ol-nm wrapped.o
sed 's/[a-z]*$/_&/' wanted | is out

gcc -c a.c -o plain.o
ar rcS mixed.a a.o plain.o
run 0 ol-nm -A mixed.a
has out 'mixed.a:a.o:00000000 T code'
matches out '^mixed.a:plain.o:0+ D data'

# The rows tell data from code, and a common symbol's size.
run 0 ol-nm -f json a.o
matches out '"data".*"letter": ?"D"'
matches out '"shared".*"size": ?32,'
matches out '"more".*"size": ?16,'

run 0 ol-nm -D a.o
has err 'a.o: no symbols'
head -c 100 a.o >cut.o
run 1 ol-nm cut.o a.o
has err 'cut.o: is LLVM bitcode without a readable symbol table'
has out 'T code'

# Profiling adds a symbol that is in a COMDAT without being weak.
plugin=$(clang-19 -print-resource-dir)/../../LLVMgold.so
[ -f "$plugin" ] || skip_part "LLVM's plugin is not installed" || exit 0
is_gnu_2_40 nm || exit 0
echo 'inline int once() { static int n; return ++n; } int (*f)() = once;' >b.cc
clang-19 -flto -fprofile-generate -c b.cc
for flags in -p '-C -P' '-f sysv' '-n -g' --size-sort; do
    # shellcheck disable=SC2086 # several flags
    set -- $flags a.o b.o
    run 0 ol-nm "$@"
    nm --plugin "$plugin" "$@" | is out
done
