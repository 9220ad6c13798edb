#!/bin/sh
# A definition under another name, and no definition at all.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need g++ clang++

# pair CAUSE SYMBOL CALLER.EXT SOURCE CALLEE.EXT SOURCE
pair() {
    afresh
    compile "$3" "$4"
    compile "$5" "$6"
    finds "$1" "$2" g++ "${3%.*}.o" "${5%.*}.o"
}

pair missing-extern-c tune a.c 'int tune(int); int main(void) { return tune(1); }' \
    b.cc 'int tune(int n) { return n; }'
says _Z4tunei b.o
everywhere missing-extern-c tune g++ a.o b.o
pair missing-extern-c _ZN5radio4tuneEi \
    a.cc 'namespace radio { int tune(int); } int main() { return radio::tune(1); }' \
    b.c 'int tune(int n) { return n; }'
pair missing-extern-c _Z4putsPKc a.cc 'int puts(const char *); int main() { return puts(""); }' b.c ''

pair signature-mismatch _ZNK4Dial4readEv \
    a.cc 'struct Dial { int read() const; }; int main() { return Dial().read(); }' \
    b.cc 'struct Dial { int read(); }; int Dial::read() { return 0; }'
says 'Dial::read() const'
pair signature-mismatch _Z4seekl a.cc 'int seek(long); int main() { return seek(1); }' \
    b.cc 'int seek(long long n) { return n; }'
everywhere signature-mismatch _Z4seekl clang++ a.o b.o
pair signature-mismatch _ZN4Dial4readEv \
    a.cc 'struct Dial { int read(); }; int main() { return Dial().read(); }' \
    b.cc 'int read() { return 0; }'
pair signature-mismatch _ZN2v24scanEi \
    a.cc 'namespace v2 { int scan(int); } int main() { return v2::scan(1); }' \
    b.cc 'namespace v1 { int scan(int n) { return n; } }'
pair signature-mismatch _ZN4DialltERS_ \
    a.cc 'struct Dial { bool operator<(Dial &); } d; int main() { return d < d; }' \
    b.cc 'struct Dial { bool operator<(const Dial &); };
          bool Dial::operator<(const Dial &) { return 0; }'

pair cxx11-abi _Z7stationB5cxx11v a.cc '#include <string>
    std::string station(); int main() { return station().size(); }' \
    b.cc '#define _GLIBCXX_USE_CXX11_ABI 0
    #include <string>
    std::string station() { return ""; }'
says _GLIBCXX_USE_CXX11_ABI=0
pair cxx11-abi _Z4playRSt4listIiSaIiEE a.cc '#define _GLIBCXX_USE_CXX11_ABI 0
    #include <list>
    int play(std::list<int> &); int main() { std::list<int> l; return play(l); }' \
    b.cc '#include <list>
    int play(std::list<int> &) { return 0; }'
pair cxx11-abi _Z4bandB5cxx11 a.cc '#include <string>
    extern std::string band; int main() { return band.size(); }' \
    b.cc '#define _GLIBCXX_USE_CXX11_ABI 0
    #include <string>
    std::string band;'

for slip in set_volme set_Volume setVolume _set_volume set_voulme set_volumee; do
    pair misspelled $slip a.c "int $slip(void); int main(void) { return $slip(); }" \
        b.c 'int set_volume(void) { return 0; }'
    says 'defines set_volume'
done
pair misspelled _ZN4Dial9calibreteEv \
    a.cc 'struct Dial { int calibrete(); }; int main() { return Dial().calibrete(); }' \
    b.cc 'struct Dial { int calibrate(); }; int Dial::calibrate() { return 0; }'
pair misspelled prinft a.c 'int prinft(char *); int main(void) { return prinft(""); }' b.c ''
for sibling in get_volume_x set_volume_y set_volume_x2 unset_volume_x; do
    pair not-defined $sibling a.c "int $sibling(void); int main(void) { return $sibling(); }" \
        b.c 'int set_volume_x(void) { return 0; }'
done

pair not-defined loudness a.c 'extern int loudness; int main(void) { return loudness; }' b.c ''
says extern
everywhere not-defined loudness gcc a.o
pair not-defined _ZN4Dial4sizeEv \
    a.cc 'struct Dial { int turn(), size(); }; int main() { return Dial().size(); }' \
    b.cc 'struct Dial { int turn(); }; struct Knob { int size(); };
          int Dial::turn() { return 0; } int Knob::size() { return 0; }'
pair not-defined _ZN3BoxIiE3getEv \
    a.cc 'template <class T> struct Box { T get(); }; int main() { return Box<int>().get(); }' b.cc ''
says template
pair not-defined _Z4mutev a.cc 'int mute(); int main() { return mute(); }' \
    b.cc 'inline int mute() { return 0; }'
says 'line 1 of b.cc defines it as inline'
pair not-defined main a.c '' b.c ''
says -shared
pair not-defined __real_puts a.c 'int __real_puts(char *), puts(const char *);
    int __wrap_puts(char *s) { return __real_puts(s); } int main(void) { return puts(""); }' b.c ''
suggests 'g++ a.o b.o -Wl,--wrap=puts'

pair missing-vtable _ZTV5Tuner a.cc 'struct Tuner { virtual int key(); }; int main() { Tuner t; }' \
    b.cc ''
says 'key function of Tuner'
everywhere missing-vtable _ZTV5Tuner g++ a.o
compile -fno-rtti b.cc 'struct Tuner { virtual int key(); }; int Tuner::key() { return 0; }'
compile a.cc '#include <typeinfo>' 'struct Tuner { virtual int key(); };' \
    'int main() { return *typeid(Tuner).name(); }'
finds missing-vtable _ZTI5Tuner g++ a.o b.o
says -fno-rtti

pair local-definition limit a.cc 'extern const int limit; int main() { return limit; }' \
    b.cc 'const int limit = 3; const int *where = &limit;'
says const extern
pair local-definition _Z4holdv a.cc 'int hold(); int main() { return hold(); }' \
    b.cc 'namespace { int hold() { return 0; } } int (*keep)() = hold;'
pair local-definition presets a.c 'extern int presets[]; int main(void) { return presets[1]; }' \
    b.c 'static int presets[4]; int *first = presets;'
everywhere local-definition presets gcc a.o b.o
pair local-definition table a.c 'extern char table; int main(void) { return table; }' \
    b.s '.data; table: .byte 0; .section .note.GNU-stack'
says .globl

afresh
compiler=g++
compile cart.cc 'struct Cart { Cart() {} ~Cart(); };' 'int main() { Cart cart; }'
finds not-defined _ZN4CartD1Ev g++ cart.o
compiler=gcc
compile main.c 'extern int uart_configuration;' 'int main(void) { return uart_configuration; }'
compile -g short.c '' 'int uart_config;'
finds misspelled uart_configuration gcc main.o short.o
equal "$(value defined_source):$(value defined_line)" "$PWD/short.c:2"
compile other.c 'int uart_status;'
rm short.*
finds not-defined uart_configuration gcc main.o other.o
