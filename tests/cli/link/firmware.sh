#!/bin/sh
# Firmware that links and cannot work, and healthy firmware that looks like it.
. "${0%/*}/findings.sh"
. "${0%/*}/../lib.sh"
need arm-none-eabi-gcc ld.lld
compiler='arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -ffunction-sections -fdata-sections'

compile startup.c 'extern char _sidata[], _sdata[], _edata[]; int main(void);' \
    'void reset(void) { for (char *from = _sidata, *to = _sdata; to < _edata;) *to++ = *from++; main(); }' \
    'void idle(void) {} void USART1_IRQHandler(void) __attribute__((weak, alias("idle")));' \
    'void *const vectors[] __attribute__((section(".isr_vector"))) = {0, reset, USART1_IRQHandler};'

# board [SED-SCRIPT]: a healthy script, with that change.
board() {
    sed "${1-}" >board.ld <<'EOF'
ENTRY(reset)
MEMORY {
  FLASH (rx) : ORIGIN = 0x8000000, LENGTH = 64K
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 20K
}
SECTIONS {
  .text : { KEEP(*(.isr_vector)) *(.text*) *(.rodata*) *(.commands) *(.extflash) } >FLASH
  .data : { _sdata = .; *(.data*) _edata = .; } >RAM AT>FLASH
  _sidata = LOADADDR(.data);
  .backup (NOLOAD) : { *(.backup) } >RAM
}
EOF
}

# verdict CAUSE SYMBOL, or verdict quiet: with both linkers.
verdict() {
    for linker in ld.lld arm-none-eabi-ld; do
        if [ "$1" = quiet ]; then
            quiet $linker -T board.ld --gc-sections startup.o main.o
        else
            finds "$1" "$2" $linker -T board.ld --gc-sections startup.o main.o
        fi
    done
}

# program LINE...: main.o has them, and uses `level`.
program() {
    compile main.c '#define IN(name) __attribute__((section(name)))' "$@" 'int main(void) { return level; }'
}

program 'int level = 5;'
board
verdict quiet
board 's/KEEP(\([^ ]*\))/\1/'
verdict discarded-section vectors
says 'KEEP(*(.isr_vector))' board.ld
board 's/ AT>FLASH//'
verdict bad-placement level
says 'AT>' .data
board 's/ AT>FLASH//; s/>FLASH/>RAM/'
verdict quiet

board
program 'int level IN(".backup") = 5;'
verdict bad-placement level
says NOLOAD
program 'int level IN(".backup");'
verdict quiet
program 'int first = 1; int level IN(".settings") = 5;' 'int *const use IN(".isr_vector") = &first;'
verdict bad-placement level
says '*(.settings) inside .data'
board 's/\*(.data\*)/& *(.settings)/'
verdict quiet

# What is unused in some other memory may go; a table of functions may not.
board
program 'int level; const char font[] IN(".extflash") = "abc";'
verdict quiet
program 'int level; static void help(void) {} void (*const command)(void) IN(".commands") = help;'
verdict discarded-section command
board 's/(.commands)/(.commands.*)/'
program 'int level; static void help(void) {} void (*const command)(void) IN(".commands.help") = help;'
verdict discarded-section command
says 'KEEP(*(.commands.*))'

# Flash that is mapped into memory needs no copy.
board '/^MEMORY/a QSPI (rx) : ORIGIN = 0x90000000, LENGTH = 1M
/.backup/a .fonts : { *(.fonts) } >QSPI'
program 'int level IN(".fonts") = 5;'
verdict quiet
board

for name in UART1_IRQHandler USART1_IRQhandler USART1IRQHandler; do
    program "int level; void $name(void) {}"
    verdict misspelled USART1_IRQHandler
    says "Rename $name"
done
for name in USART1_IRQHandler USART3_IRQHandler USART_IRQHandler SPI1_IRQHandler; do
    program "int level; void $name(void) {}"
    verdict quiet
done
program 'int level; void UART1_IRQHandler(void) {} void poll(void) { UART1_IRQHandler(); }'
verdict quiet

compile table.c 'void *const vectors[] __attribute__((section(".isr_vector"))) = {(void *)1};'
compile start.c 'void reset(void) {}'
pack libtable.a table.o
finds member-not-pulled - arm-none-eabi-ld -T board.ld start.o libtable.a
says 'no vector table'

# The script to edit is the one that has the line.
program 'int level;'
board 's/KEEP(\([^ ]*\))/\1/'
write outer.ld 'INCLUDE board.ld'
finds discarded-section vectors arm-none-eabi-ld -T outer.ld --gc-sections startup.o main.o
lacks out outer.ld
