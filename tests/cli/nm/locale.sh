#!/bin/sh
# Names sort as the user's locale says.
. "${0%/*}/../lib.sh"

need localedef
localedef -i en_US -f UTF-8 ./en_US.UTF-8 || skip "no locale sources"
echo 'int apple, Banana, _cherry, Apple2;' >fruit.c
gcc -c fruit.c
run 0 ol-nm -j fruit.o
equal "$(xargs <out)" 'Apple2 Banana _cherry apple'
run 0 env LOCPATH="$PWD" LC_ALL=en_US.UTF-8 ol-nm -j fruit.o
equal "$(xargs <out)" 'apple Apple2 Banana _cherry'

# Names that differ only in case or punctuation, that repeat, that share long starts, and that hold
# what some locales take for one letter. The addresses tie too.
awk 'BEGIN {
    n = split("a A aa b c C ch Ch cs ccs h d dz dzs z Z ll v w 0 1 _ _ . $ - @ ~ \303\251 \303 l\302\267 " \
              "_ZN4llvm12function_ref", piece)
    for (i = 0; i < 4000; i++) {
        name = ""
        for (k = int(rand() * 5); k >= 0; k--)
            name = name piece[1 + int(rand() * (i % 2 ? n : 6))]
        file = "part" i % 2 ".s"
        if (!seen[file, name]++)
            printf "\"x%s\": .size \"x%s\", %d; %s\n", name, name, i % 3,
                (rand() < 0.01 ? ".byte 0" : "") >file
    }
}'
gcc -c part0.s part1.s
ld -r part0.o part1.o -o mixed.o
objcopy --redefine-sym xa= --redefine-sym xA=_ mixed.o
any_release
for locale in en_US cs_CZ da_DK hu_HU fr_CA; do
    [ -d $locale.UTF-8 ] || localedef -i $locale -f UTF-8 ./$locale.UTF-8
    (
        export LOCPATH="$PWD" LC_ALL=$locale.UTF-8
        each_like_gnu nm mixed.o <<'END'
-B
-r
-n
-n -r
--size-sort -S
END
    )
done
