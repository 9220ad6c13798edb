#!/bin/sh
# multiple-definition.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
compile main.c 'int total; int add(void); int main(void) { return add(); }'
compile add.c 'int total; int add(void) { return total; }'
everywhere multiple-definition total gcc main.o add.o
says extern -fcommon main.o add.o
quiet gcc main.o add.o -Wl,--allow-multiple-definition
quiet gcc -fcommon main.c add.c
run 1 link-explain main.o add.o
has out multiple-definition

pack libadd.a add.o
everywhere multiple-definition total gcc main.o libadd.a
says 'pulled in for add'

compile alone.c 'int main(void) { return 0; }'
finds multiple-definition main gcc alone.o alone.o -o prog
suggests 'gcc alone.o -o prog'
finds multiple-definition main gcc alone.o alone.c
says 'different programs'

write twice.h 'int twice(int n) { return 2 * n; }'
compile -g one.c '#include "twice.h"'
compile -g two.c '#include "twice.h"'
finds multiple-definition twice gcc alone.o one.o two.o
says twice.h:1 inline

afresh
compiler=gcc
write options.h '' 'int debug_level = 1;'
compile -g one.c '#include "options.h"' 'int main(void) { return 0; }'
compile -g two.c '#include "options.h"'
everywhere multiple-definition debug_level gcc one.o two.o
says options.h:2 extern
compile -g two.c '' '' 'int debug_level = 2;'
run 1 link-explain -- gcc one.o two.o
says "Defined: $PWD/options.h:2" "Defined: $PWD/two.c:3"
