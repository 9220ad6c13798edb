#!/bin/sh
# run.sh BINDIR LIBDIR BENCHMARK...: installs the build in a temporary directory and measures it there,
# since the tools in a build tree are libtool's shell scripts.
set -eu
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
trap 'exit 130' HUP INT TERM

"${MAKE:-make}" install DESTDIR="$stage" >"$stage/log" 2>&1 || {
    cat "$stage/log" >&2
    exit 2
}
export PATH="$stage$1:$PATH" LD_LIBRARY_PATH="$stage$2"
shift 2
ldd "$(command -v ol-nm)" | grep -qF "$LD_LIBRARY_PATH/libobjlens" || {
    echo "bench: the tools' run path leads to another libobjlens; uninstall that one" >&2
    exit 2
}

status=0
for benchmark; do
    sh "${0%/*}/$benchmark.sh" || status=1
    echo
done
exit $status
