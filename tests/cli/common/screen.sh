#!/bin/sh
# Every view for people fits the terminal, and a pipe gets whole lines.
. "${0%/*}/../lib.sh"

need g++ script
long=a-directory-with-a-long-name/that-goes-on-and-on/and-on-for-more-than-a-whole-line/really
mkdir -p $long
cat >main.cc <<'END'
#include <map>
#include <string>
int add(std::map<std::string, std::map<std::string, int>> &);
int main() { std::map<std::string, std::map<std::string, int>> m; m["a"]["b"] = 1; return add(m); }
END
sed '$d; s/&);/\&) { return 0; }/' main.cc >add.cc
g++ -g -c main.cc -o $long/main.o
g++ -c add.cc
ar rc libadd.a add.o
g++ $long/main.o add.o -o prog -Wl,-Map=prog.map

cat >views <<END
for tool in ol-nm ol-size ol-readelf ol-objdump reloc-explain link-explain; do \$tool --help; done
reloc-explain $long/main.o
reloc-explain --all --linked prog --map prog.map
reloc-explain -l --at=$(nm prog | awk '$3 == "main" { print $1 }') --linked prog --map prog.map
reloc-explain -l --section='.text*' --linked prog --map prog.map
reloc-explain prog
reloc-explain $long/absent.o
link-explain --trace -- g++ $long/main.o libadd.a
link-explain --members -- g++ $long/main.o libadd.a
link-explain --why=add -- g++ $long/main.o libadd.a -Wl,--gc-sections
link-explain --cost --all --linked prog --map prog.map
link-explain --layout --all --linked prog --map prog.map
link-explain -- g++ -L. -ladd $long/main.o -o "it's mended"
END
for columns in 80 50; do
    NO_COLOR=1 COLUMNS='' script -qc "stty cols $columns; sh views" /dev/null </dev/null | tr -d '\r' >screen
    has screen 'This command was tried'
    equal "$(awk -v most=$columns 'length > most' screen | head -n 3)" ''
    equal "$(tr -d '\n[:print:]' <screen | wc -c)" 0
done
# A command can be pasted, however it was broken.
sed '1,/^This command was tried/d' screen >pasted
sh pasted
[ -x "it's mended" ] || fail "$(cat pasted)"

sh views >piped 2>&1 || true
has piped "$long/main.o  .text  at"
matches piped '^  Fix: Put -ladd after .* and --end-group\.$'
has piped 'add(std::map<std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >, std::map<'

# What matters stays in view, and colour takes no room.
echo 'int g, *p = &g;' | gcc -xc -c - -o small.o
OBJLENS_COLUMNS=60 run 0 reloc-explain small.o
matches out '^  SYMBOL +TYPE +S +A +P +VALUE +STATUS$'
mv out plain
OBJLENS_COLUMNS=60 run 0 reloc-explain --color small.o
sed "s/$(printf '\033')\[[0-9;]*m//g" out | is plain
