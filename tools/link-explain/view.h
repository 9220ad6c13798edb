/* link-explain's views. */
#pragma once

#include "base/demangle.h"
#include "common/escape.h"
#include "common/link.h"
#include "common/record.h"
#include "common/report.h"

struct link_view {
    struct out *out;
    ol_link *link;
    const ol_resolution *resolution;
    const ol_outcome *outcome; /* NULL until the link has run, and for just files */
    bool has_unread;           /* the linker took a file that objlens cannot read */
    bool as_records;
    enum record_format format;
    bool demangle;
    bool show_all; /* the toolchain's part too */
    ol_text demangled;
};

/* `mended` is a command that is known to work, or NULL. */
void link_print_findings(struct link_view *view, const ol_diagnosis *diagnosis,
                         const char *const *mended);
void link_print_members(struct link_view *view);
void link_print_trace(struct link_view *view);
/* These report why they cannot answer. */
void link_print_why(struct link_view *view, const char *name);
void link_print_layout(struct link_view *view);

/* wording.c */
/* These write raw text, for the caller to escape. */
void link_fill_in(struct link_view *view, struct out *out, const ol_finding *finding,
                  const char *sentence);
void link_word_message(struct link_view *view, struct out *out, const ol_finding *finding);
void link_word_fix(struct link_view *view, struct out *out, const ol_finding *finding);
void link_word_stop(struct out *out, enum ol_stop stop);
void link_word_linker_text(struct link_view *view, struct out *out, const char *text);

/* text.c */
/* The result lasts until the next call. */
const char *link_symbol_name(struct link_view *view, const char *symbol);
/* Without the detours that a driver's paths take; raw, like the wording. */
void link_tidy_path(struct out *out, const char *name);
/* The same, escaped. */
void link_print_path(struct out *out, const char *name);
/* "3 GiB", "12.5 KiB", "40 bytes" */
void link_print_size(struct out *out, uint64_t size);
