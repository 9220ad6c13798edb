#!/bin/sh
# Links that succeed wrongly, and healthy ones that look like them.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need g++ clang++

compile main.c 'void on_tick(void); int main(void) { on_tick(); }'
compile startup.c 'void idle(void) {} void on_tick(void) __attribute__((weak, alias("idle")));'
compile timer.c 'void on_tick(void) {}'
cp timer.o kept.o
cp startup.o first.o
pack libboard.a startup.o timer.o
everywhere weak-shadows-strong on_tick gcc main.o first.o libboard.a
says warning 'libboard.a(timer.o)'
finds weak-shadows-strong on_tick gcc main.o -L. -lboard
suggests 'gcc main.o -L. -Wl,--whole-archive -lboard -Wl,--no-whole-archive'
quiet gcc main.o first.o kept.o libboard.a
compile tick.cc 'void on_tick() {}'
everywhere missing-extern-c on_tick gcc main.o first.o tick.o
compile caller.cc 'void on_tick(); void tock() { on_tick(); }'
quiet gcc main.o first.o tick.o caller.o

afresh
compile main.c 'int plugins; int main(void) { return plugins; }'
compile quiet.c 'extern int plugins;' \
    '__attribute__((constructor)) static void enlist(void) { plugins++; }'
pack libplugins.a quiet.o
everywhere member-not-pulled enlist gcc main.o libplugins.a
says 'libplugins.a(quiet.o)' --whole-archive
quiet gcc -r main.o libplugins.a

write registry.h '#include <vector>' 'struct Part { virtual int id() { return 1; } };' \
    'inline std::vector<Part *> &parts() { static std::vector<Part *> all; return all; }'
for compiler in g++ clang++; do
    compile main.cc '#include "registry.h"' 'int main() { return parts().size(); }'
    compile part.cc '#include "registry.h"' 'static bool known = (parts().push_back(new Part), 1);'
    pack libparts.a part.o
    finds member-not-pulled - $compiler main.o libparts.a

    # Unused members that anything could pull in, and files that an #if has emptied.
    compile unused.cc '#include "registry.h"' 'std::vector<int> spare(3);'
    compile empty.cc '#include <iostream>' '#include <string>' 'static const std::string name = "x";'
    compile -fsanitize=address checked.cc 'static int unused;'
    compile inline.cc '#include "registry.h"' 'int count() { return parts().size(); }'
    pack libspare.a unused.o empty.o checked.o inline.o
    quiet_everywhere $compiler main.o libspare.a
done
compiler=gcc

afresh
compile main.c 'extern int __start_commands[], __stop_commands[];' \
    '__attribute__((section("commands"))) int first;' \
    'int main(void) { return __stop_commands - __start_commands; }'
compile help.c '__attribute__((section("commands"), used)) static int help = 1;'
pack libcommands.a help.o
finds member-not-pulled - gcc main.o libcommands.a
says 'section commands'

compile main.c '__attribute__((weak)) int hook(void); int main(void) { return hook && hook(); }'
compile hook.c 'int hook(void) { return 1; }'
pack libhook.a hook.o
finds member-not-pulled hook gcc main.o libhook.a
compile hook.c 'int hook(void) { return 1; } int feature(void) { return 1; }'
pack libhook.a hook.o
quiet gcc main.o libhook.a
compile hook.c 'int hook(void) { return 1; }'
pack libwhole.a main.o hook.o
quiet gcc libwhole.a

need x86_64-w64-mingw32-gcc
afresh
compiler=x86_64-w64-mingw32-gcc
compile main.c '__attribute__((weak)) int hook(void) { return 1; } int main(void) { return hook(); }'
compile hook.c 'int hook(void) { return 0; }'
compile early.c 'int puts(const char *);' \
    '__attribute__((constructor)) static void greet(void) { puts("hello"); }'
x86_64-w64-mingw32-ar rcs libhook.a hook.o
x86_64-w64-mingw32-ar rcs libearly.a early.o
finds weak-shadows-strong hook $compiler main.o libhook.a
finds member-not-pulled - $compiler main.o libearly.a

# Any call that leaves a trace makes a constructor matter.
compiler=g++
compile main.cc 'int main() { return 0; }'
for effect in 'fputs("x", stderr)' 'setenv("A", "1", 1)' 'atexit(abort)'; do
    compile -O1 effect.cc '#include <cstdio>' '#include <cstdlib>' "static int done = $effect;"
    pack libeffect.a effect.o
    finds member-not-pulled - g++ main.o libeffect.a
done
