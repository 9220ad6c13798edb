/* A linker's command line, as far as it bears on which files are read and written. */
#pragma once

#include "base/dict.h"
#include "read/arguments.h"
#include "toolchain/linker.h"

enum ol_item_kind {
    OL_ITEM_OTHER,

    /* Inputs. */
    OL_ITEM_FILE,
    OL_ITEM_LIBRARY,
    OL_ITEM_SCRIPT,
    OL_ITEM_SYMBOLS_OF,      /* --just-symbols */
    OL_ITEM_WHOLE_FILE,      /* an archive, all of which is taken wherever it is named */
    OL_ITEM_DEFAULT_LIBRARY, /* read after all the others */
    OL_ITEM_EXPORT_LIST,     /* a .def file */

    /* How the inputs that follow are read. */
    OL_ITEM_START_GROUP,
    OL_ITEM_END_GROUP,
    OL_ITEM_START_LIB,
    OL_ITEM_END_LIB,
    OL_ITEM_WHOLE_ARCHIVE,
    OL_ITEM_NO_WHOLE_ARCHIVE,
    OL_ITEM_AS_NEEDED,
    OL_ITEM_NO_AS_NEEDED,
    OL_ITEM_STATIC,
    OL_ITEM_DYNAMIC,
    OL_ITEM_PUSH_STATE,
    OL_ITEM_POP_STATE,
    OL_ITEM_FORMAT,

    /* These hold for the whole line, wherever they stand. */
    OL_ITEM_DIRECTORY, /* -L */
    OL_ITEM_RUN_PATH,
    OL_ITEM_SYSROOT,
    OL_ITEM_NO_DEFAULT_DIRECTORIES,
    OL_ITEM_NO_DEFAULT_LIBRARY, /* without a value, none at all */
    OL_ITEM_DEPENDENT_LIBRARIES,
    OL_ITEM_NO_DEPENDENT_LIBRARIES,
    OL_ITEM_ALL_WHOLE, /* every archive on the line */
    OL_ITEM_TRADE_COMMONS,
    OL_ITEM_NO_TRADE_COMMONS,
    OL_ITEM_EMULATION,
    OL_ITEM_SUBSYSTEM,
    OL_ITEM_UNDEFINED,
    OL_ITEM_UNDEFINED_GLOB,
    OL_ITEM_OPTIONAL,  /* a symbol that pulls a member if there is one */
    OL_ITEM_EXPORT,    /* "NAME[=SYMBOL][,ATTRIBUTE...]" */
    OL_ITEM_ALTERNATE, /* "NAME=STAND-IN" */
    OL_ITEM_ENTRY,
    OL_ITEM_NO_ENTRY,
    OL_ITEM_WRAP,
    OL_ITEM_DEFINE,
    OL_ITEM_PROVIDE, /* a script's definition, for the case that no file has one */
    OL_ITEM_COLLECT, /* --gc-sections */
    OL_ITEM_NO_COLLECT,
    OL_ITEM_SHARED,
    OL_ITEM_PIE,
    OL_ITEM_RELOCATABLE,
    OL_ITEM_STRIP, /* all symbols, and debug information */
    OL_ITEM_STRIP_DEBUG,
    OL_ITEM_DISCARD, /* some symbols, or the section headers */
    OL_ITEM_OUTPUT_FORMAT,
    OL_ITEM_SYMBOL_LIST, /* a version script or a dynamic list */
    OL_ITEM_NO_UNDEFINED,
    OL_ITEM_FATAL_WARNINGS,
    OL_ITEM_NO_FATAL_WARNINGS,
    OL_ITEM_LENIENT, /* an undefined symbol does not stop the link */
    OL_ITEM_PLUGIN,
    OL_ITEM_USE_LINKER, /* -fuse-ld, which GCC's collect2 takes */

    /* Only in a script. */
    OL_ITEM_INSERT, /* it adds to the built-in script */
    OL_ITEM_USE,    /* an expression that is assigned to no symbol */
    OL_ITEM_VALUE,  /* "NAME = EXPRESSION", as far as that is simple */
    OL_ITEM_MEMORY, /* the text between that command's braces */
    OL_ITEM_KEEP,   /* "FILE SECTION", as patterns */
    OL_ITEM_PLACE,  /* the same, for any output section; and some that match nothing */
    OL_ITEM_DROP,   /* the same, for /DISCARD/ */

    /* What is written. */
    OL_ITEM_OUTPUT,
    OL_ITEM_MAP,
    OL_ITEM_SIDE_OUTPUT, /* another file that is written; without a value, beside the output */
    OL_ITEM_WITHHELD,    /* writes in a place that it chooses itself, or spoils the map */
    OL_ITEM_NO_OUTPUT,   /* the linker does something else instead of linking */
};

typedef struct ol_item {
    enum ol_item_kind kind;
    const char *value; /* NULL without one; the end of the item's last word */
    size_t word, word_count;
    const char *expression; /* of a script's OL_ITEM_DEFINE, OL_ITEM_PROVIDE or OL_ITEM_USE */
} ol_item;

typedef OL_VECTOR(ol_item) ol_items;

/* An object that is compiled only for this link, and its source. */
typedef struct ol_made_object {
    const char *path, *source;
} ol_made_object;

/* Fill `arguments`, from the linker's own name on, and parse it. A line without words stands for
 * just the files among its items, with no linker behind it. */
typedef struct ol_link_line {
    ol_arguments arguments;
    ol_items items;
    const ol_linker *linker;      /* which also has the line's `dialect` */
    ol_names default_directories; /* those built into the linker */
    const char *reports_once;     /* the linker's option, unless the linker is only assumed */
    OL_VECTOR(ol_made_object) made;
    ol_dict made_by_path;          /* to its place in `made`, plus 1 */
    ol_dict user_words;            /* the paths that the user wrote */
    ol_dict toolchain_directories; /* the real paths of those that the driver added */
} ol_link_line;

void ol_link_line_parse(ol_link_line *line);
void ol_link_line_free(ol_link_line *line);
/* The last item of a kind, or NULL. */
const ol_item *ol_link_line_last(const ol_link_line *line, enum ol_item_kind kind);

/* Learns the linker and its directories from the answer to the dialect's question, and reads
 * the items again as that linker does. */
void ol_link_line_meet_linker(ol_link_line *line, const char *answer);
/* Where the linker would write. */
const char *ol_link_line_output(ol_link_line *line);
bool ol_link_line_is_for_windows(const ol_link_line *line);
/* Whether the last of two opposite options is `yes`. */
bool ol_link_line_ends_on(const ol_link_line *line, enum ol_item_kind yes, enum ol_item_kind no);
bool ol_link_line_collects(const ol_link_line *line);

/* origin.c: whose files they are. */

void ol_link_line_add_made(ol_link_line *line, ol_made_object made);
/* Tells what the user wrote in `command` from what the driver added. */
void ol_link_line_note_origins(ol_link_line *line, const ol_arguments *command);
/* The source of an object that is compiled on the line; otherwise `path` itself. */
const char *ol_link_line_shown_name(const ol_link_line *line, const char *path);
/* False for a file of the toolchain or the system. `name` is a path or "archive(member)". */
bool ol_link_line_is_own(const ol_link_line *line, const char *name);
