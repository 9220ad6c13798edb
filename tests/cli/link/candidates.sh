#!/bin/sh
# Of several files that would make it link, only the right one is advised.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"

kit() {
    afresh
    mkdir lib
    compile -fPIC part.c 'int count(void), total(void); int part(void) { return count() + total(); }'
    compile -fPIC support.c 'int count(void) { return 1; } int total(void) { return 2; }'
    compile main.c 'int part(void); int main(void) { return part(); }'
    gcc -shared part.o support.o -o lib/libkit.so
    pack lib/libkitpart.a part.o
    pack lib/libkitsupport.a support.o
    rm ./*.c
}

# library ARCHIVE LINE
library() {
    compile other.c "$2"
    pack "$1" other.o
    rm other.c
}

kit
finds missing-library count gcc main.o -Llib -lkitpart
suggests 'gcc main.o -Llib -lkitpart -lkitsupport'
# Another project's names, fewer of the names, and another directory all count against a file.
library lib/libaaa.a 'int count(void) { return 3; } int total(void) { return 4; }'
library lib/libkita.a 'int count(void) { return 5; }'
library libkitb.a 'int count(void) { return 6; } int total(void) { return 7; }'
cp lib/libkitsupport.a lib/libkitz.a
finds missing-library count gcc main.o -Llib -lkitpart
suggests 'gcc main.o -Llib -lkitpart -lkitsupport'
library lib/libkitmock.a 'int count(void) { return 8; } int total(void) { return 9; }'
finds missing-library count gcc main.o -Llib -lkitpart
says libkitmock.a libkitsupport.a 'nothing shows which'
suggests ''

kit
rm lib/libkitsupport.a
finds missing-library count gcc main.o -Llib -lkitpart
says libkit.so 'also defines part' libkitpart.a
suggests ''

# Two shared libraries are each needed for one name, but are versions of one another.
afresh
compile main.c 'int old(void), new(void), both(void); int main(void) { return old() + new() + both(); }'
for name in old new; do
    echo "int $name(void) { return 0; } int both(void) { return 1; }" |
        gcc -shared -fPIC -xc - -o lib$name.so
done
finds missing-library both gcc main.o
says 'nothing shows which'
suggests ''

afresh
mkdir debug release
compile main.c 'int level(void); int main(void) { return level(); }'
library debug/liblevel.a 'int level(void) { return 1; }'
library release/liblevel.a 'int level(void) { return 2; }'
finds missing-library level gcc main.o -llevel
says debug/liblevel.a release/liblevel.a
suggests ''
rm -r debug release
write linux.c 'int level(void) { return 1; }'
write windows.c 'int level(void) { return 2; }'
finds missing-object level gcc main.c
says linux.c windows.c
suggests ''

# The main of another program.
afresh
compile test.c 'int check(void); int (*test)(void) = check;'
compile tool.c 'int main(void) { return 0; }'
library libcheck.a 'int check(void) { return 0; }'
finds not-defined main gcc test.o libcheck.a
library libcheck_main.a 'int main(void) { return 1; }'
finds missing-library main gcc test.o libcheck.a
suggests 'gcc test.o libcheck.a libcheck_main.a'

# Installed libraries, by -l and by their paths.
unshare -rm true || skip_part 'there are no private mounts here' || exit 0
kit
mv lib .hidden
installed=/usr/lib/locale
for parts in "-L$installed -lkitpart:-lkitsupport" "$installed/libkitpart.a:$installed/libkitsupport.a"; do
    # shellcheck disable=SC2016,SC2086 # for the inner shell; several words
    run 1 unshare -rm sh -c 'mount --bind .hidden $0 && exec "$@"' $installed \
        link-explain --format=tsv -- gcc main.o ${parts%:*}
    suggests "gcc main.o ${parts%:*} ${parts#*:}"
done
