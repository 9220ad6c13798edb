#!/bin/sh
# seeds.sh DIR BUILD: makes, for each target, a directory to run in and its seeds. See driver.c.
# shellcheck disable=SC2086 # lists of flags
set -eu
export LC_ALL=C
# shellcheck source=tests/cli/samples.sh
. "${0%/*}/../cli/samples.sh"
work=$1 build=$2
rm -rf "$work"
mkdir -p "$work/samples"
cd "$work/samples"

machines='x86_64 i686 aarch64 thumbv7 riscv64'

# compile MACHINE ARGUMENT...
compile() {
    case $1 in
    thumbv7) triple=thumbv7-linux-gnueabihf ;;
    *-*) triple=$1 ;;
    *) triple=$1-linux-gnu ;;
    esac
    shift
    clang-19 --target="$triple" -O1 -c "$@"
}

gnu_ld() {
    case $1 in
    x86_64) echo ld.bfd ;;
    thumbv7) echo arm-linux-gnueabihf-ld.bfd ;;
    *) echo "$1-linux-gnu-ld.bfd" ;;
    esac
}

small='-z max-page-size=4096 -z norelro'
write_symbols_c
write_classes_cc
cat >rest.c <<'EOF'
int foreign_data = 1;
__thread int foreign_thread_data;
int choose(int);
static int plain(int i) { return i + "some text"[i]; }
#ifdef __ELF__
static void *pick(void) { return plain; }
int foreign_call(int) __attribute__((ifunc("pick")));
#else
int foreign_call(int i) { return plain(i); }
#endif
void __tls_get_addr(void) {}
void ___tls_get_addr(void) {}
void __aeabi_read_tp(void) {}
void __aeabi_unwind_cpp_pr0(void) {}
int _start(void) { return choose(foreign_call(1)); }
EOF
echo 'OLD { global: choose; table; }; NEW { global: *; } OLD;' >versions

for m in $machines; do
    compile $m -fPIC -funwind-tables symbols.c -o $m.o
    compile $m -fPIC rest.c -o $m-rest.o
    ld.lld-19 $small -shared -soname lib$m.so --version-script versions --build-id $m.o -o lib$m.so
    # shellcheck disable=SC2016 # for the loader
    "$(gnu_ld $m)" $small -z noseparate-code -pie -rpath '$ORIGIN' $m-rest.o lib$m.so -o $m.exe
done
compile x86_64 -g -gz symbols.c -o zlib.o
compile x86_64 -gdwarf-4 classes.cc -o dwarf4.o
compile riscv64 -g -fno-pic symbols.c -o dwarf5.o
compile thumbv7 classes.cc -o unwind.o
compile x86_64 -Wa,--crel,--allow-experimental-crel symbols.c -o crel.o
compile x86_64 -flto symbols.c -o bitcode.o
compile mips64el-linux-gnuabi64 -fPIC symbols.c -o mips.o
compile powerpc symbols.c -o powerpc.o
gcc -O1 -flto -c rest.c -o lto.o
gcc -O1 -g -fPIC -fcf-protection -Wa,-mx86-used-note=yes,--generate-missing-build-notes=yes -c symbols.c -o gcc.o
objcopy --compress-debug-sections=zstd gcc.o zstd.o
ld.lld-19 $small -shared mips.o -o libmips.so
ld.lld-19 $small -shared --pack-dyn-relocs=android+relr aarch64.o -o libpacked.so
ld.bfd $small -shared -z noseparate-code -z ibtplt -z pack-relative-relocs gcc.o -o libibt.so
llvm-objcopy-19 --strip-sections libx86_64.so libbare.so

for m in x86_64 i686 aarch64; do
    compile $m-pc-windows-msvc symbols.c -o $m.obj
done
compile x86_64-pc-windows-msvc classes.cc -o classes.obj
x86_64-w64-mingw32-g++ -O1 -Wa,-mbig-obj -c classes.cc -o big.obj
x86_64-w64-mingw32-gcc -O1 -g -nostdlib -e _start -Wl,--noinhibit-exec rest.c -o pe.exe 2>/dev/null
printf 'LIBRARY sound.dll\nEXPORTS\nbeep\nvolume DATA\n' >sound.def
llvm-dlltool-19 -m i386:x86-64 -d sound.def -l import.a
llvm-lib-19 /out:microsoft.a x86_64.obj classes.obj
cp x86_64.o a-member-with-a-long-name.o
ar rc gnu.a a-member-with-a-long-name.o lto.o
llvm-ar-19 --format=bsd rc bsd.a a-member-with-a-long-name.o bitcode.o
SYM64_THRESHOLD=1 llvm-ar-19 rc wide.a x86_64.o
ar rcT thin.a x86_64.o gnu.a
ar rcS nested.a wide.a

# target NAME FUZZER: starts a target, which sees the samples beside its input.
target() {
    name=$1 count=0
    mkdir "$work/$name" "$work/$name.seeds"
    cd "$work/$name"
    cp ../samples/* .
    ln -s "$build/fuzz-$2" fuzzer
}

# fuzz ARGUMENTS SEED...: adds a command, in which each seed stands for `input`.
fuzz() {
    echo "$1" >>commands
    shift
    for seed; do
        # shellcheck disable=SC2059 # one byte
        { cat "$seed" && printf "\\$(printf %o $count)"; } >"../$name.seeds/$count-${seed##*/}"
    done
    count=$((count + 1))
}

target elf readelf
fuzz '-aW input' ./*.o ./*.so ./*.exe
fuzz '-atC input' dwarf4.o libmips.so
fuzz '-D -srI input' ./*.so
fuzz '-z -x1 -p.comment -x.debug_info -p.debug_str input' zlib.o zstd.o
fuzz '-z -R.data -R.eh_frame -R.debug_info -R.debug_line input' ./*.o
fuzz '-chs input' gnu.a thin.a
fuzz '-r --format=json input' crel.o libpacked.so
fuzz '-s --format=tsv input' x86_64.exe

target code objdump
fuzz '-xTRdr input' ./*.so ./*.exe
fuzz '-xdrC input' ./*.obj thumbv7.o riscv64.o aarch64.o mips.o import.a
fuzz '-dS -lF input' dwarf4.o dwarf5.o libibt.so pe.exe
fuzz '-sDw --adjust-vma=16 input' i686.o
fuzz '-rl input' zlib.o

target archives nm
fuzz '-sa input' ./*.a ./*.obj pe.exe lto.o bitcode.o
fuzz '-l input' dwarf4.o dwarf5.o zstd.o pe.exe
fuzz '-D --synthetic -f sysv input' libbare.so libx86_64.so x86_64.exe
fuzz '--size-sort input' big.obj gcc.o
fuzz '-n -f json input' microsoft.a

target relocations reloc-explain
for m in $machines; do
    fuzz "--format=tsv input $m-rest.o" $m.o
done
fuzz '-l input' riscv64.o unwind.o x86_64.o aarch64.o i686.obj x86_64.exe
fuzz '--format=json input' ./*.obj ./*.exe ./*.so crel.o dwarf5.o zlib.o
fuzz 'x86_64-rest.o input' gnu.a libx86_64.so
mkdir library cached configured cached/etc configured/etc
cp x86_64.exe library
ln -s ../input library/libx86_64.so
fuzz library/x86_64.exe libx86_64.so libbare.so
ld.lld-19 x86_64-rest.o libx86_64.so -o searches
mkdir cached/lib
cp libx86_64.so cached/lib
/sbin/ldconfig -r cached -C /cache 2>/dev/null || cp /etc/ld.so.cache cached/cache
printf '# comment\ninclude more/*.conf\n/lib\n' >ld.so.conf
: >input
ln input cached/etc/ld.so.cache
ln input configured/etc/ld.so.conf
fuzz '--sysroot=cached searches' cached/cache
fuzz '--sysroot=configured searches' ld.so.conf

# Each of a link's three parts takes its turn as the input.
target linked reloc-explain
link() {
    linker=$1 m=$2 format=$3
    shift 3
    out=$m-${linker##*.}
    cp $m.o input
    $linker $small "$@" input $m-rest.o -Map $out.renamed -o $out
    $linker $small "$@" $m.o $m-rest.o -Map $out.map -o $out
    fuzz "--format=$format --linked input --map $out.map" $out
    fuzz "--format=$format --linked $out --map input" $out.map
    fuzz "--format=$format --linked $out --map $out.renamed" $m.o
}
for m in $machines; do
    link "$(gnu_ld $m)" $m tsv -z noseparate-code --gc-sections
    link ld.lld-19 $m table -pie
    fuzz "--linked $m-bfd input" $m.o
    fuzz "-l --linked input $m.o" $m-lld-19
    $(gnu_ld $m) $small -z noseparate-code --emit-relocs $m.o $m-rest.o -o $m-kept
    fuzz "-l --linked input" $m-kept
    fuzz "--at=1200 --at=2400 --linked input --map $m-lld-19.map" $m-lld-19
done
! command -v ld.gold >/dev/null || link ld.gold x86_64 long -shared
gcc -O1 -fPIC -Wa,--gsframe -c symbols.c -o sframe.o
cp x86_64-rest.o sframe-rest.o
link ld.bfd sframe long -z noseparate-code -shared
link ld.mold x86_64 json --no-fork -z noseparate-code
printf 'MEMORY { rom : ORIGIN = 0, LENGTH = 1M }\nSECTIONS { .text : { *(.text*) LONG(1) end = .; } >rom
    .tdata : { *(.tdata) } >rom .tbss : { *(.tbss) } >rom PROVIDE(spare = 1); }\n' >firmware.ld
ld.bfd $small --no-warn-rwx-segments -T firmware.ld x86_64-rest.o wide.a -Map firmware.map -o firmware
fuzz '--summary --linked firmware --map input' firmware.map
objcopy -O binary firmware firmware.bin
fuzz '-l --linked firmware.bin --map input' firmware.map
for kind in partial folded; do
    gcc -O1 -fPIC -ffunction-sections -c symbols.c -o $kind.o
    cp x86_64-rest.o $kind-rest.o
done
printf '.section .text.%s, "ax"\n%s: jmp %s\n' a a b b b a c c d d d c | sed '$a .data; .quad a, c' | as -o twins.o
link ld.bfd partial long -r
link ld.lld-19 folded table -shared --icf=all twins.o

target costs link-explain
cp ../linked/firmware* ../linked/*-bfd* ../linked/*-lld-19* ../linked/folded*.o ../linked/twins.o .
for out in x86_64-bfd thumbv7-bfd riscv64-lld-19 folded-lld-19; do
    for view in '--cost --all' --why=choose '--layout --all' '--layout --format=svg'; do
        fuzz "$view --linked input --map $out.map" $out
        fuzz "$view --linked $out --map input" $out.map
        fuzz "$view --linked $out --map $out.renamed" "${out%%-*}.o"
    done
done
fuzz '--cost --linked firmware --map input' firmware.map
fuzz '--layout --format=svg --linked firmware.bin --map input' firmware.map

# An image, its map and one of its objects, from each of the three linkers.
target windows reloc-explain
cat >windows.c <<'EOF'
__declspec(dllimport) int direct(int);
extern int volume, beep(int);
__attribute__((weak)) int fallback(void) { return 2; }
const char *names[] = {"relocation", "location"};
int tentative __attribute__((common)), *own = &tentative;
int one(int n) { return beep(n) + 1; }
int other(int n) { return beep(n) + 1; }
__declspec(dllexport) int start(int n) { return direct(one(n)) + other(*names[n]) + *own + fallback(); }
#ifdef __MINGW32__
int *imported = &volume;
void _pei386_runtime_relocator(void) {}
#else
int __stdcall __delayLoadHelper2(void *table, void *slot) { return 0; }
#endif
EOF
printf 'LIBRARY sound.dll\nEXPORTS\nbeep\ndirect\nvolume DATA\n' >sound.def
images=
# windows_link NAME OBJECT COMMAND...: the command takes the object, and makes NAME.exe and NAME.map.
windows_link() {
    image=$1
    cp "$2" "$image.input"
    cp "$2" input
    shift 2
    "$@" input
    mv "$image.map" "$image.renamed"
    "$@" "$image.input"
    images="$images $image"
}
x86_64-w64-mingw32-gcc -O1 -ffunction-sections -c windows.c -o mingw.obj
x86_64-w64-mingw32-dlltool -d sound.def -l sound.a
windows_link bfd mingw.obj x86_64-w64-mingw32-ld -e start -o bfd.exe -Map=bfd.map -u beep -u __imp_direct \
    -u __imp_volume sound.a
windows_link lld mingw.obj ld.lld-19 -m i386pep -s -e start -o lld.exe -Map=lld.map sound.a
for pair in x86_64:x64 i686:x86 aarch64:arm64; do
    m=${pair#*:}
    compile "${pair%:*}-pc-windows-msvc" -ffunction-sections -fdata-sections windows.c -o "$m.obj"
    lld-link-19 /lib /def:sound.def "/machine:$m" "/out:$m.lib"
    delay=
    [ "$m" != x64 ] || delay=/delayload:sound.dll
    windows_link "$m" "$m.obj" lld-link-19 /entry:start /subsystem:console /noimplib $delay "$m.lib" \
        "/out:$m.exe" "/lldmap:$m.map"
done
# each_part ARGUMENTS
each_part() {
    for image in $images; do
        fuzz "$1 --linked input --map $image.map" "$image.exe"
        fuzz "$1 --linked $image.exe --map input" "$image.map"
        fuzz "$1 --linked $image.exe --map $image.renamed" "$image.input"
    done
}
each_part -l
fuzz '-l --base=0x10000000 input' x86.exe bfd.exe
fuzz '--format=json --linked input bfd.input' bfd.exe

target windows-costs link-explain
cp ../windows/*.exe ../windows/*.map ../windows/*.renamed ../windows/*.input ../windows/sound.a .
each_part '--cost --all'
each_part '--layout --all'

# dump_core PROGRAM
dump_core() {
    env -i "$(command -v gdb)" -nx -batch -ex 'set exec-wrapper prlimit --stack=24576' -ex run -ex 'gcore core' \
        "./$1" >/dev/null 2>&1
}

# musl and a small stack make a small core. Its files must be inside the target's directory.
target cores reloc-explain
cp /lib/ld-musl-x86_64.so.1 loader
echo 'void abort(void); int g, *p = &g; int main(void) { p++; abort(); }' |
    musl-gcc -xc - -Wl,--dynamic-linker="$PWD/loader",--build-id -o crash
dump_core crash
fuzz '--core=input' core
fuzz '-l --core=input crash loader' core

target images objdump
objcopy -O binary -j .text gcc.o code.bin
objcopy -I binary -O ihex --change-addresses=0x800fff0 code.bin linear.hex
objcopy -I binary -O ihex --change-addresses=0xfff0 code.bin segments.hex
objcopy -I binary -O srec --change-addresses=0x800fff0 code.bin long.srec
printf 'WORDS KIND { "abc" }\n1 RCDATA { "x" }\n' | x86_64-w64-mingw32-windres -o resources.o
printf 'EXPORTS\nforeign_call @3\nnap = KERNEL32.Sleep @8\n' >tables.def
echo 'void beep(void); void (*sound)(void) = beep; void foreign_call(void) { char a[300]; sound(); }' >tables.c
x86_64-w64-mingw32-gcc -s -shared -nostdlib -Wl,-e0,--build-id tables.c tables.def resources.o import.a -o tables.dll
x86_64-w64-mingw32-g++ -c classes.cc -o tables.obj
printf '.globl _start\n_start: ud2\n' | as -o trap.o
ld.bfd trap.o -o trap
dump_core trap
fuzz '-xsD -m i386 input' ./*.hex long.srec
fuzz '-D -m arm -M force-thumb -EB -b binary input' code.bin
fuzz '-xdl -s -j .reg -j load2 input' core
fuzz '-p input' tables.dll tables.obj resources.o classes.obj i686.obj libmips.so

# Only a file of over 64 KiB is skimmed.
target sizes size
head -c 66000 /dev/zero >filler
ar rc skimmed.a a-member-with-a-long-name.o powerpc.o x86_64.obj wide.a filler
cat gcc.o filler >skimmed.o
fuzz '-t --common input' skimmed.a skimmed.o
fuzz '-A input' ../images/core ../images/linear.hex

target stubs link-explain
cat >stub <<'EOF'
/* A stand-in for a library. */
OUTPUT_FORMAT(elf64-x86-64) SEARCH_DIR(".") ENTRY(_start) EXTERN(table)
GROUP ( wide.a -lx86_64 AS_NEEDED ( libx86_64.so, "gcc.o" ) ) INCLUDE versions
PROVIDE(spare = 1); MEMORY { rom (rx) : ORIGIN = 1K, LENGTH = 2 * 4K }
SECTIONS { .text : { KEEP(*(SORT(.a.*))) *(.text) end = .; } /DISCARD/ : { *(.b) } }
EOF
echo 'INPUT(x86_64.o stub)' >outer
fuzz '--trace x86_64-rest.o input' stub outer ./*.a gcc.o libx86_64.so
fuzz '--format=json input x86_64-rest.o gnu.a' stub dwarf4.o gcc.o lto.o bitcode.o
fuzz '--why=choose x86_64-rest.o input' outer thin.a
fuzz '--members x86_64-rest.o input' outer bsd.a
fuzz 'input x86_64.obj' classes.obj big.obj import.a

target loading link-explain
cp -R ../relocations/library .
fuzz '--format=json input' ./*.exe libx86_64.so libibt.so
fuzz library/x86_64.exe libx86_64.so libbare.so libibt.so libaarch64.so
fuzz '--libraries --all input' x86_64.exe
fuzz '--why=choose --dlopen=./input --dlopen=libibt.so x86_64.exe' libx86_64.so libibt.so

target lines line
: >silence
echo 'x86_64.o --wrap choose' >further
cat >words <<'EOF'
-o "a b" -m elf_x86_64 -L. -L=/lib --as-needed -lx86_64 -u table --defsym=spare=1 -Map=map
--start-group wide.a 'gnu.a' --end-group --push-state -Bstatic -l:bsd.a --pop-state @further
--whole-archive thin.a -rpath . -T versions -plugin none x86_64-rest.o
EOF
fuzz 'silence ld @input' words
echo 'a = DEFINED(a) ? a : 4K; MEMORY { r (rx) : o = (a << 2) | 1, l = 1M / 2 w : o = ORIGIN(r) + LENGTH(r), l = 8 }' >regions
fuzz 'silence ld -T input gcc.o' regions
echo 'struct S { long a; virtual int f() { return 1; } } s; extern long x; long *p = &x;' | g++ -g -xc++ -c - -o one.o
echo 'struct S { virtual int f() { return 2; } } t; int x;' | g++ -g -xc++ -c - -o other.o
fuzz 'silence ld one.o input' other.o
for linker in ld.bfd ld.gold ld.lld-19 ld.mold; do
    { $linker -v --verbose | grep -E 'SEARCH_DIR|GNU|LLD|mold' && $linker gcc.o gcc.o; } >$linker.said 2>&1 || true
done
gcc -### -MD symbols.c -o program 2>gcc.said
clang-19 -### symbols.c -o program 2>clang.said
fuzz 'input ld gcc.o gcc.o symbols.c' ./*.said
