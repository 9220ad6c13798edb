#!/bin/sh
# The linker's warnings are passed on and counted. Those that mean a wrong program are findings.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"

compile main.c 'char *mktemp(char *); int main(int n, char **v) { return !mktemp(v[n]); }'
printf '.globl bare\nbare: ret\n' | as --execstack -o bare.o
run 0 link-explain -- gcc main.o bare.o
has err "the use of \`mktemp' is dangerous"
has err 'requires executable stack'
says 'not without warnings' 'gives 2 warnings'
lacks out 'looks wrong'
quiet gcc main.o bare.o
has err mktemp

# Of a link that fails, only the warnings are repeated.
compile calls.c 'int nowhere(void); int calls(void) { return nowhere(); }'
run 1 link-explain -- gcc main.o calls.o
has err mktemp
lacks err nowhere
says nowhere 'gives 1 warning,'

# What is no warning is passed on too.
compile fine.c 'int main(void) { return 0; }'
run 0 link-explain -- gcc fine.o -Wl,--print-memory-usage
has err 'Memory region'
says 'nothing in it looks wrong'

compile -fcommon large.c 'long table[400];'
compile small.c 'int table[100] = {1};'
finds size-mismatch table gcc fine.o large.o small.o
says 3200 400 large.o small.o '	warning	'
finds size-mismatch table gcc fine.o large.o small.o -Wl,--fatal-warnings

everywhere missing-entry _start gcc -nostdlib fine.o
everywhere missing-entry mian gcc fine.o -Wl,-e,mian
quiet_everywhere gcc -nostdlib fine.o -Wl,-e,mian,-e,main
find_gold
for linker in bfd $gold lld; do
    quiet gcc -nostdlib fine.o -Wl,-e,0x1000 -fuse-ld="$linker"
done
finds missing-entry 0x1000 gcc -nostdlib fine.o -Wl,-e,0x1000 -fuse-ld=mold
quiet_everywhere gcc -nostdlib -shared fine.o
quiet_everywhere gcc -nostdlib -r fine.o

# An error that an option makes a warning still means a wrong program.
everywhere not-defined nowhere gcc -no-pie fine.o calls.o -Wl,--warn-unresolved-symbols
says '	warning	'
# Each use is passed on, though one would do for the diagnosis.
compile too.c 'int nowhere(void); int too(void) { return nowhere(); }'
run 1 link-explain -- gcc -no-pie fine.o calls.o too.o -Wl,--warn-unresolved-symbols
equal "$(grep -c 'undefined reference' err)" 2
compile nowhere.c 'int nowhere(void) { return 0; }'
ar rc libbeside.a nowhere.o
rm nowhere.c nowhere.o
finds missing-library nowhere gcc -no-pie fine.o calls.o -Wl,--warn-unresolved-symbols
rm libbeside.a
cp fine.o again.o
finds multiple-definition main gcc fine.o again.o -Wl,--noinhibit-exec

# Only objects can be checked as files.
afresh
compile main.c 'int add(int, int);' 'int g = 2;' 'int main(void) { return add(g, 3); }'
compile -fPIC add.c 'int add(int a, int b) { return a + b; }'
write entry.S 'ENTRY(start)' '    ret'
for source in main.c entry.S; do
    run 2 link-explain $source
    has err "$source: is text"
    finds bad-file - ld -e main main.o $source
done
write values.ld '# sizes' 'add = 0x1000; /* ROM */' 'add += 4, PROVIDE(other = add);' 'ASSERT(add, "no")'
run 0 link-explain main.o values.ld
gcc -shared add.o -o libadd.so
ar rc libadd.a add.o
run 0 link-explain main.o libadd.so
run 2 link-explain libadd.a
has err 'nothing was checked'
for flag in -pie -no-pie; do
    gcc $flag main.o libadd.so -o prog
    run 2 link-explain add.o prog
    has err 'prog: is already linked'
done

# An entry that is nearly there.
afresh
compile local.c '__attribute__((used)) static void begin(void) {}'
compile mangled.cc 'void begin() {}'
compile near.c 'void Begin(void) {}'
for each in local:static mangled:_Z5beginv near:Begin; do
    finds missing-entry begin ld -e begin "${each%:*}.o"
    says "${each#*:}"
done

# A linker that does not say what it is gets none of GNU ld's own options.
afresh
compile main.c 'int nowhere(void);' 'int main(void) { return nowhere(); }'
mkdir other
cat >other/ld <<'END'
#!/bin/sh
case " $* " in
*' -v '*) exit 0 ;;
*' --warn-once '*) echo "ld: unrecognized option '--warn-once'" >&2 && exit 1 ;;
esac
exec ld.bfd "$@"
END
chmod +x other/ld
finds not-defined nowhere gcc -Bother main.o
