#!/bin/sh
# Files that disagree on what a name is, and healthy ones that look like them.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need g++ clang++

# pair VERDICT USE DEFINITION: the two are files of their own, with DWARF.
pair() {
    compile -g user.c "$2" 'void *use = &x; int main(void) { return 0; }'
    compile -g owner.c "$3"
    if [ "$1" = quiet ]; then quiet gcc user.o owner.o; else finds size-mismatch x gcc user.o owner.o; fi
}

pair differs 'extern long x;' 'int x;'
says '8 bytes' '4 bytes' user.o owner.o
equal "$(value source) $(value defined_source)" "$PWD/user.c $PWD/owner.c"
pair differs 'extern int x;' 'double x;'
pair differs 'extern int x[16];' 'int x[8];'
pair differs 'extern int x[4];' 'int x[8];'
pair differs 'extern char *x;' 'char x[] = "a longer text";'
pair differs 'extern struct { int a; } x;' 'struct { int a, b; } x;'
pair differs 'extern int x;' 'int x(void) { return 0; }'
says 'as a function'
pair differs '__attribute__((weak)) long x = 1;' 'char x;'
pair quiet 'extern int x[];' 'int x[8];'
pair quiet 'extern int x[1];' 'int x[8];'
pair quiet 'extern unsigned x;' 'void *x[40];'
pair quiet 'extern struct hidden x;' 'struct hidden { int a, b; } x;'
pair quiet 'extern struct list { int n, item[]; } x;' 'struct list { int n, item[]; } x = {2, {1, 2}};'
pair quiet 'extern char x;' 'int x(void) { return 0; }'
pair quiet '__attribute__((weak)) char x[] = "a long default";' 'char x[] = "own";'

# These need no DWARF.
compile user.c 'int x(void); int main(void) { return x(); }'
compile owner.c 'int x = 1;'
everywhere size-mismatch x gcc user.o owner.o
says 'jump into data'
compile owner.c '__attribute__((section(".text#"))) const char x[] = "\303";'
quiet gcc user.o owner.o
compile -fcommon user.c 'int x; int main(void) { return x; }'
compile -fcommon owner.c 'double x;'
everywhere size-mismatch x gcc user.o owner.o

for compiler in g++ clang++; do
    afresh
    compile -g one.cc 'inline const char *name() { return "one"; }' 'const char *one() { return name(); }'
    compile -g two.cc 'inline const char *name() { return "two"; }' 'int main() { return !name(); }'
    finds odr-violation _Z4namev $compiler one.o two.o
    says one.o two.o
    compile -g -O1 -fno-inline two.cc '' 'inline const char *name() {' '    return "one"; // the same' '}' \
        'int main() { return !name(); }'
    quiet $compiler one.o two.o

    write shape.h 'struct Shape {' '#ifdef COUNTED' 'long count;' '#endif' 'int sides; };' 'int sides(Shape &);'
    compile -g -DCOUNTED one.cc '#include "shape.h"' 'int sides(Shape &shape) { return shape.sides; }'
    compile -g two.cc '#include "shape.h"' 'int main() { Shape shape{}; return sides(shape); }'
    finds odr-violation _Z5sidesR5Shape $compiler one.o two.o
    says 'class Shape' '16 bytes' '4 bytes'

    # Classes of one name that never meet, and the same in namespaces of their own.
    compile -g one.cc 'struct Node { long a, b; };' 'long one() { return Node().a; }'
    compile -g two.cc 'struct Node { int a; };' 'long one();' 'int main() { return Node().a + one(); }'
    quiet $compiler one.o two.o
    compile -g one.cc 'namespace { struct Node { long a; int f() { return 1; } }; }' 'int one() { return Node().f(); }'
    compile -g two.cc 'namespace { struct Node { int f() { return 2; } }; }' 'int main() { return Node().f(); }'
    quiet $compiler one.o two.o

    # Two releases of a header, at one line.
    mkdir old new
    write old/limit.h 'inline int limit() {' 'return 1; }'
    write new/limit.h 'inline int limit() {' 'return 2; }'
    compile -g -Iold one.cc '#include "limit.h"' 'int one() { return limit(); }'
    compile -g -Inew two.cc '#include "limit.h"' 'int main() { return limit(); }'
    finds odr-violation _Z5limitv $compiler one.o two.o
    { echo '// installed' && cat old/limit.h; } >new/limit.h
    compile -g -O1 -fno-inline -Inew two.cc '#include "limit.h"' 'int main() { return limit(); }'
    quiet $compiler one.o two.o

    write id.h 'template <class T> struct Id;' \
        '#define ID(T) template <> struct Id<T> { static int get() { return 1; } };'
    compile -g one.cc '#include "id.h"' 'ID(long)' 'int one() { return Id<long>::get(); }'
    compile -g -fstack-protector-all two.cc '#include "id.h"' '' 'ID(long)' 'int main() { return Id<long>::get(); }'
    quiet $compiler one.o two.o

    compile one.cc 'struct Reader { virtual void a() {} };' 'void one() { Reader reader; }'
    compile two.cc 'struct Reader { virtual void a() {} virtual void b() {} };' 'int main() { Reader reader; }'
    finds odr-violation _ZTV6Reader $compiler one.o two.o
done
