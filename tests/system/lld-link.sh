#!/bin/sh
# lld-link's lines, bare and behind Clang. It says itself which members it loads, in their order.
. "${0%/*}/../cli/link/findings.sh"
. "${0%/*}/../cli/lib.sh"
need clang lld-link llvm-lib-19
unset LIB LINK _LINK_
compiler='clang --target=x86_64-pc-windows-msvc'

# library NAME LINE...
library() {
    library_name=$1
    shift
    compile "$library_name.c" "$@"
    llvm-lib-19 "/out:$library_name.lib" "$library_name.o"
    rm "$library_name.c" "$library_name.o"
}

# like MEMBERS ARGUMENT...
like() {
    like_members=$1
    shift
    lld-link /verbose "$@" /out:real.exe /implib:real.imp 2>log || fail "$*: $(cat log)"
    equal "$(sed -n 's/.*Loaded .*(\(.*\)\.o) for .*/\1/p' log | xargs): $*" "$like_members: $*"
    run 0 link-explain --members -- lld-link "$@"
    equal "$(sed 's/.*(\(.*\)\.o)/\1/' out | xargs): $*" "$like_members: $*"
    quiet lld-link "$@"
}

# asks NAME OPTIONS: an object with those in its .drectve.
asks() {
    compile "$1.c" "#pragma comment(linker, \"$2\")"
}

compile main.c 'int add(void); int main(void) { return add(); }'
rm main.c
finds not-defined add lld-link /entry:main main.o
finds not-defined mainCRTStartup lld-link main.o
finds missing-library - lld-link /entry:main main.o absent.lib
finds missing-object - lld-link /entry:main main.o /absent/file.obj

library add 'int add(void) { return 0; }'
library other 'int other(void) { return 0; }'
library twin 'int add(void) { return 1; }'
library libcmt 'int main(void); int mainCRTStartup(void) { return main(); }' \
    '#pragma comment(lib, "oldnames")'
library oldnames 'int _DllMainCRTStartup(void) { return 1; }'
set -- -Entry:main main.o
like add "$@" add.lib twin.lib
like add "$PWD/add.lib" /ENTRY:main "$PWD/main.o" main.o
like twin /defaultlib:add "$@" twin.lib
like twin "$@" /defaultlib:add /defaultlib:twin /nodefaultlib:ADD.lib
like 'add other' "$@" add.lib other.lib /wholearchive
like 'other add' "$@" add.lib /wholearchive:other.lib
like 'other add' other.lib /include:other "$@" add.lib
like 'add other' "$@" add.lib other.lib /includeoptional:other /includeoptional:absent
like 'add other' "$@" add.lib other.lib /export:renamed=other,@3
like other "$@" other.lib /alternatename:add=other
like add "$@" other.lib add.lib /alternatename:add=other
like 'add libcmt' main.o add.lib libcmt.lib

write list.def 'LIBRARY real.exe' EXPORTS '  renamed = other @1 ; add' '  sleep=kernel32.Sleep'
like 'add oldnames other' /dll /def:list.def main.o add.lib other.lib oldnames.lib
like add /dll /noentry main.o add.lib oldnames.lib

mkdir sub
cp twin.lib sub/far.lib
cp twin.lib sub/add.lib
like twin "$@" /LIBPATH:sub far.lib
like add "$@" /libpath:sub add.lib
export LIB='absent;sub'
like twin "$@" far.lib
finds missing-library add lld-link "$@" far.lib /lldignoreenv
unset LIB
finds missing-library add lld-link "$@" far.lib
suggests 'lld-link -Entry:main main.o far.lib /libpath:sub'
lacks out -lfar

asks default '/DEFAULTLIB:\"add\"'
asks never /nodefaultlib:add
asks include '/include:other /defaultlib:other.lib'
asks alternate /alternatename:add=other
like add "$@" default.o
case $(lld-link --version) in
*' 14.'*) like twin "$@" default.o /defaultlib:twin ;;
*) like add "$@" default.o /defaultlib:twin ;;
esac
like twin "$@" never.o default.o /defaultlib:twin
like 'add other' "$@" add.lib include.o
like other "$@" alternate.o other.lib
finds missing-library add lld-link "$@" default.o /nodefaultlib

# A member's needs wait until every file of the line has been read.
library chain 'int other(void); int add(void) { return other(); }'
compile late.c 'int other(void) { return 2; }'
like chain "$@" other.lib chain.lib late.o
compile lazy.c 'int add(void) { return 3; }'
run 0 link-explain --members -- lld-link "$@" /start-lib late.o lazy.o /end-lib
echo lazy.o | is out

# Nothing of the user's is written, wherever the option stands.
write own.c 'int add(void); int main(void) { return add(); }'
write kept precious
before=$(find . -type f ! -name out ! -name err -exec cksum {} + | sort)
for each in out implib pdb map lldmap manifestfile reproduce; do
    run 0 probe-without-landlock link-explain -- \
        lld-link "$@" add.lib /debug /manifest /export:add /map "/$each:kept"
done
run 0 probe-without-landlock link-explain -- lld-link "$@" add.lib /linkrepro:sub
run 0 probe-without-landlock link-explain -- env LINK='/debug -PDB:kept add.lib' lld-link "$@"
# shellcheck disable=SC2086 # several words
{
    run 0 probe-without-landlock link-explain -- $compiler -fuse-ld=lld -g own.c -ladd -o kept
    run 0 probe-without-landlock link-explain -- \
        $compiler -fuse-ld=lld -shared -flto own.c -ladd -Wl,/export:add,/lldsavetemps -o kept.dll
    finds missing-library add $compiler -fuse-ld=lld own.c -lfar
    suggests "$compiler -fuse-ld=lld own.c -lfar -Lsub"
}
equal "$(find . -type f ! -name out ! -name err -exec cksum {} + | sort)" "$before"

# On i386, the entry and the exports are named without their decoration.
afresh
compiler='clang --target=i686-pc-windows-msvc'
compile empty.c 'int unused;'
library start 'int start(void) { return 0; }'
library add 'int __stdcall add(int a) { return a; }'
like 'start add' /entry:start /subsystem:console /export:add empty.o start.lib add.lib
