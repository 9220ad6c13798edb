#!/bin/sh
# --prefix-addresses, colours and arrows.
. "${0%/*}/../lib.sh"

need clang-19 gcc script
cat >loops.c <<'EOF'
int table[9], other(int);
int walk(int count, char **words)
{
    for (int i = 0; i < count; i++)
        for (char *at = words[i]; *at; at++)
            if (*at == 'a')
                table[1] += other(i);
            else if (*at == 'b' || at[1] == 3)
                break;
            else if (*at > 'x')
                return 0x12345678;
    return table[2];
}
EOF
for target in x86_64-linux-gnu i686-linux-gnu aarch64-linux-gnu armv7-linux-gnueabihf \
    thumbv7-linux-gnueabihf riscv64-linux-gnu s390x-linux-gnu powerpc64le-linux-gnu \
    x86_64-w64-mingw32; do
    clang-19 --target=$target -O1 -c loops.c -o $target.o
done
echo 'int other(int i) { return i; } int main(void) { return 0; }' | gcc -O2 loops.c -xc - -o prog
strip x86_64-linux-gnu.o -o nameless.o
ar rc both.a x86_64-linux-gnu.o i686-linux-gnu.o
each_like_gnu objdump ./*.o both.a prog <<'EOF'
-dr --prefix-addresses
-drwF --prefix-addresses --show-raw-insn
-d --visualize-jumps --visualize-jumps=off --disassembler-color=on --disassembler-color=off
-d --disassembler-color=terminal
-d --prefix-addresses --no-addresses
-dr --disassembler-color=on
-drF --disassembler-color=extended --prefix-addresses
-dr --visualize-jumps --insn-width=2
-drw --visualize-jumps=color --no-show-raw-insn
-d --visualize-jumps=extended-color --disassembler-color=color
EOF

cat >arrows.s <<'EOF'
start:
    je      2f
1:  dec     %eax
    js      2f
    jne     1b
2:  jmp     start
EOF
gcc -c arrows.s
like_gnu objdump -d --visualize-jumps arrows.o
run 0 ol-objdump -d --visualize-jumps --no-show-raw-insn --no-addresses arrows.o
sed -n 's/^\t\(.\{9\}\).*/\1/p' out >arrows
is arrows <<'EOF'
/--/----X
|  |  /->
+--|--|--
|  |  \--
\--\----X
EOF
run 0 ol-objdump -d --prefix-addresses arrows.o
matches out '^0{15}8 <start\+0x8> jmp +0{16} <start>$'

escape=$(printf '\033')
script -qec 'ol-objdump -d --disassembler-color=terminal arrows.o' /dev/null >out </dev/null
has out "${escape}[32mstart${escape}[0m"
objcopy --redefine-sym "start=a${escape}[5mb" arrows.o odd.o
run 0 ol-objdump -d --disassembler-color=on --visualize-jumps=color odd.o
has out "${escape}[32ma^[[5mb${escape}[0m"
lacks out "${escape}[5m"
run 1 ol-objdump -d --disassembler-color=always arrows.o
has err 'off, terminal, on'

# Each jump crosses all the others.
awk 'BEGIN { print "tangle:"; for (i = 0; i < 20000; i++) print "jmp .L" i
    for (i = 0; i < 20000; i++) print ".L" i ": nop" }' >tangle.s
gcc -c tangle.s
run 0 ol-objdump -d --visualize-jumps tangle.o
has err 'more than 256 jumps side by side'
equal "$(grep -c -e '-> ' out)" 256
equal "$(awk 'length > 900' out)" ''
