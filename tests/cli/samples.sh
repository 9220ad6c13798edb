# shellcheck shell=sh
# Sources that several tests compile. Each function writes the file that it is named after.

write_symbols_c() {
    cat >symbols.c <<'EOF'
/* One symbol of each common kind. It needs no headers, so it builds for any target. */
int initialised = 1;
int zeroed;
const int constant = 2;
static int private_counter = 3;
static int private_zero;
static const char private_text[] = "some text";
__attribute__((common)) int shared_small;
__attribute__((common, aligned(64))) char shared_large[300];
__attribute__((weak)) int overridable = 4;
__attribute__((section(".a_section_with_a_long_name"))) int elsewhere = 5;
extern int optional_data __attribute__((weak));
extern int optional_call(void) __attribute__((weak));
extern int foreign_data, foreign_call(int);
__thread int thread_data = 6;
static __thread int thread_zero;
extern __thread int foreign_thread_data;
int café = 7;
#ifdef __ELF__
__attribute__((visibility("hidden"))) int hidden = 8;
#endif
__asm__(".globl fixed\n.set fixed, 0x4321\n");

int *table[] = {&initialised, &private_zero, &foreign_data, (int *)(shared_large + 64)};

__attribute__((noinline)) static int helper(int i)
{
    return private_text[i] + private_counter++ + private_zero++;
}

__attribute__((weak)) int replaceable(void)
{
    return overridable + thread_data + thread_zero++ + foreign_thread_data;
}

__attribute__((constructor)) static void prepare(void)
{
    zeroed = foreign_call(café);
}

int choose(int i)
{
    switch (i) {
    case 0: return helper(foreign_data);
    case 1: return foreign_call(i) * 3;
    case 2: return optional_call ? optional_call() : 0;
    case 3: return &optional_data ? optional_data : 0;
    case 4: return shared_small + shared_large[7];
    case 5: return "a literal"[zeroed];
    default: return replaceable();
    }
}
EOF
}

write_classes_cc() {
    cat >classes.cc <<'EOF'
// COMDAT groups, vtables, guards, unique symbols and exception tables, without headers.
namespace zoo {
struct Animal {
    virtual ~Animal();
    virtual int legs() const { return 4; }
};
Animal::~Animal() {}
struct Bird : Animal {
    int legs() const override { return 2; }
};
template <class T, int N> struct Pen {
    static int built;
    T animals[N];
    int legs() const { return N * animals[0].legs() + built++; }
};
template <class T, int N> int Pen<T, N>::built;
}
int census();
inline int &visitors()
{
    static int count = census();
    return count;
}
int count_legs(const zoo::Pen<zoo::Bird, 3> &pen)
try {
    if (visitors() < 0)
        throw 1L;
    return pen.legs() + zoo::Bird().legs();
} catch (long error) {
    return error;
}
EOF
}

# Firmware for Cortex-M: start.c, app.c and board.ld.
write_firmware() {
    cat >board.ld <<'END'
ENTRY(reset)
BOOT = DEFINED(BOOT) ? BOOT : 16K;
MEMORY {
    FLASH (rx) : ORIGIN = 0x8000000 + BOOT, LENGTH = ROOM /* from --defsym */
    RAM (rwx) : ORIGIN = 0x20000000, LENGTH = 20K
}
SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } >FLASH
    .data : { data_start = .; *(.data*) } >RAM AT>FLASH
    .bss : { *(.bss*) *(COMMON) } >RAM
    /DISCARD/ : { *(.junk) *(.ARM.exidx*) }
}
END
    cat >start.c <<'END'
int main(void), tick(void);
void reset(void);
__attribute__((section(".vectors"))) void *const vectors[] = {0, reset, tick};
void reset(void)
{
    *(const void *volatile *)0xe000ed08 = vectors;
    main();
}
END
    cat >app.c <<'END'
static const short wave[1000] = {1, 2};
static char line[256];
int gain[4] = {3};
__attribute__((section(".junk"))) int junk = 4;
__attribute__((noipa)) int common(int x) { return x * gain[x]; }
__attribute__((noipa)) int sine(int x) { return common(wave[x]); }
int tick(void) { return common(1); }
int helper(int x) { return x + 1; }
__attribute__((noipa)) int unused(int (*f)(int)) { return f == helper; }
int main(void)
{
    line[gain[0]] = 1;
    return sine(line[3]) + 1;
}
END
}
