#!/bin/sh
# library-order, and the linkers that do not mind.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need ld.lld ld.mold

compile main.c 'int top(void); int main(void) { return top(); }'
compile top.c 'int middle(void); int top(void) { return middle(); }'
compile middle.c 'int bottom(void); int middle(void) { return bottom(); }'
compile bottom.c 'int bottom(void) { return 0; }'
for name in top middle bottom; do
    pack lib$name.a $name.o
done

if have ld.gold; then
    finds library-order top gcc -L. -ltop main.o -lmiddle -lbottom -fuse-ld=gold
    suggests 'gcc -L. main.o -ltop -lmiddle -lbottom -fuse-ld=gold'
fi
finds library-order bottom gcc main.o -L . -l bottom libtop.a libmiddle.a -o prog
suggests 'gcc main.o -L . libtop.a libmiddle.a -l bottom -o prog'
finds library-order top ld -e main libtop.a main.o libmiddle.a libbottom.a
finds library-order top gcc -L. -ltop main.c -lmiddle -lbottom
says 'main.c needs top'

# Moving one library would only uncover the next.
finds library-order middle gcc main.o -L. -lbottom -lmiddle -ltop
suggests 'gcc -Wl,--start-group main.o -L. -lbottom -lmiddle -ltop -Wl,--end-group'
quiet gcc main.o -L. -lbottom -lmiddle -ltop -fuse-ld=lld
quiet gcc main.o -L. -lbottom -lmiddle -ltop -fuse-ld=mold

afresh
compile main.c 'int ping(int); int main(void) { return ping(0); }'
compile ping.c 'int pong(int); int ping(int n) { return pong(n); }'
compile pong.c 'int last(void); int pong(int n) { return n + last(); }'
compile last.c 'int last(void) { return 0; }'
pack libping.a ping.o last.o
pack libpong.a pong.o
finds library-order last gcc main.o libping.a libpong.a
says 'need each other'
suggests 'gcc main.o -Wl,--start-group libping.a libpong.a -Wl,--end-group'
quiet gcc main.o libping.a libpong.a libping.a
# A library that is left out of a group goes into it, and one that follows the group stays outside.
finds missing-library pong gcc main.o -Wl,--start-group libping.a -Wl,--end-group -lm
suggests 'gcc main.o -Wl,--start-group libping.a libpong.a -Wl,--end-group -lm'
compile lone.c 'int last(void); int main(void) { return last(); }'
finds missing-library last gcc lone.o -Wl,--start-group -lm -Wl,--end-group
suggests 'gcc lone.o -Wl,--start-group -lm -Wl,--end-group libping.a'

# A system library that --as-needed drops is a script that names the real one.
afresh
compile main.c 'double cbrt(double); int main(int n, char **v) { return cbrt(n); }'
finds library-order cbrt gcc -Wl,--as-needed -lm main.o
says --as-needed
suggests 'gcc -Wl,--as-needed main.o -lm'
quiet gcc -Wl,--no-as-needed -lm main.o
finds library-order cbrt gcc -static -lm main.o

afresh
compile main.c 'int late(void); int main(void) { return late(); }'
compile late.c 'int late(void) { return 0; }'
pack liblate.a late.o
finds library-order late gcc liblate.a main.o -Wl,--warn-unresolved-symbols,--fatal-warnings
