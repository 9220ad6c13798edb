#!/bin/sh
# A library that the loader does not find or cannot use. The real loader has to fail too.
# shellcheck disable=SC2016 # $ORIGIN is for the loader
. "${0%/*}/findings.sh"
. "${0%/*}/../layout/loader-lib.sh"
. "${0%/*}/../lib.sh"
need gcc jq

# fails CAUSE PROGRAM TEXT...
fails() {
    ! "$2" >/dev/null 2>&1 || fail "$2 starts"
    reports "$1" - "$2"
    shift 2
    says "$@"
}

starts() {
    "$1"
    reports_nothing "$1"
}

# tool [ARGUMENT...]: bin/tool, which needs lib/libink.so.2.
tool() {
    mkdir -p bin
    program bin/tool 'int ink(void); int main(void) { return ink(); }' lib/libink.so.2 "$@"
}

ink() {
    afresh
    library lib/libink.so.2 'int ink(void) { return 0; }'
}

ink
tool
fails library-not-found bin/tool "-Wl,-rpath,'\$ORIGIN/../lib'" "$PWD/lib in LD_LIBRARY_PATH"
reports_nothing --library-path=lib bin/tool
env LD_LIBRARY_PATH=lib link-explain bin/tool >out
says 'finds 3 libraries'
run 1 env LD_LIBRARY_PATH=lib link-explain --library-path= bin/tool
for eaten in RIGIN/../lib /../lib 4711ORIGIN/../lib "'\$ORIGIN/../lib'" '\$ORIGIN/../lib'; do
    tool -Wl,-rpath,"$eaten"
    fails library-not-found bin/tool 'probably eaten' "'\$ORIGIN/../lib'"
done
tool -Wl,-rpath,../lib
fails library-not-found bin/tool 'counts from the current directory'
for foreign in @loader_path/../lib "/absent;$PWD/lib"; do
    tool -Wl,-rpath,"$foreign"
    fails library-not-found bin/tool "$foreign" 'only a colon'
done
tool -Wl,-rpath,"$PWD/lib/libink.so.2"
fails library-not-found bin/tool 'only directories'
tool -Wl,-rpath,'$ORIGIN/../lib'
starts bin/tool

mv lib/libink.so.2 lib/libink.so.2.0.1
fails library-not-found bin/tool 'lib/libink.so.2.0.1 is that library'
ln -s libink.so.2.0.0 lib/libink.so.2
fails library-not-found bin/tool 'symbolic link to libink.so.2.0.0'
rm lib/libink.so.2
printf libink.so.2.0.1 >lib/libink.so.2
fails bad-library bin/tool 'Replace it with a symbolic link to libink.so.2.0.1'
head -c 200 lib/libink.so.2.0.1 >lib/libink.so.2
fails bad-library bin/tool lib/libink.so.2
write lib/libink.so.2 'INPUT(libink.so.2.0.1)'
fails bad-library bin/tool 'script for the linker'
write lib/libink.so.2 'version https://git-lfs.github.com/spec/v1'
fails bad-library bin/tool 'git lfs pull'
cp bin/tool lib/libink.so.2
fails bad-library bin/tool -shared
rm lib/*
fails library-not-found bin/tool 'in no directory'
library lib/libink3.so 'int ink(void) { return 0; }'
fails library-not-found bin/tool 'in no directory'
library lib/libink.so.3 'int ink(void) { return 0; }'
fails library-not-found bin/tool 'only lib/libink.so.3'

# libtool's real program, and a library further up.
ink
tool
mkdir -p app/.libs core/.libs share/tools/bin
cp bin/tool app/.libs
mv bin/tool share/tools/bin
fails library-not-found share/tools/bin/tool 'There is lib/libink.so.2'
mv lib/* core/.libs
fails library-not-found app/.libs/tool core/.libs/libink.so.2
mkdir -p site-packages/maker/ink/lib
mv core/.libs/* site-packages/maker/ink/lib
fails library-not-found app/.libs/tool site-packages/maker/ink/lib/libink.so.2

ink
library lib/libpen.so 'int ink(void); int pen(void) { return ink(); }' lib/libink.so.2
set -- 'int pen(void); int main(void) { return pen(); }' -Llib -lpen -Wl,-rpath,'$ORIGIN/lib'
program draw "$@" -Wl,--enable-new-dtags
fails library-not-found ./draw 'lib/libpen.so needs libink.so.2' 'not inherited' --disable-new-dtags
run 1 link-explain --libraries --library-path= --format=json ./draw
jq -r '[.name, .found_by, (.needed_by | sub(".*/"; "")), (.tried | length > 0)] | join(" ")' out |
    grep -v ld-linux >rows
is rows <<'EOF'
libpen.so runpath draw false
libc.so.6 cache draw true
libink.so.2  libpen.so true
EOF
run 1 link-explain --libraries --library-path= ./draw
says '    libink.so.2 => not found' 'not in /lib' '(RUNPATH of draw)' 'error: library-not-found'
program draw "$@" -Wl,--disable-new-dtags
starts ./draw
library lib/libpen.so 'int ink(void); int pen(void) { return ink(); }' lib/libink.so.2 \
    -Wl,--enable-new-dtags,-rpath,/absent
fails library-not-found ./draw 'a RUNPATH of its own'

afresh
mkdir build lib
echo 'int ink(void) { return 0; }' | gcc -shared -fPIC -xc - -o build/libink.so
program tool 'int ink(void); int main(void) { return ink(); }' build/libink.so
mv build/libink.so lib
fails library-not-found ./tool 'by the path build/libink.so' -soname

program tool 'int main(void) { return 0; }' -Wl,--dynamic-linker=/absent/ld.so
fails missing-interpreter ./tool /absent/ld.so
program fine 'int main(void) { return 0; }'
reports library-not-found - --preload=libabsent.so fine
equal "$(value severity)" warning
reports library-not-found - --dlopen=./absent.so fine

# Each operand is examined, whatever the others are.
write script '#!/bin/sh'
cp tool "$(printf 'two\nlines')"
run 2 link-explain --format=json script tool absent fine two*
equal "$(jq -c '[.output, .command]' out | xargs -d '\n')" '["tool",null] ["two\nlines",null]'
has err 'script: is text'
has err 'absent: No such file'
run 2 link-explain --libraries -- gcc tool.c
program alone 'int main(void) { return 0; }' -static
run 0 link-explain alone
says 'is static'

need aarch64-linux-gnu-gcc
ink
tool -Wl,-rpath,'$ORIGIN/../lib'
compiler=aarch64-linux-gnu-gcc
library lib/libink.so.2 'int ink(void) { return 0; }'
fails bad-library bin/tool AArch64 x86-64
tool -Wl,-rpath,'$ORIGIN/../lib'
reports_nothing --sysroot=/usr/aarch64-linux-gnu bin/tool
reports missing-interpreter - --sysroot=. bin/tool
