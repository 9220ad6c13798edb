/* ol-readelf's views. Each takes one open file and writes GNU readelf's text for one option. */
#pragma once

#include "base/demangle.h"
#include "base/limits.h"
#include "common/escape.h"
#include "common/walk.h"
#include "read/elf/elf.h"

enum show {
    SHOW_HEADER = 1 << 0,
    SHOW_SECTIONS = 1 << 1,
    SHOW_GROUPS = 1 << 2,
    SHOW_SEGMENTS = 1 << 3,
    SHOW_DYNAMIC = 1 << 4,
    SHOW_RELOCATIONS = 1 << 5,
    SHOW_UNWIND = 1 << 6,
    SHOW_SYMBOLS = 1 << 7,
    SHOW_HISTOGRAMS = 1 << 8,
    SHOW_VERSIONS = 1 << 9,
    SHOW_NOTES = 1 << 10,
    SHOW_ATTRIBUTES = 1 << 11,
    SHOW_ALL = (1 << 12) - 1,
    SHOW_DYNAMIC_SYMBOLS = 1 << 12,
    SHOW_DUMPS = 1 << 13,
    SHOW_ARCHIVE_INDEX = 1 << 14,
};

enum dump_form { AS_HEX = 1 << 0, AS_RELOCATED_HEX = 1 << 1, AS_STRINGS = 1 << 2 };

struct dump {
    const char *name; /* NULL for a section given by number */
    uint64_t number;
    enum dump_form form;
};

struct readelf_settings {
    uint32_t views; /* enum show */
    enum { FORMAT_GNU, FORMAT_TSV, FORMAT_JSON } format;
    bool wide, silent_truncation, section_details, use_dynamic, decompress, demangle;
    unsigned demangle_flags;
    unsigned size_base; /* of symbols' sizes; 0 for decimal where that fits the column */
    OL_VECTOR(struct dump) dumps;
};

/* A symbol table, with the versions that its entries may refer to. */
struct symbol_table {
    size_t section; /* 0 for the one that the dynamic section points to */
    ol_elf_symbols symbols;
    ol_elf_versions versions;
};

enum { REMEMBERED_FAULTS = 8 };

struct view {
    struct out *out;
    const struct readelf_settings *settings;
    const char *file_name;
    ol_elf elf;
    const struct machine *machine;

    /* Read on first use; see dynamic_of and section_symbols. */
    bool dynamic_is_read;
    ol_elf_dynamic dynamic;
    struct symbol_table tables[OL_LIMIT_SYMBOL_TABLES + 1];
    size_t table_count;

    ol_error faults[REMEMBERED_FAULTS];
    size_t fault_count;
    struct out scratch;
    ol_text demangled;
};

static inline bool shows(const struct view *view, uint32_t views)
{
    return view->settings->views & views;
}

static inline bool is_64_bit(const struct view *view)
{
    return view->elf.word_size == 8;
}

/* file.c */
void show_file(struct out *out, const struct input *input, const void *settings);
/* Reports damage, once however many views meet it. */
void fault(struct view *view, const ol_error *error);
/* "There are no ...", which is not said of a file whose headers are damaged. */
void say_absent(struct view *view, const char *sentence);
const ol_elf_dynamic *dynamic_of(struct view *view);
/* Empty for a section that cannot be read. */
ol_bytes section_bytes(struct view *view, size_t section);

/* archive.c */
void show_archive(struct out *out, const struct input *input, const ol_archive *archive,
                  const void *settings);
void out_member_title(struct out *out, const ol_archive *archive, size_t member);

void show_header(struct view *view);
/* "EXEC (Executable file)" */
void out_file_type(struct view *view);
void show_sections(struct view *view);
void show_groups(struct view *view);
void show_segments(struct view *view);
void show_dynamic(struct view *view);
void show_relocations(struct view *view);
void show_unwind(struct view *view);
void show_symbols(struct view *view);
void show_histograms(struct view *view);
void show_versions(struct view *view);
void show_dumps(struct view *view);
/* Applies the relocations in `section` to a copy of the section that they are for. Like GNU, it
 * does so even where that is still compressed. */
void relocate(struct view *view, size_t section, uint8_t *copy, size_t size, bool is_compressed);
/* Rows of sixteen bytes, then an empty line. */
void out_hex_dump(struct out *out, ol_bytes bytes, uint64_t address);
void out_string_dump(struct out *out, ol_bytes bytes);
void show_notes(struct view *view);
void show_attributes(struct view *view);

/* records.c: --format=tsv and json. The first refuses views that have no rows. */
void start_records(struct out *out, const struct readelf_settings *settings);
void show_records(struct view *view);
