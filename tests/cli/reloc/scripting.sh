#!/bin/sh
# TSV, JSON, the summary, the filters and wrong command lines.
# shellcheck source=tests/cli/reloc/common.sh
. "${0%/*}/common.sh"
. "${0%/*}/../lib.sh"

printf '.text\ncall far\n.data\n.quad near + 8\n.long high\n.globl near\nnear:\n' | as -o a.o
printf '.data\n.quad near\n' | as -o b.o
pins='--section-start=.text=0x1000 --section-start=.data=0x2000 --defsym=high=0x100000000'

# shellcheck disable=SC2086 # several flags
explain() {
    wanted_status=$1
    shift
    run "$wanted_status" reloc-explain $pins "$@" a.o b.o
}

explain 0 --format=json --section=.text
is out <<'END'
{"object":"a.o","section":".text","offset":"0x1","type":"R_X86_64_PLT32","symbol":"far","formula":"L + A - P","S":null,"A":"-0x4","P":"0x1001","terms":{"L":null},"value":null,"bytes":null,"at":"0x1001","output_section":".text","defined_in":null,"status":"undefined","certainty":"assumed","note":"Nothing defines the symbol."}
END
explain 1 --format=tsv
cells object offset S A P value bytes defined_in status >rows
is rows <<'END'
a.o 0x1 - -0x4 0x1001 - - - undefined
a.o 0x0 0x200c 0x8 0x2000 0x2014 1420000000000000 a.o ok
a.o 0x8 0x100000000 0x0 0x2008 0x100000000 00000000 - overflow
b.o 0x0 0x200c 0x0 0x200c 0x200c 0c20000000000000 a.o ok
END
explain 1 --summary
printf '2 ok\n1 undefined\n1 overflow\n' | is out

# Only a fault that is shown sets the status.
while IFS='|' read -r status flags places; do
    set -f
    # shellcheck disable=SC2086 # several flags
    explain "$status" --format=tsv $flags
    set +f
    equal "$(cells P | xargs)" "$places"
done <<'END'
0|--symbol=n*|0x2000 0x200c
0|--symbol=far --symbol=near --object=a.o|0x1001 0x2000
1|--type=*_32|0x2008
1|--status=over* --status=undefined|0x1001 0x2008
0|--at=0x2013|0x200c
0|--at=2014|
END
ar rc lib.a a.o b.o
run 0 reloc-explain --format=tsv --object=b.o lib.a
equal "$(cells object status)" 'lib.a(b.o) undefined'
run 0 sh -c 'cat lib.a | reloc-explain --summary /dev/stdin'
printf '1 ok\n3 undefined\n' | is out

echo 'GROUP ( x.o )' >script.so
run 2 reloc-explain --summary script.so absent.o b.o
has err 'script.so: is a linker script'
has err 'absent.o: No such file'
has out '1 undefined'

while IFS='|' read -r words message; do
    # shellcheck disable=SC2086 # several words
    run 2 reloc-explain $words
    has err "$message"
done <<'END'
|no file is named
--map x a.o|--map needs --linked
--linked a.o|--linked needs --map
--linked a.o b.o|b.o: is not among the files
--linked a.o --base=0 b.o|--base is for
--status=fine a.o|no status matches 'fine'
--defsym=x a.o|--defsym takes NAME=ADDR
--sysroot=/ a.o|--sysroot is for load time
a.o -- gcc|a link line, and nothing else
END
