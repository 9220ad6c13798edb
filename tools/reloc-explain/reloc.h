/* reloc-explain's settings, and what its views share. */
#pragma once

#include "base/demangle.h"
#include "common/options.h"
#include "common/screen.h"
#include "common/shorten.h"
#include "explain/pointee.h"
#include "layout/linked/pe/pe.h"

#include <stdatomic.h>

enum {
    STATUS_COUNT = OL_STATUS_UNKNOWN + 1,
    TYPE_TEXT_SIZE = sizeof "0xffffffff",
    LONG_INDENT = 2
};

enum view_format { VIEW_TABLE, VIEW_LONG, VIEW_TSV, VIEW_JSON };

typedef OL_VECTOR(ol_assignment) assignment_list;

/* A row must pass each kind that is given, by any of its patterns. */
struct filter {
    ol_names symbols, sections, types, objects;
    unsigned statuses; /* a bit for each */
    OL_VECTOR(uint64_t) addresses;
};

struct reloc_settings {
    const char *linked, *map, *sysroot, *library_path, *preload, *core;
    int pid;
    ol_names plugins;
    assignment_list section_starts, symbols;
    uint64_t base;
    bool has_base;
    struct filter filter;
    enum view_format format;
    bool all, summary, demangle, has_demangle, colour;
};

enum mode { MODE_MODEL, MODE_MEMBERS, MODE_LINKED, MODE_LOADED };

/* Whether a row is listed, or else why it is only counted. */
enum heap { LISTED, HIDDEN, DEBUG, HEAP_COUNT };

/* One run of the tool. Only the counts change while rows are written. */
struct run {
    const struct reloc_settings *settings;
    enum mode mode;
    const ol_link *link; /* of the user's command, or NULL */
    enum { SHOW_ALL, SHOW_OWN, SHOW_FAULTS } shown;
    bool would_fail; /* the link line, or the loading of a program */
    atomic_size_t counts[HEAP_COUNT][STATUS_COUNT];
    atomic_bool has_restated; /* some row of the table */
    atomic_uint statuses_met; /* a bit for each, before any filter */
};

/* The writing of one input's rows. */
struct page {
    struct out *out;
    struct run *run;
    ol_summarizer summarizer;
    ol_text demangled;
    struct out note, facts; /* for note_text */
    struct out scratch;
    ol_symbol_index symbols; /* see symbols_of */
    bool has_symbols;
    /* x86 code can only be read forwards, so this remembers how far. */
    struct reading {
        uint32_t section;
        uint64_t offset;
        bool is_16_bit;
    } reading;
    void *view; /* the view's own; NULL before its first row */
};

struct view {
    void (*row)(struct page *page, const ol_row *row, const ol_explanation *summary);
    void (*finish)(struct page *page); /* only after a row */
};

extern const struct view table_view, long_view, record_view;

/* modes.c. Returns whether a row that was shown is a fault, or the link or the loader would fail.
 */
bool explain_operands(struct out *out, const struct reloc_settings *settings,
                      struct operands operands);

/* listing.c */
void free_page(struct page *page);
/* Reports a layout's problems, writes its rows and frees it. */
void list_layout(struct out *out, struct run *run, ol_layout *layout);
/* Writes the summary or the last lines, and returns whether a row that was shown is a fault. */
bool finish_listing(struct out *out, const struct run *run);

static inline bool is_for_people(const struct reloc_settings *settings)
{
    return !settings->summary && (settings->format == VIEW_TABLE || settings->format == VIEW_LONG);
}

/* filter.c */
/* The statuses that a pattern matches. Ends the program if there is none. */
unsigned parse_statuses(const char *pattern);
bool filter_is_empty(const struct filter *filter);
bool filter_takes_object(const struct filter *filter, const char *name);
bool filter_takes_row(struct page *page, const ol_row *row);

/* extent.c */

/* The instructions that hold a relocation's bytes, as offsets in the input section. */
struct extent {
    uint64_t start, end;
    bool is_code, is_thumb;
};

const ol_symbol_index *symbols_of(struct page *page, const ol_row *row);
struct extent find_extent(struct page *page, const ol_row *row);
ol_pointee pointee_of(struct page *page, const ol_row *row);

/* address.c: says what is at each address of --at. */
void print_addresses(struct out *out, struct run *run, ol_layout *layout);

/* records.c */
void print_record_header(struct out *out, enum view_format format);

/* notes.c: the row's note, unescaped and valid until the next call; NULL without one. */
const char *note_text(struct page *page, const ol_row *row, bool for_people);

/* words.c */
/* These two are valid until the next call of either. */
const char *shown_symbol(struct page *page, const char *name);
/* Its name, or the start of its text in quotes; NULL if it has neither. */
const char *shown_pointee(struct page *page, const ol_pointee *pointee);
/* Its name or its ordinal, unescaped. */
void write_import(struct out *out, const ol_pe_import *import);
/* "main.o  .text", escaped and within that many columns. */
void write_section(struct page *page, struct out *out, const ol_explanation *summary,
                   size_t columns);
size_t widest_label(const char *const *labels, size_t count);
/* Writes an indented label, and spaces up to `width` columns or at least two. */
void print_label(struct out *out, const char *label, size_t width);
/* The type's name, or else its number in `buffer`. */
const char *type_text(const ol_row *row, char buffer[static TYPE_TEXT_SIZE]);
enum style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_NOTABLE,
    STYLE_DOUBT,
    STYLE_FAULT
};
enum style style_of(enum ol_status status);
void set_style(struct page *page, enum style style);
/* The status, with the certainty where that is less than the layout's usual. */
void print_verdict(struct out *out, const ol_explanation *summary);
/* Says how to supply a symbol that nothing defines, escaped. */
void print_undefined_advice(struct page *page, struct out *out, const ol_row *row);
