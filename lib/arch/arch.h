/* A machine: its relocation types, and all else that the library knows of it. Each has a directory
 * here, and no code outside it asks which machine it has. */
#pragma once

#include "arch/field.h"
#include "arch/formula.h"

/* The values that fit. An unchecked field takes the low bits of any value. */
typedef struct ol_range {
    int64_t min, max;
    bool checked;
    bool is_signed;
} ol_range;

enum ol_type_flag {
    OL_TYPE_BRANCH = 1 << 0,  /* may go through a PLT entry */
    OL_TYPE_THUNK = 1 << 1,   /* out of range, a linker adds a thunk instead of failing */
    OL_TYPE_DYNAMIC = 1 << 2, /* only the loader applies it */
    OL_TYPE_HI = 1 << 3,      /* another relocation may use its value as the letter HI */
    OL_TYPE_STUB = 1 << 4,    /* cannot get there directly: the linker must add code on the way */
    OL_TYPE_EXACT = 1 << 5,   /* no range describes what fits, but no bit may be lost */
    OL_TYPE_SIGNS = 1 << 6,   /* the formula gives a pointer, which is signed at run time */
    OL_TYPE_CALLS = 1 << 7,   /* the formula gives a function, which is called at run time */
};

typedef struct ol_reloc_type {
    uint32_t number;
    const char *name;
    ol_formula formula;
    const ol_field *field; /* NULL for a type that is known by name only */
    ol_range range;
    uint8_t flags; /* enum ol_type_flag */
} ol_reloc_type;

/* What an older processor cannot do. */
enum ol_cpu_lack {
    OL_LACKS_BLX = 1 << 0,
    OL_LACKS_LONG_THUMB_CALL = 1 << 1,
};

/* The code at a relocation, for the few types whose meaning depends on it. */
typedef struct ol_code_site {
    ol_bytes section;
    uint64_t offset; /* inside `section` */
    bool big_endian, is_code;
    enum ol_target_kind { OL_TARGET_OTHER, OL_TARGET_FUNCTION, OL_TARGET_THUMB_FUNCTION } target;
    uint8_t cpu_lacks; /* enum ol_cpu_lack */
} ol_code_site;

/* Where the processor counts a relative address from, if not from the field itself. */
enum ol_pc_origin {
    OL_PC_AT_FIELD,
    OL_PC_AFTER_INSTRUCTION, /* and the addend makes up for it */
    OL_PC_AFTER_FIELD,       /* the same, but the formula does */
    OL_PC_TWO_INSTRUCTIONS_ON,
};

/* What would bring a target within the reach of the types whose names match a shell pattern. The
 * tools translate it. */
typedef struct ol_advice {
    const char *types;
    const char *if_pushed; /* out of reach by something large in between */
    const char *if_placed; /* there by a script or an option; NULL for the same */
} ol_advice;

/* A reserved section number of ELF's that means something other than "absolute". */
typedef struct ol_reserved_index {
    uint16_t index;
    uint8_t place; /* enum ol_symbol_place */
    uint8_t flags; /* enum ol_symbol_flag */
} ol_reserved_index;

/* The names under which glibc's loader looks for libraries that are tuned for a processor. Each
 * list is in the loader's order, up to a NULL. */
typedef struct ol_processor {
    const char *levels[5];       /* in glibc-hwcaps */
    const char *platforms[6];    /* $PLATFORM, of which a real processor has one */
    const char *capabilities[3]; /* subdirectories, as the platform is, until glibc 2.36 */
} ol_processor;

typedef struct ol_arch {
    const char *name;
    enum ol_format format;
    uint16_t machine;
    uint8_t word_size;
    uint8_t arithmetic_bits; /* at which a formula's value wraps */

    const ol_reloc_type *const *types; /* indexed by number, with gaps */
    size_t type_count;
    uint32_t relative_type; /* what a RELR entry stands for */
    uint32_t copy_type, jump_slot_type, irelative_type, tlsdesc_type;
    /* The same for pointers that are signed, where the machine has them. */
    uint32_t signed_relative_type, signed_irelative_type, signed_tlsdesc_type;
    /* For a machine whose `types` are only names: the formulas of those that patch plain data,
     * which are enough for DWARF and too few for a link. Up to a row without a field. */
    const ol_reloc_type *data_types;
    /* Optional: the row that really applies at a site. */
    const ol_reloc_type *(*refine)(const ol_reloc_type *type, const ol_code_site *site);
    /* Optional: what the processor that a file's build attributes name cannot do. */
    uint8_t (*cpu_lacks)(uint64_t cpu);

    /* Optional: how much of an instruction follows the displacement at `offset`. */
    uint64_t (*immediate_size)(ol_bytes code, uint64_t offset);
    /* Moves `*offset` from a word among the code to an instruction that loads it. */
    bool (*find_load)(ol_bytes code, uint64_t *offset);
    const ol_advice *advice; /* the first row that matches counts; up to a zeroed one */

    const struct ol_rewrite *rewrites; /* at most 255 */
    size_t rewrite_count;
    const struct ol_stub *stubs;
    size_t stub_count;
    const struct ol_plt_code *plt;
    const struct ol_plt_code *import_thunks; /* what PE has in its place */
    uint8_t function_entry_size;             /* in PE's .pdata; 0 for a machine without that */
    /* The pattern of the linker's code that calls a TLS descriptor. */
    const char *descriptor_trampoline;
    /* The plain jump, which lld lets a branch skip if its target starts with one. */
    const struct ol_stub *jump;
    /* Plain branches, which may stand where an erratum made the linker move an instruction. */
    const struct ol_stub *veneer_branches[2];
    /* Instructions without a relocation that a linker may replace, up to a zeroed pair. */
    const struct ol_cure {
        const char *before, *after;
    } * cures;
    bool diverts_at_page_end; /* an erratum changes branches that straddle two pages */
    /* The marker of padding that the linker trims; such a linker also deletes instructions. */
    uint32_t padding_type;
    uint32_t descriptor_call_type; /* a marker whose symbol labels its partner, as HI's does */

    enum ol_pc_origin pc_origin;
    bool counts_from_got_plt; /* GOT is the start of .got.plt, not of .got */
    bool got_origin_is_open;  /* the ABI leaves it to the linker where GOT is */
    bool skips_weak_calls;  /* a branch to an undefined weak symbol goes to the next instruction */
    bool weak_is_place;     /* in any other PC-relative formula, such a symbol stands for P */
    bool weak_may_overflow; /* its address, 0, is out of reach, and linkers let that pass */

    uint64_t image_base; /* GNU ld's default, which a model link follows */
    uint8_t plt_entry_size;
    struct {
        bool below_pointer;   /* variant II: the block ends at the thread pointer */
        uint8_t control_size; /* variant I: the bytes between the pointer and the block */
        uint16_t offset_bias; /* how far into the block DTP lies */
    } tls;

    struct {
        const char *mapping;  /* the letters after $ that say whether code or data follows */
        const char *reserved; /* all the letters after $ that name nothing in the program */
        bool has_suffixes;    /* as in $xrv64i2p1; elsewhere only ".ANYTHING" may follow */
        bool keeps_labels;    /* such as .L3, which other assemblers drop */
        bool keeps_nameless;
        bool marks_thumb;     /* with bit 0 of a function's address */
        bool adds_underscore; /* before each C name */
        /* With this before it, a name is that of the body of a function whose own name the linker
         * moves to a secure gateway. */
        const char *body_prefix;
        ol_reserved_index indexes[2];
    } symbols;

    /* Numbers in its ELF files; 0 where it has no such thing. */
    struct {
        uint32_t attributes, unwind_index, signed_relr; /* SHT_* */
        const char *vendor;                             /* of those attributes */
        int64_t signed_relr_tag, signed_relr_size_tag;
        uint32_t swapped_code; /* the flag of a big-endian file whose code is little-endian */
        /* If set, a record's type is its low byte, and the rest is this one's second addend. */
        uint8_t type_with_data;
    } elf;

    struct {
        const char *directories[4]; /* what $LIB is on Debian, and on other systems */
        uint32_t float_abi;         /* the flags in which a library must agree with the program */
        bool float_abi_is_optional; /* a file with none of them suits any other */
        const char *musl_name;      /* as in ld-musl-NAME.so.1 */
        ol_processor any_processor; /* every name that one may have */
        /* Optional: narrows those to the names of the processor that we run on, if it is one. */
        bool (*this_processor)(ol_processor *processor);
    } loader;
} ol_arch;

/* NULL for a machine that has no table. */
const ol_arch *ol_arch_find(enum ol_format format, uint16_t machine, unsigned word_size);
/* Every machine in turn; NULL after the last. */
const ol_arch *ol_arch_at(size_t index);

static inline const ol_reloc_type *ol_arch_type(const ol_arch *arch, uint32_t number)
{
    if (arch && number >= arch->type_count && arch->elf.type_with_data)
        number &= UINT8_MAX;
    return arch && number < arch->type_count ? arch->types[number] : NULL;
}

/* Whether a record's type comes with a second addend, as SPARC's R_SPARC_OLO10 does. */
static inline bool ol_arch_second_addend(const ol_arch *arch, uint32_t type, int64_t *addend)
{
    *addend = (int32_t)type >> 8;
    return arch && arch->elf.type_with_data && (type & UINT8_MAX) == arch->elf.type_with_data;
}

static inline bool ol_arch_is_irelative(const ol_arch *arch, uint32_t type)
{
    return type && (type == arch->irelative_type || type == arch->signed_irelative_type);
}

static inline bool ol_arch_is_tlsdesc(const ol_arch *arch, uint32_t type)
{
    return type && (type == arch->tlsdesc_type || type == arch->signed_tlsdesc_type);
}

/* Of the GOT. x32's are as wide as its registers. */
static inline unsigned ol_arch_slot_size(const ol_arch *arch)
{
    return arch->arithmetic_bits / 8U;
}

/* Whether a field lies somewhere inside its instruction, as on x86. */
static inline bool ol_arch_has_variable_length(const ol_arch *arch)
{
    return arch->pc_origin == OL_PC_AFTER_INSTRUCTION || arch->pc_origin == OL_PC_AFTER_FIELD;
}

/* Whether a field in code is a word of a literal pool. The line table gives that to whichever
 * instruction comes before it. */
static inline bool ol_arch_field_is_literal(const ol_arch *arch, const ol_field *field)
{
    return !ol_arch_has_variable_length(arch) && field && field->size && ol_field_is_integer(field);
}

/* Whether a field is part of a Thumb instruction, given that it is part of one at all. */
static inline bool ol_arch_field_is_thumb(const ol_arch *arch, const ol_field *field)
{
    return arch->pc_origin == OL_PC_TWO_INSTRUCTIONS_ON &&
           (field->container == OL_CONTAINER_HALFWORDS || field->size == sizeof(uint16_t));
}

/* How far past the instruction that holds `field` the processor counts from, on a machine where
 * that does not depend on the instruction's length. */
static inline unsigned ol_arch_pc_lead(const ol_arch *arch, const ol_field *field)
{
    if (arch->pc_origin != OL_PC_TWO_INSTRUCTIONS_ON)
        return 0;
    return 2 * (ol_arch_field_is_thumb(arch, field) ? sizeof(uint16_t) : sizeof(uint32_t));
}

/* Whether its linkers delete bytes from the middle of code. */
static inline bool ol_arch_deletes_code(const ol_arch *arch)
{
    return arch->padding_type != 0;
}

static inline bool ol_arch_is_padding(const ol_arch *arch, uint32_t type)
{
    return ol_arch_deletes_code(arch) && type == arch->padding_type;
}

const char *ol_arch_advice(const ol_arch *arch, const ol_reloc_type *type, bool is_pushed);

/* How far `value` lies outside the range; 0 where it fits. */
static inline uint64_t ol_range_excess(ol_range range, uint64_t value)
{
    if (range.checked && (int64_t)value < range.min)
        return (uint64_t)range.min - value;
    if (range.checked && (int64_t)value > range.max)
        return value - (uint64_t)range.max;
    return 0;
}
