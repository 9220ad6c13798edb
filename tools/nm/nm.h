/* GNU nm's listing. */
#pragma once

#include "base/demangle.h"
#include "common/plt_symbols.h"
#include "common/record.h"
#include "common/walk.h"
#include "object/object.h"
#include "read/dwarf/lines.h"

enum nm_format { NM_BSD, NM_POSIX, NM_SYSV, NM_JUST_SYMBOLS, NM_TSV, NM_JSON };
enum nm_order { NM_BY_NAME, NM_BY_ADDRESS, NM_BY_SIZE, NM_UNSORTED };

/* Names lie all over their table, so loops fetch them into the cache this many symbols ahead. */
enum { NM_LOOK_AHEAD = 12 };

static inline void nm_prefetch(const char *name)
{
    __builtin_prefetch(name);
    __builtin_prefetch(name + 64);
}

struct nm_settings {
    enum nm_format format;
    enum nm_order order;
    unsigned radix;
    unsigned demangle_flags;
    bool reverse;
    struct nm_collation *collation; /* NULL where the locale orders names by their bytes */

    bool dynamic;
    bool debug_symbols, special_symbols, synthetic;
    bool external_only, defined_only, undefined_only, no_weak;

    bool demangle;
    struct nm_names *names;    /* with `demangle` */
    const char *ifunc_letters; /* for a global one, then for any other; may end early */
    bool hide_versions;
    bool file_on_each_line;
    bool sizes;
    bool line_numbers;
    bool archive_index;
    bool quiet;
};

/* It holds all that a plain line needs, since sorting scatters the symbols' own records. */
struct nm_entry {
    const ol_symbol *symbol;
    const char *name;
    size_t name_length;
    uint64_t value, size;
    char letter;
    bool is_defined, has_version, is_made_up;
    uint32_t hash; /* of a name to demangle that other objects are likely to have; else 0 */
};

typedef OL_VECTOR(struct nm_entry) nm_entries;

/* memory.c: room for at least one item, not zeroed. Release it with free. */
void *nm_allocate(size_t count, size_t size);

/* select.c: the symbols to list, in the order to list them. */
void nm_select(const ol_object *object, enum ol_symbol_table table, const made_up_symbols *made_up,
               const struct nm_settings *settings, nm_entries *entries);
/* synthetic.c: appends name@plt, and reports any fault. */
void nm_make_synthetic(struct out *out, ol_object *object, made_up_symbols *symbols);
/* sort.c */
void nm_sort(const struct nm_settings *settings, const ol_object *object, nm_entries *entries);
/* letter.c: T, D, U and the rest. */
char nm_letter(const ol_object *object, const ol_symbol *symbol,
               const struct nm_settings *settings);

/* lines.c: where a symbol is declared or, if it is undefined, first used. */
struct nm_lines {
    ol_object *object;
    enum ol_symbol_table table;
    bool like_gnu; /* miss what GNU nm misses */
    ol_lines *lines;
    ol_source_line *uses; /* by symbol; NULL until an undefined one is asked about */
    OL_VECTOR(const ol_symbol *) by_place; /* empty until an alias is asked about */
    ol_error damage;
};

bool nm_line_of(struct nm_lines *lines, const ol_symbol *symbol, ol_source_line *found);
/* Reports any fault that was met. */
void nm_lines_close(struct out *out, struct nm_lines *lines);

struct nm_name {
    const char *text;
    size_t length;
};

/* collate.c: for LC_COLLATE; NULL where that is the order of bytes. Release it with free. */
struct nm_collation *nm_collation_new(void);
/* Written to `room`, which must hold the name and a NUL. Where two keys differ, strcmp orders them
 * as strcoll does the names. The text is NULL for a name that only strcoll can place. */
struct nm_name nm_collation_key(const struct nm_collation *collation, struct nm_name name,
                                char *room);

/* names.c: release it with free. */
struct nm_names *nm_names_new(void);
/* Fetches the slot of one hash into the cache, and the name in the slot of another. */
void nm_names_prefetch(struct nm_names *names, uint32_t later, uint32_t sooner);
/* The result is valid until the next use of `buffer`. */
struct nm_name nm_demangle(const struct nm_settings *settings, struct nm_name name, uint32_t hash,
                           ol_text *buffer);

/* The listing of one object. */
struct nm_listing {
    struct out *out;
    const struct nm_settings *settings;
    ol_object *object;
    enum ol_symbol_table table;
    int width; /* of a value */
    ol_text demangled;
    struct nm_lines lines;
};

/* rows.c: TSV and JSON. */
void nm_print_header(struct out *out, const struct nm_settings *settings);
void nm_print_row(struct nm_listing *listing, const struct nm_entry *entry);

/* print.c: the name, demangled if that is asked for; and the visitor's two functions. */
struct nm_name nm_shown_name(struct nm_listing *listing, const struct nm_entry *entry);
void nm_print_archive(struct out *out, const struct input *input, const ol_archive *archive,
                      const void *settings);
void nm_print_object(struct out *out, const struct input *input, ol_object *object,
                     const void *settings);
