/* What GNU ld, gold, lld and mold do differently. No other code asks which linker it has: it asks
 * for one of these habits. Their options are in a dialect, their messages in messages.c, the
 * symbols that they define in symbols.c, and their maps in map/. */
#pragma once

#include "objlens.h"

/* When an archive gives up a member. */
enum ol_archive_rule {
    OL_PULLS_IN_ORDER,  /* while the linker is at the archive, and never after */
    OL_PULLS_ON_DEMAND, /* as soon as a name is needed, from then on */
    OL_PULLS_AT_END,    /* once every file is read; until then it ranks with a shared library */
};

/* When --defsym and a script's assignments take effect. */
enum ol_assignment_rule { OL_ASSIGNS_IN_PLACE, OL_ASSIGNS_FIRST, OL_ASSIGNS_LAST };

/* Which of the symbols in scripts' expressions, and in --defsym, pull members. */
enum ol_use_rule {
    OL_USES_EVALUATED, /* those that a symbol's value is seen to need, at that point */
    OL_USES_NEEDED,    /* all but those of a PROVIDE that nothing needs */
    OL_USES_ALL,
};

/* Which definitions in an archive are pulled for a common symbol that is already in the link. */
enum ol_trade_rule {
    OL_TRADES_FOR_VARIABLES, /* unless a shared library has one */
    OL_TRADES_FOR_ANY,
};

typedef struct ol_linker {
    const char *name;
    const char *banner; /* in its answer to -v */
    /* Releases before `since`, which is the number after `release_lead`, have other habits. */
    const char *release_lead;
    unsigned since;
    const struct ol_linker *older;

    /* Its line. */
    const struct ol_dialect *dialect;
    const char *also_take_values; /* the options whose value is the next word only for it */
    const char *sysroot_marks[3]; /* that stand for the sysroot at the start of a path */
    const char *directories[3];   /* that it searches without saying so */
    const char *limits_errors;    /* the option for that, where it has a limit */
    const char *reports_once;     /* the option to name only one use of an undefined symbol */
    bool is_for_windows;          /* always, and with Microsoft's rules for files and the entry */
    bool takes_abbreviations;
    bool roots_files;      /* the marks count in the line's own files too */
    bool roots_with_slash; /* =lib is =/lib */
    bool script_replaces_directories;
    bool stops_at_foreign_library; /* instead of searching on for one of the right machine */
    bool entry_is_always_name;     /* -e 0x1000 too */
    bool skips_byte_order_mark;
    bool takes_directory_for_map;

    /* Resolution. */
    enum ol_archive_rule archives;
    enum ol_assignment_rule assignments;
    enum ol_use_rule uses;
    enum ol_trade_rule trades;     /* where it `trades_commons` */
    const char *request_section;   /* in which an object asks for libraries */
    bool seeks_start;              /* even for a library, or under a script that does not name it */
    bool needs_entry_last;         /* so any file's definition comes before a member's */
    bool queues_members;           /* it reads them after the files that are already waiting */
    bool reads_own_defaults_first; /* /defaultlib on the line, before that in objects */
    bool takes_files_once;         /* even an object that is named twice */
    bool takes_whole_lib;          /* --whole-archive also applies after --start-lib */
    bool reads_bitcode;            /* LLVM's, without a plugin */
    bool drops_libraries_at_once;  /* under --as-needed; the others decide at the end */
    bool trades_commons;           /* by default */
    bool refuses_programs;         /* a position-independent one, named as a library */
    bool takes_members_once;       /* even under --whole-archive */
    bool wraps_definitions;        /* --wrap also applies where a file defines the name itself */

    /* Its output. */
    bool keeps_marked_sections;   /* those of a __start_NAME that only collected code refers to */
    bool counts_from_got_section; /* where it may: from the output section that holds .got */
    bool overrides_markers; /* it gives __ehdr_start and the like its own values, even over a file's
                             */
    bool keeps_dropped_types;       /* of a weak symbol whose library --as-needed has left out */
    bool pads_raw_image;            /* at its start, back to that of the segment */
    bool strips_symbols_with_debug; /* -S is as good as -s */
    bool merges_sframe;             /* the others put the tables end to end */
    bool
        misses_some_faults; /* it says nothing of a missing entry, or of some values that it cuts */
    bool ignores_got_symbol; /* on i386 it counts from .got, wherever _GLOBAL_OFFSET_TABLE_ is */

    /* What --emit-relocs leaves as it was in the inputs. */
    bool keeps_unmerged_addends;
    bool keeps_unshrunk_records;     /* in code from which it has deleted bytes */
    bool keeps_records_before_stubs; /* in a section that owns a stub table */

    /* Its map. */
    const char *error_leads[3]; /* where writing one can crash it: how a real error starts */
    bool map_lists_every_input;
    bool map_lists_unwind_tables;    /* each input's .eh_frame and .ARM.exidx */
    bool map_lists_merged_inputs;    /* as the sections that went in, and not as one of its own */
    bool map_credits_first_object;   /* with the sections that the linker makes itself */
    bool map_renames_lto_objects;    /* to names that no file has */
    bool map_has_paths_from_archive; /* for a thin one's members, not from the link's directory */
    bool map_omits_unloaded_address;
    bool map_omits_stub_padding;
} ol_linker;

/* For MinGW, lld reads its line as ol_lld does, and then links as ol_lld_link. */
extern const ol_linker ol_gnu_ld, ol_gold, ol_lld, ol_lld_link, ol_mold;

/* The linker to assume for a program until it has answered. */
const ol_linker *ol_linker_named(const char *program);
/* The linker whose banner is in `answer`. Only lld-link goes by its name: `ld` may be a link to
 * any. */
const ol_linker *ol_linker_answering(const char *program, const char *answer);
/* A guess from an output's .comment, and whether it has the note with gold's version. */
const ol_linker *ol_linker_signing(ol_bytes comment, bool has_gold_note);
/* Whether a program's name is that of a linker, and not of a compiler driver. */
bool ol_is_linker_name(const char *program);
