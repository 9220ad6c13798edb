/* One file of a link, with the symbols that a linker would read from it. */
#pragma once

#include "object/object.h"

/* The kinds of intermediate code that a linker can read, itself or through a plugin. */
enum ol_input_code { OL_CODE_GCC = 1 << 0, OL_CODE_LLVM = 1 << 1 };

typedef struct ol_link_input {
    enum ol_input_kind kind;
    const char *name; /* the path, or "archive(member)" */
    ol_file *file;
    ol_error error; /* why it was refused */
    ol_header header;
    ol_object *object; /* NULL for LLVM's bitcode */
    /* An object's own table, a shared library's dynamic one, or that of intermediate code. */
    const ol_symbol *symbols;
    size_t symbol_count;
    unsigned code; /* enum ol_input_code, where there is no machine code beside it */

    /* For an object in the link. */
    struct ol_global **globals; /* by symbol; NULL for a local one */
    bool *dropped;              /* by section: it lost to an earlier COMDAT copy; may be NULL */

    /* For a member. */
    const struct ol_link_input *holder;
    size_t member;
    const struct ol_global *pulled_for;    /* NULL under --whole-archive */
    const struct ol_link_input *pulled_by; /* the file that needed that; NULL for an option */

    /* For an archive. */
    ol_archive *archive;
    struct ol_link_input **pulled; /* by member; NULL for one that stayed out */
    struct ol_search *search;      /* the resolver's own */

    /* For a shared library. */
    const char *soname, *run_path; /* NULL without one */
    const char **needed;
    size_t needed_count;
    bool is_program; /* a position-independent one, which looks like a library */

    bool in_link;
    uint32_t number; /* its place in ol_resolver.inputs */
} ol_link_input;

/* The file that the line names for an input: itself, or its archive. */
static inline const ol_link_input *ol_input_on_line(const ol_link_input *input)
{
    return input->holder ? input->holder : input;
}

/* Opens `input->file`, and sets `error` where that fails. Close the input either way. */
bool ol_link_input_open(ol_link_input *input, unsigned readable, ol_arena *arena);
void ol_link_input_close(ol_link_input *input);

static inline bool ol_link_section_dropped(const ol_link_input *input, size_t section)
{
    return input->dropped && input->dropped[section];
}

static inline bool ol_symbol_is_global(const ol_symbol *symbol)
{
    return symbol->binding != OL_BIND_LOCAL && symbol->binding != OL_BIND_OTHER;
}

/* Whether another file's reference to the plain name can bind to this symbol. */
static inline bool ol_input_exports(const ol_link_input *input, const ol_symbol *symbol)
{
    return ol_symbol_is_global(symbol) && symbol->place != OL_SYMBOL_UNDEFINED &&
           (input->kind != OL_INPUT_SHARED || !symbol->version ||
            symbol->flags & OL_SYMBOL_DEFAULT_VERSION);
}

/* Whether two files can be linked together. */
static inline bool ol_same_machine(const ol_header *a, const ol_header *b)
{
    return a->format == b->format && a->machine == b->machine && a->word_size == b->word_size &&
           a->big_endian == b->big_endian;
}
