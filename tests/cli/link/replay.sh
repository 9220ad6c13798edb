#!/bin/sh
# The members that are pulled are those that each linker pulls, whatever the options.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need ld.lld ld.mold
find_gold

# like_linker LINKER ARGUMENT...: compares the members with those in that linker's map.
like_linker() {
    linker=$1
    shift
    gcc "$@" -fuse-ld="$linker" -Wl,-Map=map -o prog
    grep -o '[a-z]*\.a([a-z]*\.o)' map | grep -v -e libgcc -e shared | sort -u >wanted
    run 0 link-explain --members -- gcc "$@" -fuse-ld="$linker"
    sed 's,.*/,,' out | sort | is wanted
    quiet gcc "$@" -fuse-ld="$linker"
}

like_all() {
    for each in bfd $gold lld mold; do
        like_linker "$each" "$@"
    done
}

compile main.c 'int one(void); __attribute__((weak)) int spare(void);' \
    'int main(void) { return one() + !spare; }'
compile one.c 'int two(void); int one(void) { return two(); }'
compile two.c 'int two(void) { return 0; }'
compile spare.c 'int spare(void) { return 0; } int more(void) { return 0; }'
compile wrap.c 'int __real_two(void); int __wrap_two(void) { return __real_two(); }'
compile early.c 'int two(void) { return 1; }'
pack liball.a two.o wrap.o spare.o one.o
pack libearly.a early.o

like_all main.o -L. -lall
printf 'liball.a(%s.o)\n' one two | is wanted
like_all main.o -L. -l:liball.a -u more
has wanted spare.o
like_all main.o liball.a -Wl,--wrap=two
has wanted wrap.o
like_all main.o -Wl,--whole-archive liball.a -Wl,--no-whole-archive -Wl,--wrap,two
for each in bfd $gold lld; do
    like_linker "$each" main.o liball.a -Wl,--defsym=two=main
    like_linker "$each" -Wl,--defsym=two=main,--defsym=other=more main.o liball.a
    has wanted spare.o
done
quiet gcc main.o liball.a -Wl,--defsym=other=main -fuse-ld=mold

# lld and mold go back to an archive that the others have left behind.
like_all main.o libearly.a liball.a
has wanted early.o
like_linker bfd main.o libearly.a liball.a
lacks wanted early.o

gcc -shared -fPIC one.c two.c -o liball.so
like_all main.o -L. -lall
is wanted </dev/null
like_all main.o -L. -Wl,-Bstatic -lall -Wl,-Bdynamic
like_linker bfd main.o -L. -Wl,--push-state,-Bstatic -lall -Wl,--pop-state
has wanted one.o

# A shared library's need pulls a member too.
gcc -shared -fPIC one.c -o libone.so
like_linker bfd main.o libone.so libearly.a
has wanted early.o
like_linker lld main.o libone.so libearly.a

# Only GNU ld trades a common symbol for a member.
compile -fcommon common.c 'int level; int main(void) { return level; }'
compile level.c 'int level = 3;'
pack liblevel.a level.o
[ -z "$gold" ] || like_linker gold common.o liblevel.a
like_linker bfd common.o liblevel.a
has wanted level.o

# Between --start-lib and --end-lib, objects are like members.
ar x liball.a
for each in $gold lld mold; do
    run 0 link-explain --members -- gcc -fuse-ld="$each" main.o \
        -Wl,--start-lib two.o spare.o one.o -Wl,--end-lib
    printf '%s.o\n' one two | is out
    quiet gcc -fuse-ld="$each" main.o -Wl,--start-lib two.o spare.o one.o -Wl,--end-lib
done

# Only the compiled code shows that dividing needs a function.
write divide.c 'volatile __int128 n = 1; int main(void) { return n / n; }'
for each in gcc:bfd ${gold:+gcc:gold} gcc:mold clang:lld; do
    set -- "${each%:*}" -fuse-ld="${each#*:}" -flto -static-libgcc divide.c
    run 0 link-explain --members -- "$@"
    has out '(_divdi3.o)'
    run 0 link-explain --why=__divti3 -- "$@"
    has out 'was pulled in for __divti3'
done

# Scripts and response files, as an editor on Windows saves them too.
mkdir -p 'root/opt/é x'
cp liball.a 'root/opt/é x'
write libstub.so '/* a stub */ GROUP ( AS_NEEDED ( -lm ) "root/opt/é x/liball.a" )'
printf 'main.o\r\n@inner' >outer
printf '%s\r\n' '-L.' '"-lstub"' >inner
run 0 link-explain --members -- gcc @outer
printf 'root/opt/é x/liball.a(%s.o)\n' one two | is out
write script.ld 'two = 4;' 'SEARCH_DIR("=/opt/é x") EXTERN(more) INPUT(-lall)'
run 0 link-explain --members -- ld --sysroot=root main.o -T script.ld
printf 'root/opt/é x/liball.a(%s.o)\n' spare one | is out

need x86_64-w64-mingw32-gcc
afresh
compiler=x86_64-w64-mingw32-gcc
compile main.c 'int one(void); int main(void) { return one(); }'
compile one.c 'int one(void) { return 0; }'
x86_64-w64-mingw32-ar rcs libone.a one.o
$compiler main.o -L. -lone -Wl,-t,-t | sed -n 's/^(\(.*\.a\))\(.*\)/\1(\2)/p' >wanted
run 0 link-explain --members -- $compiler main.o -L. -lone
is out <wanted
finds library-order one $compiler -L. -lone main.o
