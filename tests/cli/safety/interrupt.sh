#!/bin/sh
# However a run of a link line is interrupted, its files and processes go with it.
. "${0%/*}/../lib.sh"

mkdir tmp slow
TMPDIR=$PWD/tmp
export TMPDIR
echo 'int main(void) { return 0; }' >main.c
mkfifo started

for tool in reloc-explain link-explain; do
    for stage in as ld; do
        # The stage never ends, and has a child that ignores every signal that it can.
        rm -f slow/*
        cat >slow/$stage <<EOF
#!/bin/sh
case "\$*" in *.[so]*) ;; *) exec $(command -v $stage) "\$@" ;; esac
trap '' HUP INT TERM
sleep 600 &
echo \$\$ \$! \$PPID >&3
wait
EOF
        chmod +x slow/$stage
        for signal in 1 2 15; do
            # A shell starts background jobs with SIGINT ignored.
            env --default-signal $tool -- gcc -B slow/ main.c -o program >out 2>&1 3>started &
            running=$!
            read -r children <started
            [ -n "$(ls -A tmp)" ] || fail "$tool has no temporary directory"
            kill -$signal $running
            status=0
            wait $running || status=$?
            equal "$status" $((128 + signal))
            equal "$(ls -A tmp)" ''
            for child in $children; do
                ! kill -0 "$child" 2>/dev/null || fail "$tool leaves a process after signal $signal"
            done
        done
    done
done
[ ! -e program ] || fail 'the output was written'
