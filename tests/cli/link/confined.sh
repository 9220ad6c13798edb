#!/bin/sh
# What no list of options foresees cannot write the user's files either, and is not blamed on the link.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
probe-without-landlock || skip 'this kernel has no Landlock'

compile main.c 'int main(void) { return 0; }'
mkdir bin work work/empty
write work/kept precious
for deed in 'echo gone >work/kept' 'echo new >work/new' 'rm work/kept' 'mv work/kept work/moved' \
    'truncate -s 0 work/kept' 'mkdir work/new' 'rmdir work/empty' 'ln -s kept work/new'; do
    write bin/ld '#!/bin/sh' "$deed || exit" "exec $(command -v ld) \"\$@\""
    chmod +x bin/ld
    for tool in link-explain reloc-explain; do
        run 2 $tool -- gcc -B bin/ main.o
        has err 'was denied a file, so the link is not judged'
        is out </dev/null
    done
    equal "$(cd work && echo *)" 'empty kept'
    echo precious | is work/kept
done

# The assembler's options are stored in the object, and are on no line.
gcc -flto -c main.c -Wa,-al=work/kept
write work/kept precious
link-explain -- gcc -flto main.o >out 2>err || [ $? -eq 2 ] || fail "$(cat out)"
echo precious | is work/kept

# The linker is free inside the private directory, and may write to /dev/null.
# shellcheck disable=SC2016 # for the script
write bin/ld '#!/bin/sh -e' 'mkdir -p "$TMPDIR/a"; : >"$TMPDIR/a/b" >/dev/null; rm -r "$TMPDIR/a"' \
    "exec $(command -v ld) \"\$@\""
quiet gcc -B bin/ main.c
