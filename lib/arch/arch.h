/* A machine: its relocation types, and the few facts that a layout needs besides. */
#ifndef OL_ARCH_ARCH_H
#define OL_ARCH_ARCH_H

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
    /* Optional: the row that really applies at a site. */
    const ol_reloc_type *(*refine)(const ol_reloc_type *type, const ol_code_site *site);
    /* Optional: what the processor that a file's build attributes name cannot do. */
    uint8_t (*cpu_lacks)(uint64_t cpu);

    const struct ol_rewrite *rewrites; /* at most 255 */
    size_t rewrite_count;
    const struct ol_stub *stubs;
    size_t stub_count;
    const char
        *descriptor_trampoline; /* the pattern of the linker's code that calls a TLS descriptor */
    /* A plain branch, which may stand where an erratum made the linker move an instruction. */
    const struct ol_stub *veneer_branch;
    /* The patterns of a function's first instruction that lets it be called indirectly, and of the
     * nop that mold can put there where it never is. */
    const char *landing_pad, *erased_pad;
    bool diverts_at_page_end; /* an erratum changes branches that straddle two pages */
    /* The marker of padding that the linker trims; such a linker also deletes instructions. */
    uint32_t padding_type;
    uint32_t descriptor_call_type; /* a marker whose symbol labels its partner, as HI's does */

    enum ol_pc_origin pc_origin;
    bool counts_from_got_plt; /* GOT is the start of .got.plt, not of .got */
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
} ol_arch;

/* NULL for a machine that has no table. */
const ol_arch *ol_arch_find(enum ol_format format, uint16_t machine, unsigned word_size);
/* Every machine in turn; NULL after the last. */
const ol_arch *ol_arch_at(size_t index);

static inline const ol_reloc_type *ol_arch_type(const ol_arch *arch, uint32_t number)
{
    return arch && number < arch->type_count ? arch->types[number] : NULL;
}

static inline bool ol_arch_is_irelative(const ol_arch *arch, uint32_t type)
{
    return type && (type == arch->irelative_type || type == arch->signed_irelative_type);
}

static inline bool ol_arch_is_tlsdesc(const ol_arch *arch, uint32_t type)
{
    return type && (type == arch->tlsdesc_type || type == arch->signed_tlsdesc_type);
}

/* Whether a field lies somewhere inside its instruction, as on x86. */
static inline bool ol_arch_has_variable_length(const ol_arch *arch)
{
    return arch->pc_origin == OL_PC_AFTER_INSTRUCTION || arch->pc_origin == OL_PC_AFTER_FIELD;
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
static inline bool ol_arch_shrinks_code(const ol_arch *arch)
{
    return arch->padding_type != 0;
}

static inline bool ol_arch_is_padding(const ol_arch *arch, uint32_t type)
{
    return ol_arch_shrinks_code(arch) && type == arch->padding_type;
}

/* How far `value` lies outside the range; 0 where it fits. */
uint64_t ol_range_excess(ol_range range, uint64_t value);

#endif
