/* link-explain's views. */
#pragma once

#include "base/demangle.h"
#include "common/escape.h"
#include "common/link.h"
#include "common/record.h"
#include "common/report.h"
#include "common/screen.h"
#include "common/shorten.h"
#include "graph/graph.h"
#include "loader/loader.h"

struct link_view {
    struct out *out;
    ol_link *link; /* NULL for just an output and its map, as is the next */
    const ol_resolution *resolution;
    const ol_outcome *outcome; /* NULL until the link has run, and for just files */
    ol_loader *loader;         /* in place of all those, at load time */
    ol_outline *outline;       /* for the views that need one */
    const char *output_name;
    bool has_unread; /* the linker took a file that objlens cannot read */
    bool in_build;   /* it is one link of many, whose messages the user has seen */
    bool as_records, has_header;
    enum record_format format;
    bool demangle;
    bool show_all; /* the toolchain's part too */
    ol_text demangled;
};

/* `mended` is a command that is known to work, or NULL. */
void link_print_findings(struct link_view *view, const ol_diagnosis *diagnosis,
                         const char *const *mended);
void link_print_findings_header(struct out *out, enum record_format format);
/* Prints the findings, if it has any, of a command that the driver refuses before it links. */
bool link_explain_refusal(struct link_view *view);
/* A file that only objlens cannot read gets a note if the link succeeds, or `with_notes`. */
void link_report_unread(struct link_view *view, bool with_notes);
/* For a view that has no room for them. */
void link_note_faults(struct link_view *view, const ol_diagnosis *diagnosis);
void link_print_libraries(struct link_view *view);
void link_print_members(struct link_view *view);
void link_print_trace(struct link_view *view);
/* These report why they cannot answer. All but the first need the outline. */
void link_print_why(struct link_view *view, const char *name);
void link_print_layout(struct link_view *view);
void link_draw_layout(struct link_view *view);
void link_print_costs(struct link_view *view);

/* outline.c. What cannot be had stays NULL and, if it `is_needed`, these say why. */
void link_outline_link(struct link_view *view, bool is_needed);
bool link_outline_files(struct link_view *view, const char *output, const char *map);
ol_graph *link_graph(struct link_view *view, bool with_dropped, bool is_needed);
/* A line for each of the script's regions. */
void link_print_regions(struct link_view *view);
/* "120 of 4,096 bytes", with the first number that wide. */
void link_write_use(struct out *out, const ol_memory_region *region, size_t columns);
void link_write_segment(struct out *out, ol_segment segment);
/* Raw, like the wording. */
void link_write_load_address(struct out *out, const ol_output_section *section);

enum content { CONTENT_CODE, CONTENT_CONSTANTS, CONTENT_DATA, CONTENT_ZEROS, CONTENT_COUNT };

enum content link_content_of(const ol_output_section *section);

/* wording.c */
/* These write raw text, for the caller to escape. */
void link_fill_in(struct link_view *view, struct out *out, const ol_finding *finding,
                  const char *sentence);
void link_word_message(struct link_view *view, struct out *out, const ol_finding *finding);
void link_word_fix(struct link_view *view, struct out *out, const ol_finding *finding);
void link_word_stop(struct out *out, enum ol_stop stop);
void link_word_linker_text(struct link_view *view, struct out *out, const char *text);

/* text.c */
/* TSV's, once however many files there are. */
void link_print_header(struct link_view *view, const char *const *keys);
/* The result lasts until the next call. */
const char *link_symbol_name(struct link_view *view, const char *symbol);
/* Without the detours that a driver's paths take; raw, like the wording. */
void link_tidy_path(struct out *out, const char *name);
/* The same, as out_short_path writes it. */
size_t link_print_path(struct out *out, const char *name, size_t columns);
/* "3 GiB", "12.5 KiB", "40 bytes" */
void link_print_size(struct out *out, uint64_t size);
/* "15,024", or as the user's locale groups digits. */
void link_print_count(struct out *out, uint64_t count, size_t columns);
/* Demangled and escaped, within that many columns. Returns how many it takes. */
size_t link_print_symbol(struct link_view *view, struct out *out, const char *symbol,
                         size_t columns);
/* The same for a section that is named after a C++ function or variable. */
size_t link_print_section(struct link_view *view, struct out *out, const char *section,
                          size_t columns);
