#!/bin/sh
# Programs that start but bind wrongly, and healthy ones that look like them.
# shellcheck disable=SC2016 # $ORIGIN is for the loader
. "${0%/*}/findings.sh"
. "${0%/*}/../layout/loader-lib.sh"
. "${0%/*}/../lib.sh"
need gcc jq

warns() {
    reports "$@"
    equal "$(value severity)" warning
}

# tool SOURCE ARGUMENT...
tool() {
    program tool "$@" -Wl,-rpath,'$ORIGIN'
}

# steps NAME: those of --why, on one line.
steps() {
    link-explain --why="$1" --format=json tool 2>err |
        jq -r '.step + ":" + (.file | sub(".*/"; ""))' | xargs
}

grow='int grow(void) { return 0; }'
parse='int parse(void) { return grow(); }'
main='int parse(void); int main(void) { return parse(); }'
other='int grow(void) { static int calls = 6; return ++calls; }'

library libparse.so "$grow $parse"
tool "$other $main" libparse.so
run 7 ./tool
warns interposed grow tool
equal "$(steps grow)" 'wins:tool needed:libparse.so lost:libparse.so'
run 2 link-explain --why=absent tool
tool "$grow $main" libparse.so
reports_nothing tool
library libother.so "$other"
tool "$main" libparse.so
reports_nothing --preload=./libother.so tool
tool "$other $main" libparse.so
library libparse.so "__attribute__((weak)) $grow $parse"
reports_nothing tool
library libparse.so "$grow $parse" -Wl,-Bsymbolic
reports_nothing tool

library libparse.so "$grow $parse"
library libtrace.so '#include <dlfcn.h>
    int grow(void) { return ((int (*)(void))dlsym(RTLD_NEXT, "grow"))(); }' -D_GNU_SOURCE
tool "$main" libtrace.so libparse.so
./tool
reports_nothing tool

host host
library plugin.so 'int shutdown(void) { return 0; } int run(void) { return shutdown(); }'
equal "$(./host ./plugin.so)" '-1 '
warns interposed shutdown host --dlopen=plugin.so

library libgrow.so "$grow"
library libparse.so "int grow(void); $parse" libgrow.so -Wl,-rpath,'$ORIGIN'
tool "$main" libother.so libparse.so
run 7 ./tool
warns interposed grow tool
says 'expects grow from libgrow.so' 'one in libother.so'

afresh
library libtable.so 'int table[2];'
tool 'extern int table[]; int main(void) { return table[1]; }' libtable.so -fno-pie -no-pie
reports_nothing tool
equal "$(steps table)" 'wins:tool copied:libtable.so needed:tool'
library libtable.so 'int table[6];'
warns size-changed table tool
says '8 bytes' '24 bytes'

afresh
library libgeo.so.1 'int geo(void) { return 1; }'
library libgeo.so.2 'int geo(void) { return 2; }'
library libmap.so 'int geo(void); int map(void) { return geo() - 1; }' libgeo.so.1 -Wl,-rpath,'$ORIGIN'
tool 'int map(void); int main(void) { return map(); }' libgeo.so.2 libmap.so
run 1 ./tool
warns two-versions - tool
says libgeo.so.1 libgeo.so.2
library libgeo.so.3 'int geo_3(void) { return 3; }'
tool 'int map(void); int main(void) { return map(); }' libgeo.so.3 libmap.so
reports_nothing tool

# A copy that is the same hides nothing.
tool 'int geo(void); int main(void) { return geo(); }' libgeo.so.2 -Wl,--enable-new-dtags
mkdir installed
cp libgeo.so.2 installed
reports_nothing --library-path=installed tool
library installed/libgeo.so.2 'int geo(void) { return 3; }'
run 3 env LD_LIBRARY_PATH=installed ./tool
warns wrong-library - --library-path=installed tool

reports_nothing "$(command -v jq)" "$(command -v sh)" "$(command -v ls)"
