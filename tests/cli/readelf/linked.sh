#!/bin/sh
# Programs and libraries: segments, the dynamic section, versions, hash tables and RELR.
. "${0%/*}/../lib.sh"

cat >library.c <<'EOF'
int puts(const char *);
int old_answer(void) { return 1; }
int new_answer(void) { return puts("new"); }
__asm__(".symver old_answer, answer@ONE\n.symver new_answer, answer@@A_VERSION_WITH_A_LONG_NAME");
static int (*choose(void))(void) { return old_answer; }
int chosen(void) __attribute__((ifunc("choose")));
int call_chosen(void) { return chosen(); }
__thread int per_thread;
static char cells[4];
char *pointers[] = {cells, cells + 1, 0, cells + 3};
EOF
echo 'ONE { answer; chosen; }; A_VERSION_WITH_A_LONG_NAME { answer; pointers; } ONE;' >versions
echo 'int answer(void); int main(void) { return answer(); }' >main.c
gcc -shared -fPIC library.c -o library.so -Wl,--version-script=versions,--hash-style=both \
    -Wl,-z,pack-relative-relocs,-soname,library.so
gcc main.c library.so -o pie -pie -Wl,-z,now,-rpath,/opt,--emit-relocs
gcc main.c library.so -o fixed -no-pie
each_like_gnu readelf library.so pie fixed <<'EOF'
-a
-aW
-lW
--dyn-syms
-D -r -s
EOF

# Without section headers, the symbols' count comes from the hash table, or else the relocations.
for file in library.so fixed; do
    run 0 ol-readelf -W --dyn-syms $file
    sed 1,2d out >wanted
    poke $file 40 '\0\0\0\0\0\0\0\0'
    poke $file 60 '\0\0\0\0'
    run 0 ol-readelf -DsW $file
    sed 1,2d out | is wanted
done
like_gnu readelf -a library.so

# The loader never sees a dynamic section that has no segment.
echo 'PHDRS { all PT_LOAD; } SECTIONS { .text : { *(.text) } :all }' >unseen.ld
echo nop | as -o unseen.o
ld -shared -soname libunseen.so -T unseen.ld unseen.o -o unseen.so
like_gnu readelf -dI unseen.so
has out 'There is no dynamic section'
