# shellcheck shell=sh
# For the tests of the loader, after lib.sh.
unset LD_LIBRARY_PATH LD_PRELOAD
compiler=gcc

# library FILE SOURCE [ARGUMENT...]
library() {
    file=$1 source=$2
    shift 2
    mkdir -p "$(dirname "$file")"
    echo "$source" | "$compiler" -shared -fPIC -xc - -xnone -o "$file" -Wl,-soname,"${file##*/}" \
        -Wl,--no-as-needed "$@"
}

# program FILE SOURCE [ARGUMENT...]
program() {
    file=$1 source=$2
    shift 2
    echo "$source" |
        "$compiler" -xc - -xnone -o "$file" -Wl,--no-as-needed,--allow-shlib-undefined "$@"
}

# like_loader PROGRAM [LIBRARY-PATH [PRELOAD]]: the files, their order and every binding are the
# real loader's. The probe's record is left in `record`.
like_loader() {
    PROBE_LIBRARY_PATH=${2:-} PROBE_PRELOAD=${3:-} probe-loader "$1" >record
    env LD_LIBRARY_PATH="${2:-}" LD_PRELOAD="${3:-}" LD_TRACE_LOADED_OBJECTS=1 LD_WARN=1 \
        LD_BIND_NOW=1 LD_DEBUG=bindings "$1" >listed 2>bound

    sed -n '/vdso\|linux-gate/d; s/^\t\(.* => \)\{0,1\}\(.*\) (0x.*/\2/p' listed >real
    awk -F'|' '$1 == "load" && NR > 1 && $3 != "-" { print $3 }' record | is real

    # In this mode the loader does not relocate itself.
    sed -n "/vdso\|linux-gate/d; s/.*binding file \(.*\) \[0\] to \(.*\) \[0\]: .* .\(.*\)'.*/\1|\3|\2/p" bound |
        sort -u >real
    has real libc.so
    awk -F'|' '$1 == "bind" && $4 != "-" && $2 !~ /ld-linux/ { print $2 "|" $3 "|" $4 }' record |
        sort -u | is real
}

# host FILE [ARGUMENT...]: a program that opens each of its arguments, and prints what its `run`
# returns. It fails at the first that cannot be opened.
host() {
    file=$1
    shift
    program "$file" '#include <dlfcn.h>
        #include <stdio.h>
        int shared(void) { return 9; }
        int main(int argc, char **argv) {
            while (*++argv) {
                void *plugin = dlopen(*argv, RTLD_NOW | RTLD_LOCAL);
                if (!plugin) return fputs(dlerror(), stderr), 1;
                int (*run)(void) = (int (*)(void))dlsym(plugin, "run");
                printf("%d ", run ? run() : 0);
            }
        }' "$@"
}
