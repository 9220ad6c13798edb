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
