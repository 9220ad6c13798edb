# shellcheck shell=sh
# For the tests of reloc-explain.

# cells KEY...: those columns of the TSV in `out`, with a space between them and "-" for null.
cells() {
    awk -F '\t' -v keys="$*" 'NR == 1 { n = split(keys, key, " "); for (i = 1; i <= NF; i++) at[$i] = i; next }
        { for (k = 1; k <= n; k++) printf "%s%s", $at[key[k]] == "" ? "-" : $at[key[k]], k < n ? " " : "\n" }' out
}

# address_of FILE SYMBOL, by GNU's nm.
address_of() {
    printf '0x%x\n' "0x$(nm "$1" | awk -v name="$2" '$3 == name { print $1; exit }')"
}

# use_linker TRIPLE NAME: makes a directory NAME for the driver's -B. Fails where there is no such linker.
use_linker() {
    case $2 in
    lld) linker_path=$(command -v "${OBJLENS_LLD:-ld.lld-19}") ;;
    mold) linker_path=$(command -v mold) ;;
    *) linker_path=$(command -v "$1-ld.$2") ;;
    esac || skip_part "$1 has no $2" || return
    mkdir -p "$2"
    ln -sf "$linker_path" "$2/ld"
}

# all_explained PROGRAM: with PROGRAM.map, every row is accounted for. They are left in `out`.
all_explained() {
    run 0 reloc-explain --format=tsv --linked "$1" --map "$1.map"
    is err </dev/null
    cells status section type symbol note | grep -vE '^(ok|relaxed|runtime|discarded|unknown .* (\.eh_frame|__EH_FRAME_BEGIN__)) ' >bad || true
    [ ! -s bad ] || fail "$1: $(head -n 5 bad)"
}

# file_offset FILE SECTION ADDRESS
file_offset() {
    # shellcheck disable=SC2046 # two numbers
    set -- "$3" $(readelf -SW "$1" | sed 's/^.*\] *//' | awk -v name="$2" '$1 == name { print $3, $4 }')
    echo $(($1 - 0x$2 + 0x$3))
}

# flip FILE OFFSET MASK
flip() {
    poke "$1" "$2" "$(printf '\\%o' $(($(od -An -tu1 -j "$2" -N1 "$1") ^ $3)))"
}

textbook_sources() {
    cat >main.c <<'END'
int add(int, int);
int g = 2;
int *p = &g;
int main(void) { return add(*p, 3); }
END
    echo 'int add(int a, int b) { return a + b; }' >add.c
}

# A program that needs most of what a linker does.
busy_sources() {
    cat >busy.c <<'END'
#include <errno.h>
#include <stdio.h>
#include <string.h>
__thread int shared_tls = 1;
static __thread int own_tls, more_tls;
extern int absent(void) __attribute__((weak));
int other(int);
const char *words[] = {"relocation", "location", ""};
void *(*mover)(void *, const void *, size_t) = memmove;
int unused(void) { return puts("never printed"); }
int main(int argc, char **argv)
{
    more_tls += ++own_tls;
    fprintf(stderr, "%s %f\n", words[argc % 3], 2.5 * (double)strlen(argv[0]));
    return errno + shared_tls + more_tls + other(argc) + (absent ? absent() : 0);
}
END
    cat >other.c <<'END'
extern __thread int shared_tls;
const char *echo = "location";
int other(int x) { return x * 31 + shared_tls; }
END
}

# shellcheck disable=SC2034 # for the tests
machines='x86_64-linux-gnu i686-linux-gnu aarch64-linux-gnu arm-linux-gnueabihf riscv64-linux-gnu'

# offset_of FILE ADDRESS, by the segments.
offset_of() {
    readelf -lW "$1" | while read -r type offset address _ size _; do
        [ "$type" != LOAD ] || [ $(($2 < address || $2 >= address + size)) = 1 ] || echo $(($2 - address + offset))
    done
}

# put FILE OFFSET SIZE NUMBER, with the lowest byte first.
put() {
    put_bytes='' put_count=0
    while [ $put_count -lt "$3" ]; do
        put_byte=$((($4) >> 8 * put_count & 255)) put_count=$((put_count + 1))
        put_bytes="$put_bytes\\$((put_byte / 64))$((put_byte / 8 % 8))$((put_byte % 8))"
    done
    poke "$1" "$2" "$put_bytes"
}

# records FILE: for each dynamic relocation, its offset in the file, P, its type and its symbol.
records() {
    readelf -rW "$1" | awk '
        /^Relocation section/ { table = $6; i = 0; size = length($3) && $3 ~ /rela/ ? 3 : 2 }
        $3 ~ /^R_/ { print table "+" i++ * size * length($1) / 2, "0x" $1, $3, (NF > 4 ? $5 : "-") }'
}

# caught TEXT [OPTION...]: `bad`, a damaged copy of `prog`, has a mismatch whose note has the text.
caught() {
    caught_text=$1
    shift
    run 1 reloc-explain --format=tsv --status=mismatch --linked bad --map prog.map "$@"
    matches out "$caught_text"
}

# A library, and a user of it whose every dynamic relocation matters.
bound_sources() {
    cat >peer.c <<'END'
int far1(int n) { return n; }
int far2(int n) { return -n; }
int far_data[2] = {1, 2}, far_more = 3;
__thread int far_tls, far_exec;
void *__tls_get_addr(void *index) { return index; }
void *___tls_get_addr(void *index) { return index; }
void *__aeabi_read_tp(void) { return 0; }
END
    cat >user.c <<'END'
int far1(int), far2(int);
extern int far_data[], far_more;
extern __thread int far_tls, far_exec __attribute__((tls_model("initial-exec")));
static volatile __thread int first = 1, second __attribute__((tls_model("initial-exec")));
static int local[2];
int own;
__attribute__((noipa)) static int inner(int n) { return n + far_more; }
void *pointers[] = {far_data + 1, local + 1, &own, inner};
int _start(void) { return far1(own) + far2(far_tls) + far_exec + first + second + inner(*far_data); }
END
}
