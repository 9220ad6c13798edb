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
EOF
done
run 0 ol-objdump -rl -j .text sum.o
has out 'main():'
has out 'café au lait/sum.c:20'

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
