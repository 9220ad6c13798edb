#!/bin/sh
# The four linkers' maps of one link, held against its output.
. "${0%/*}/../lib.sh"

need ld.lld-19 mold
find_gold
mkdir 'old (2) é'
cat >main.c <<'EOF'
int from_archive(void), from_thin(void), shared_counter;
int never_called_at_all(void) { return 3; }
int _start(void) { return from_archive() + from_thin() + shared_counter; }
EOF
echo 'const char *volatile text = "hello"; int from_archive(void) { return *text; }' >member.c
echo 'int from_thin(void) { return 1; }' >thin.c
archive='old (2) é/lib x.a'

# address SYMBOL: as the probe prints it.
address() {
    ol-nm prog | sed -n "s/^0*\([0-9a-f]*\) . $1\$/\1/p"
}

for bits in 64 32; do
    set -- -m$bits -O1 -fno-pie -fcommon -ffunction-sections -c
    gcc "$@" main.c
    gcc "$@" member.c -o 'm(1).o'
    gcc "$@" thin.c -o 'old (2) é/thin.o'
    rm -f "$archive" thin.a
    ar rcs "$archive" 'm(1).o'
    ar rcsT thin.a 'old (2) é/thin.o'
    [ $bits = 64 ] && machine=elf_x86_64 || machine=elf_i386

    for linker in bfd $gold lld mold; do
        [ "$linker" = lld ] && command=ld.lld-19 || command=ld.$linker
        $command -m "$machine" --gc-sections main.o "$archive" thin.a -o prog -Map prog.map
        run 0 probe-link-map prog.map
        mv out record
        has record "linker|$linker"
        has record "file|$archive|m(1).o"
        has record ".text|input|main.o|.text._start|$(address _start)|"
        has record ".text|input|$archive(m(1).o)|.text.from_archive|$(address from_archive)|"
        [ "$linker" = bfd ] && thin='old (2) é/thin.o' || thin='thin.a(old (2) é/thin.o)'
        has record ".text|input|$thin|.text.from_thin|$(address from_thin)|6"
        lacks record ".text|input|main.o|.text.never"
        has record "$(ol-size -Ax prog |
            sed -n 's/^\.text  *0x\([^ ]*\)  *0x\(.*\)/section|.text|\2|\1|\2/p' | grep .)"

        case $linker in bfd | gold)
            has record 'discarded|input|main.o|.text.never_called_at_all|0|6'
            grep '^member|' record >members
            is members <<EOF
member|$archive(m(1).o)
member|$thin
EOF
            ;;
        esac
        case $linker in
        bfd)
            has record "load|$archive"
            matches record '^\.eh_frame\|input\|old .*\|\.eh_frame\|[0-9a-f|]*was [0-9a-f]+$'
            ;;
        gold) matches record '^\.rodata\|synthetic\|-\|\*\* merge strings\|[0-9a-f]+\|6$' ;;
        lld)
            matches record '^\.rodata\|synthetic\|-\|\.rodata\.str1\.1\|[0-9a-f]+\|6$'
            matches record '^\.eh_frame\|input\|thin\.a.*\|\.eh_frame\|[0-9a-f|]*from 18$'
            ;;
        esac
        [ "$linker" = gold ] || matches record "\|common\|main.o\|.*\|$(address shared_counter)\|4$"
    done
done

# GNU ld lists the libraries that --as-needed kept in the shape of archive members.
echo 'int puts(const char *); int main(void) { return puts(""); }' >hello.c
gcc -c hello.c thin.c
ar rcs whole.a thin.o
gcc -Wl,--as-needed hello.o -Wl,--whole-archive whole.a -Wl,--no-whole-archive,--cref,-Map=map
has map 'libc.so.6  '
run 0 probe-link-map map
equal "$(grep '^member|' out)" 'member|whole.a(thin.o)'
