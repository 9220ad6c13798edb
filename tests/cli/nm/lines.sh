#!/bin/sh
# -l names the line that declares a symbol, or first uses an undefined one, however DWARF is stored.
. "${0%/*}/../lib.sh"

need clang-19 objcopy x86_64-w64-mingw32-gcc
cat >two.c <<'END'
extern int outside(int);
int counter = 1;
int first(void) {

    return counter;
}
int second(void) {

    return outside(2) + 1;
}
END
here=$(pwd -P)

# knows_lines FILE
knows_lines() {
    run 0 ol-nm -l "$1"
    matches out " D counter	$here/two.c:2\$"
    matches out " T first	$here/two.c:3\$"
    matches out " T second	$here/two.c:7\$"
}

for command in 'gcc -gdwarf-4' 'gcc -gz=zlib' 'gcc -gz=zlib-gnu' 'gcc -m32' \
    'clang-19 -Wa,--crel,--allow-experimental-crel' 'clang-19 --target=riscv64-linux-gnu' \
    'clang-19 --target=thumbv7m-none-eabi' 'clang-19 --target=aarch64_be-linux-gnu' \
    'clang-19 --target=s390x-linux-gnu' 'clang-19 --target=mips-linux-gnu' \
    x86_64-w64-mingw32-gcc gcc; do
    # shellcheck disable=SC2086 # a command with its flags
    PWD=$here $command -g -ffunction-sections -c two.c
    knows_lines two.o
    matches out " U outside	$here/two.c:9\$"
done
objcopy --compress-debug-sections=zstd two.o zstd.o
ar rc two.a zstd.o
knows_lines two.a

# A separate debug file counts only while it matches.
PWD=$here gcc -g -shared -fPIC -Wl,--build-id=none two.c -o two.so
objcopy --only-keep-debug two.so two.debug
objcopy --strip-debug --add-gnu-debuglink=two.debug two.so
knows_lines two.so
echo >>two.debug
run 0 ol-nm -l two.so
lacks out two.c

# A machine whose relocations are not known gets no wrong lines.
clang-19 --target=hexagon -g -c two.c
run 1 ol-nm -l two.o
matches err 'two.o: its source lines need relocation type [0-9]+ of machine 164'
has out 'T second'

write_symbols_c
gcc -O1 -fPIC -c symbols.c -o plain.o
gcc -g -O1 -fPIC -c symbols.c
gcc -shared symbols.o -o symbols.so
each_like_gnu nm plain.o symbols.so <<'END'
-l
-l -P -n
END

# Other names at a variable's address: an alias, and a label that ends the section before.
cat >alias.c <<'END'
int counter = 3;
extern int other __attribute__((weak, alias("counter")));
static int total;
int main(int count, char **words) { return total += count + counter; }
END
gcc -g -c alias.c
gcc alias.o -o alias
each_like_gnu nm alias.o alias <<'END'
-l
END
matches out ' __TMC_END__$'
run 0 ol-nm -l -f tsv alias
matches out '	other	.*/alias.c	1$'
equal "$(grep -F alias.c out | cut -f 2 | xargs)" 'counter main other total'
x86_64-w64-mingw32-gcc -g -c alias.c
like_gnu nm -l alias.o
