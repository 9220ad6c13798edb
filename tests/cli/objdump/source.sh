#!/bin/sh
# Source files and lines among the instructions.
. "${0%/*}/../lib.sh"
any_release

need gcc
mkdir 'café au lait'
cd 'café au lait'
cat >sum.c <<'EOF'
static inline int twice(int i)
{
	return 2 * i;
}

/* Far enough from the function above that not all of the lines between are shown.
 *
 *
 *
 *
 */
int sum(int count)
{
    int total = 0;
    for (int i = 0; i < count; i++)
        total += twice(i);
    return total;
}

int main(int argc, char **argv) { return sum(argc) + !argv; }
EOF
gcc -g -c sum.c
gcc -g -O1 sum.c -o sum
for file in sum.o sum; do
    each_like_gnu objdump $file <<'EOF'
-dl
-S
-Sl -C --no-show-raw-insn
--source-comment
-Sl --inlines
EOF
done
run 0 ol-objdump -rl -j .text sum.o
has out 'main():'
has out 'café au lait/sum.c:20'

cat >calls.c <<'EOF'
int far(int);
static inline int inner(int i) { return far(i) + 1; }
static inline int middle(int i) { return inner(i) * inner(i + 2); }
int outer(int i) { return middle(i) - 3; }
EOF
gcc -g -O1 -c calls.c
like_gnu objdump -drl --inlines calls.o
matches out '^inlined by /.*/calls.c:3 \(middle\)$'
matches out '^inlined by /.*/calls.c:4 \(outer\)$'

# A stripped program gets its labels from its debug file.
objcopy --only-keep-debug sum sum.debug
objcopy --strip-all --add-gnu-debuglink=sum.debug sum stripped
run 0 ol-objdump -S stripped
has out '<sum>:'
! is_gnu_2_40 objdump || like_gnu objdump -Sl stripped

# COFF has neither discriminators nor functions without DWARF.
if have x86_64-w64-mingw32-gcc && is_gnu_2_40 objdump; then
    x86_64-w64-mingw32-gcc -g -O1 sum.c -o sum.exe
    like_gnu objdump -dl --inlines sum.exe
fi

# The sources have moved.
mkdir moved
mv sum.c moved
depth=$(pwd | tr -cd / | wc -c)
for flags in '-I absent -I moved' "--prefix=moved// --prefix-strip=$depth" \
    '--prefix=moved --prefix-strip=999'; do
    # shellcheck disable=SC2086 # several flags
    like_gnu objdump -Sl $flags sum.o
    has out 'return total;'
done
like_gnu objdump -Sl --prefix=/absent sum.o
lacks out 'return total;'
mv moved/sum.c .

# As a Windows editor saves it.
run 0 ol-objdump -S sum.o
mv out clean
printf '\357\273\277%s' "$(sed 's/$/\r/' sum.c)" >saved
mv saved sum.c
run 0 ol-objdump -S sum.o
is out <clean

# The file's name comes from the object, so it must not make the tool wait.
rm sum.c
mkfifo sum.c
run 0 timeout 20 ol-objdump -S sum.o
has out '<sum>:'
