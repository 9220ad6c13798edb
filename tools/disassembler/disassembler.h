/* Instructions as text. This is the one door to libopcodes, which is loaded on first use. */
#pragma once

#include "disassembler/paint.h"
#include "object/object.h"

/* One instruction on its own */

struct instruction {
    unsigned length;
    bool has_target;
    uint64_t target; /* of a branch, or of an operand that counts from the instruction */
};

/* Appends the first instruction of `bytes` as in "call 0x401015", with single spaces. Returns
 * false and appends nothing where there is no disassembler for the object, or no whole
 * instruction. Any thread may call it. */
bool describe_instruction(struct out *text, const ol_object *object, bool thumb, ol_bytes bytes,
                          uint64_t address, struct instruction *instruction);

/* What -m and -E put in place of every object's own machine */

struct assumed_machine {
    const char *name; /* as GNU's tools know it, or NULL */
    enum { ORDER_OF_FILE, ORDER_BIG, ORDER_LITTLE } order;
    uint8_t word_size; /* filled in for a name */
};

/* Call it before any thread starts. Ends the program for a name that has no disassembler. */
void assume_machine(struct assumed_machine *machine);

/* A listing */

struct disassembler;

struct disassembler_client {
    struct out *text;        /* gets each instruction */
    const char *options;     /* as for objdump -M, or NULL */
    struct painter *painter; /* or NULL */
    void (*print_address)(void *context, uint64_t address);
    /* Optional. Thumb code is searched backwards for an IT instruction, as far as a symbol. */
    bool (*has_symbol_at)(void *context, uint64_t address);
    void *context;
    const ol_symbol *global_pointer; /* RISC-V's, or NULL */
    uint64_t code_size;              /* roughly how much it will be given */
};

/* How GNU objdump lays out the bytes of an instruction. */
struct decoded {
    int length; /* negative where the bytes end too soon */
    uint8_t bytes_per_line, bytes_per_group;
    bool big_endian;
    bool has_delay_slot;
    bool is_branch; /* as far as the back end tells: not on AArch64, PowerPC and s390 */
    uint64_t target;
};

/* NULL, or why the object cannot be disassembled, in the user's language. */
const char *disassembler_missing(const ol_object *object);
/* Whether `relocated`, below, matters on the object's machine. */
bool disassembler_needs_relocations(const ol_object *object);
/* All back ends but x86's keep static state, so only one of their disassemblers runs at a time. */
bool disassembler_takes_turns(const ol_object *object);

/* For an object whose disassembler is not missing. */
struct disassembler *disassembler_open(const ol_object *object,
                                       const struct disassembler_client *client);
void disassembler_close(struct disassembler *self);
/* Any use takes the turn, and this gives it up: call it before anything that may wait for another
 * thread, as writing output may. */
void disassembler_pause(struct disassembler *self);
/* The first thing that libopcodes found wrong, such as an option; or NULL. */
const char *disassembler_warning(struct disassembler *self);

void disassembler_set_code(struct disassembler *self, ol_bytes code, uint64_t address);
void disassembler_set_thumb(struct disassembler *self, bool thumb);
/* RISC-V's extensions, as a mapping symbol names them: "$xrv64i2p1_m2p0". */
void disassembler_set_extensions(struct disassembler *self, const char *mapping_symbol);

/* Reads no byte at or past `stop`, unless that is 0. On ARM and AArch64, a `relocated` instruction
 * shows its target as if it stood at address 0, which leaves the stored addend. */
struct decoded disassemble(struct disassembler *self, uint64_t address, uint64_t stop,
                           bool relocated);
