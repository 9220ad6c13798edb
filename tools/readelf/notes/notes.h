/* The kinds of note that have a file of their own. False stands for a damaged note. */
#pragma once

#include "read/elf/notes.h"
#include "readelf/text.h"

enum { OWNER_WIDTH = 20 };

/* The rest of a note's first line. Without `title`, the type gives one. */
void out_size_and_title(struct view *view, const ol_elf_note *note, const char *title);

/* `last` is the latest attribute of the same type to have a range. */
void show_build_attribute(struct view *view, const ol_elf_note *note,
                          const ol_elf_build_attribute *attribute, ol_elf_build_attribute *last);

bool show_properties(struct view *view, const ol_elf_note *note);

extern const struct name core_note_types[];
bool show_mapped_files(struct view *view, const ol_elf_note *note);
