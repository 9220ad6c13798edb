/* Where everything is. A layout answers three questions: where an input offset went, what a letter
 * stands for at a relocation, and, if there is an output, what that holds. */
#pragma once

#include "base/bytes.h"
#include "layout/notes.h"
#include "object/object.h"
#include "read/elf/plt.h"

/* A number and how sure it is, or why there is none. */
typedef struct ol_fact {
    uint64_t value;
    bool is_known;
    bool has_more;     /* another value may be just as right */
    uint8_t certainty; /* enum ol_certainty */
    uint8_t note;      /* enum ol_note */
} ol_fact;

static inline ol_fact ol_known(uint64_t value, enum ol_certainty certainty)
{
    return (ol_fact){.value = value, .is_known = true, .certainty = (uint8_t)certainty};
}

static inline ol_fact ol_missing(enum ol_note why)
{
    return (ol_fact){.note = (uint8_t)why};
}

/* A region of a script's MEMORY command. */
typedef struct ol_memory_region {
    const char *name;
    uint64_t origin, length;
    uint64_t used; /* up to the end of the last thing in it, which may be past its own */
} ol_memory_region;

typedef struct ol_output_section {
    const char *name;
    uint64_t address, size;
    uint64_t segment_start;
    uint64_t zeros;       /* at the end of a stored one, which PE leaves out of the file */
    uint64_t load_offset; /* from its address to where its bytes are stored, as in flash */
    const ol_memory_region *region, *load_region; /* see ol_assign_regions */
    uint32_t segment;                             /* that loads it, from 1; or 0 */
    uint32_t number;
    uint32_t flags;         /* enum ol_section_flag */
    ol_bytes bytes;         /* only of a finished link, or of a process */
    ol_relocations carried; /* only of a partial one; by offset */
    bool has_dynamic_relocations, is_in_segment;
} ol_output_section;

typedef struct ol_region {
    const ol_output_section *output;
    uint64_t address, size;
} ol_region;

/* Part of a section that moved in one piece. It ends where the next one starts. */
typedef struct ol_run {
    uint64_t offset;
    ol_fact address;
} ol_run;

/* Where an input section went. */
typedef struct ol_placement {
    ol_fact start;
    uint64_t size; /* as a map gives it; see ol_placed_size */
    const ol_output_section *output;
    const ol_run *runs; /* from offset 0 on; NULL for a section that moved as a block */
    /* By relocation, in order of offset: its instruction was changed in a way that no rewrite
     * describes. NULL where none was. */
    bool *strange;
    uint32_t run_count;
    bool has_deltas;  /* the linker deleted bytes at the end of each run */
    bool is_merged;   /* its pieces went to a merged section, and have no addresses of their own */
    bool is_doubtful; /* what is there may be an identical copy from another file */
    bool counts_from_start; /* its relative fields count from the start of `output`, not from P */
} ol_placement;

typedef struct ol_input {
    const char *name;
    ol_object *object;
    const ol_section *sections;
    size_t section_count;
    const ol_symbol *symbols;
    size_t symbol_count;
    ol_placement *placements; /* by section */
    void *state;              /* the layout's own */
    bool is_patched;          /* it is the output itself, which has kept its relocations */
} ol_input;

/* NULL for a relocation without one. */
static inline const ol_symbol *ol_symbol_of(const ol_input *input, const ol_relocation *relocation)
{
    const ol_symbol *symbol =
        relocation->symbol < input->symbol_count ? &input->symbols[relocation->symbol] : NULL;
    return symbol && symbol->kind != OL_KIND_PADDING ? symbol : NULL;
}

typedef struct ol_place {
    ol_fact address;
    const ol_output_section *output;
} ol_place;

enum ol_origin {
    OL_ORIGIN_NO_SYMBOL,
    OL_ORIGIN_SECTION,
    OL_ORIGIN_MERGED,
    OL_ORIGIN_FOLDED,    /* its section gave way to an identical one, where the output lists it */
    OL_ORIGIN_IDENTICAL, /* the same, but found by the section's bytes */
    OL_ORIGIN_FRAMES,    /* a label in .eh_frame */
    OL_ORIGIN_ABSOLUTE,
    OL_ORIGIN_COMMON,
    OL_ORIGIN_ASSIGNED, /* by --defsym */
    OL_ORIGIN_LINKER,
    OL_ORIGIN_OUTPUT, /* only the output's symbol table is known to have it */
    OL_ORIGIN_COPY,
    OL_ORIGIN_LIBRARY,
    OL_ORIGIN_IMPORT,      /* a slot or a thunk that the linker made for a symbol of a DLL */
    OL_ORIGIN_AUTO_IMPORT, /* a DLL's variable, for which its slot stands in */
    OL_ORIGIN_WEAK_ZERO,
    OL_ORIGIN_UNDEFINED,
};

/* What a relocation's symbol stands for. */
typedef struct ol_target {
    ol_place place;              /* an ifunc's is its resolver */
    const ol_input *input;       /* that defines it, if one does */
    const ol_symbol *definition; /* in `input`, in a library or in the output; may be NULL */
    const char *defined_in;
    const char *name; /* of a global in a finished link, as the loader would look it up */
    uint32_t key;     /* the layout's own */
    uint8_t origin;   /* enum ol_origin */
    bool has_plt, plt_is_thumb;
    bool may_be_zero;    /* weak, and no file that was linked defines it */
    bool is_preemptible; /* a library's own, which it has the loader look up all the same */
    bool is_only_tested; /* weak and absolute; see ol_target_motion */
    bool is_doubtful;    /* the evidence would fit another definition too */
    bool has_rival;      /* it rests on a guess, and `is_second` gives the other */
} ol_target;

/* One relocation, as a layout is asked about it. */
typedef struct ol_site {
    const ol_input *input;
    uint32_t section;
    const ol_relocation *relocation;
    const ol_symbol *symbol; /* NULL without one */
    int64_t addend;
    ol_place place;
    ol_target target;
    bool is_second; /* see ol_target.has_rival */
    uint64_t hint;  /* where the output seems to have S; it only orders choices after the first */
} ol_site;

static inline const ol_section *ol_site_section(const ol_site *site)
{
    return &site->input->sections[site->section];
}

static inline bool ol_site_is_loaded(const ol_site *site)
{
    return ol_site_section(site)->flags & OL_SECTION_ALLOC;
}

static inline bool ol_site_is_code(const ol_site *site)
{
    return ol_site_section(site)->flags & OL_SECTION_CODE;
}

/* Whether a disagreement with the output could be the layout's fault. */
static inline bool ol_site_is_doubtful(const ol_site *site)
{
    return site->input->placements[site->section].is_doubtful || site->target.is_doubtful;
}

struct ol_word_fault;

typedef struct ol_layout_kind {
    size_t size; /* of its own kind of layout */
    void (*make)(ol_layout *layout, const void *request);
    /* Optional: work on one input that can wait until it is explained, on that thread. */
    bool (*prepare)(const ol_layout *layout, ol_input *input, ol_problem *problem);
    bool (*read)(const ol_layout *layout, const ol_input *input, size_t section, ol_bytes *contents,
                 ol_relocations *list, ol_error *error);
    /* Fills in `site->target`, which starts out zeroed. */
    void (*resolve)(const ol_layout *layout, ol_site *site);
    /* For S, L (asked only of a target that has a PLT entry), B, GOT, the slots, GP and the TLS
     * letters. Where several values may be right, `choice` counts through them, best first. */
    ol_fact (*term)(const ol_layout *layout, const ol_site *site, enum ol_letter letter,
                    size_t choice);
    void (*release)(ol_layout *layout); /* optional */
    /* Only of a finished link. Whether the GOT slot at an address cannot serve a letter; `fault`
     * then says which word is wrong. For L, that is the slot of a PLT entry. Address 0 only asks
     * what is wanted. */
    bool (*faults_slot)(const ol_layout *layout, const ol_site *site, enum ol_letter letter,
                        uint64_t address, struct ol_word_fault *fault);
    /* Only of a process. Why the word at a site may hold `found` instead of what was computed, or
     * of what an ifunc's resolver returns; a mismatch where there is no reason. */
    enum ol_note (*account_for)(const ol_layout *layout, const ol_site *site, uint64_t found,
                                bool is_ifunc);
    /* Only where no row needs another. Addresses of the input's own at which to divide its rows,
     * from number 0 up, and 0 after the last; and `read` for the rows between two of them. */
    uint64_t (*cut)(const ol_input *input, size_t number);
    void (*read_between)(const ol_input *input, size_t section, uint64_t from, uint64_t to,
                         ol_bytes *contents, ol_relocations *list);
} ol_layout_kind;

/* The template of a module's thread-local variables. */
typedef struct ol_tls_block {
    uint64_t start, size, alignment;
} ol_tls_block;

/* Each kind of layout starts with this. */
struct ol_layout {
    const ol_layout_kind *kind;
    const ol_arch *arch;
    OL_VECTOR(ol_input *) inputs; /* those to explain */
    OL_VECTOR(ol_problem) problems;
    ol_output_section *outputs;
    size_t output_count;
    ol_fact base;                 /* of the image */
    ol_tls_block tls;             /* its alignment is 0 without one */
    ol_object *output;            /* only of a finished link */
    ol_relocations dynamic;       /* the output's, by address */
    ol_relocations misplaced;     /* those of them that the loader would refuse or mistake */
    OL_VECTOR(ol_region) gaps;    /* of the output, in which merged pieces or PE's thunks may lie */
    ol_plt plt;                   /* the output's */
    bool is_program;              /* the output is no library */
    bool is_position_independent; /* its addresses count from wherever it is loaded */
    bool link_failed;             /* and the linker was made to write the output all the same */
    bool is_observed;             /* the output sections hold the memory of a process */
    bool loader_refuses;          /* at load time; the problems say why */
    uint8_t cpu_lacks;            /* enum ol_cpu_lack; only of a model */
    ol_arena arena;
};

/* NULL when memory runs out. */
ol_layout *ol_layout_make(const ol_layout_kind *kind, const void *request);
/* The options with every member that the caller's version lacks left zero. */
ol_layout_options ol_layout_options_from(const ol_layout_options *options);
/* Copies the problem's names, and yields false. */
bool ol_layout_fail(ol_layout *layout, ol_problem problem);
/* An input with an object's sections and loaded symbols, each section `absent`. */
ol_input *ol_layout_new_input(ol_layout *layout, const char *name, ol_object *object,
                              enum ol_note absent);

/* The `read` of relocatable objects. The list is in order of offset. */
bool ol_layout_read(const ol_layout *layout, const ol_input *input, size_t section,
                    ol_bytes *contents, ol_relocations *list, ol_error *error);

ol_fact ol_address_in_runs(const ol_placement *placement, uint64_t offset);

static inline ol_place ol_place_of(const ol_input *input, size_t section, uint64_t offset)
{
    const ol_placement *placement = &input->placements[section];
    ol_place place = {placement->start, placement->output};
    if (placement->runs)
        place.address = ol_address_in_runs(placement, offset);
    else
        place.address.value += offset;
    return place;
}

static inline uint64_t ol_placed_size(const ol_input *input, size_t section)
{
    uint64_t size = input->placements[section].size;
    return size ? size : input->sections[section].expanded_size;
}

/* A target that `input` defines in a section or as an absolute symbol. */
void ol_target_define(ol_target *target, const ol_input *input, const ol_symbol *symbol);
/* A target that nothing defines, which is 0 if it is weak. */
void ol_target_leave_undefined(ol_target *target, bool is_weak, enum ol_certainty certainty);

/* A target that linkers define, such as _end. False where the output sections do not place it. */
bool ol_target_provide(ol_target *target, const ol_layout *layout, const char *name,
                       enum ol_certainty certainty);

static inline bool ol_target_is_ifunc(const ol_target *target)
{
    return target->definition && target->definition->kind == OL_KIND_IFUNC;
}

static inline bool ol_target_is_thumb(const ol_target *target)
{
    return target->definition && target->definition->flags & OL_SYMBOL_THUMB;
}

/* Only for a target that an input defines in a section. */
static inline const ol_section *ol_target_section(const ol_target *target)
{
    return &target->input->sections[target->definition->section];
}

/* Likewise. */
static inline const ol_placement *ol_target_placement(const ol_target *target)
{
    return &target->input->placements[target->definition->section];
}

/* Whether the output is another object, as from ld -r. */
static inline bool ol_layout_is_partial(const ol_layout *layout)
{
    return layout->output && layout->output->header.kind == OL_OBJECT_RELOCATABLE;
}

/* A relocation's addend, wherever its format keeps that. `contents` are those of its section. */
int64_t ol_addend_of(const ol_object *object, const ol_relocation *relocation, ol_bytes contents);

/* For a section that is cut into strings or records. With its own symbol, it is the addend that
 * picks the piece. */
static inline uint64_t ol_offset_of_piece(const ol_symbol *symbol, int64_t addend)
{
    return symbol->value + (symbol->kind == OL_KIND_SECTION ? (uint64_t)addend : 0);
}

/* TP or DTP. */
uint64_t ol_tls_pointer(const ol_arch *arch, ol_tls_block block, enum ol_letter letter);

/* .tbss shares its addresses with what follows it. */
static inline bool ol_output_takes_room(const ol_output_section *output)
{
    return output->flags & OL_SECTION_ALLOC &&
           (output->flags & OL_SECTION_STORED || !(output->flags & OL_SECTION_TLS));
}

/* What the output holds from a place to the end of its section. */
static inline ol_bytes ol_output_bytes(const ol_output_section *output, uint64_t address)
{
    return ol_skip(output->bytes, address - output->address);
}

static inline uint64_t ol_output_symbol_address(const ol_layout *layout, const ol_symbol *symbol)
{
    return symbol->value + (symbol->kind == OL_KIND_TLS ? layout->tls.start : 0);
}

/* The address-sized number at a place of a finished link; 0 where it is not in the file. */
uint64_t ol_output_word(const ol_layout *layout, const ol_output_section *output, uint64_t address);
/* The loaded output section that holds an address, or NULL. */
const ol_output_section *ol_output_at(const ol_layout *layout, uint64_t address);
/* NULL where there is none of that name. */
const ol_output_section *ol_output_named(const ol_layout *layout, const char *name);
/* The loader's relocation at an address, or NULL. */
const ol_relocation *ol_dynamic_relocation_at(const ol_layout *layout, uint64_t address);
