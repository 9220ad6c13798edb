#!/bin/sh
# run.sh SECONDS TARGET...: builds the fuzzers under fuzz/ and runs each target that long.
# With 0 seconds, each only goes through its seeds and what it has learnt.
#
# A target keeps what it has learnt in fuzz/corpus, and an input that fails in fuzz/findings. To see
# a failure again, run `./fuzzer FINDING` in fuzz/work/TARGET; that leaves the bad file in `input`.
set -eu
here=$(cd "${0%/*}" && pwd)
length=-max_total_time=$1
[ "$1" -gt 0 ] || length=-runs=0
shift
mkdir -p fuzz/build fuzz/findings
cd fuzz
top=$PWD

sanitizers='-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
[ -f build/Makefile ] || (cd build && "$here/../../configure" -q --disable-shared --enable-static \
    CC=clang-19 CFLAGS="-O1 -gline-tables-only -fno-omit-frame-pointer $sanitizers")
"${MAKE:-make}" -s -C build fuzzers \
    FUZZ_ENGINE="$(clang-19 -print-file-name="libclang_rt.fuzzer_no_main-$(uname -m).a")"
sh "$here/seeds.sh" "$top/work" "$top/build"

status=0
for target; do
    mkdir -p "corpus/$target"
    log=$top/$target.log
    # A seed that is cut short would lose its tables, and a core its notes.
    longest=$({ find "work/$target.seeds" -type f -printf '%s\n' && echo 131072; } | sort -n | tail -n 1)
    # No input comes near 1 MiB, so no honest allocation comes near these caps.
    (cd "work/$target" && ./fuzzer "$length" -max_len="$longest" -timeout=10 \
        -malloc_limit_mb=128 -close_fd_mask=3 -print_final_stats=1 \
        -artifact_prefix="$top/findings/$target-" "$top/corpus/$target" "../$target.seeds") \
        >"$log" 2>&1 || {
        status=1
        grep -vE '^(#[0-9]|INFO|stat::)' "$log" >&2
    }
    echo "$target: $(sed -n 's/^stat::number_of_executed_units: *//p' "$log") runs"
done
exit $status
