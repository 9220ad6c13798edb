/* The state of one diagnosis, and the evidence that its rules share. */
#ifndef OL_DIAGNOSE_INQUIRY_H
#define OL_DIAGNOSE_INQUIRY_H

#include "base/bytes.h"
#include "base/demangle.h"
#include "diagnose/diagnose.h"
#include "read/lines.h"

#include <setjmp.h>

enum complaint_kind {
    COMPLAINT_UNDEFINED,
    COMPLAINT_DUPLICATE,
    COMPLAINT_HIDDEN,
    COMPLAINT_NO_VERSION,
    COMPLAINT_NOT_IN_LINK,
    COMPLAINT_NO_INDEX,
    COMPLAINT_LTO_VERSION,
    COMPLAINT_MACHINE,
    COMPLAINT_TWO_SIZES,
    COMPLAINT_NO_ENTRY,
    COMPLAINT_NOT_PIC,
    COMPLAINT_OVERFLOW,
    COMPLAINT_MISALIGNED,
    COMPLAINT_REGION,
};

/* One error of the real linker, or a warning that means a wrong program. */
struct complaint {
    enum complaint_kind kind;
    const char *text;                /* its first line */
    const char *detail;              /* the lines that go with it */
    const char *symbol, *relocation; /* NULL where it names none */
};

/* How near to the link a file is, from nearest to farthest. */
enum reach {
    REACH_LINKED,
    REACH_UNUSED,     /* on the line, but a member not pulled or a library left out */
    REACH_SHADOWED,   /* what an -l would have found next */
    REACH_DEPENDENCY, /* needed by a shared library on the line */
    REACH_BESIDE,     /* in a folder that the user's inputs come from */
    REACH_SYSTEM,     /* on the rest of the search path */
    REACH_BELOW,      /* in a folder under the current one */
};

/* A file that is not on the line, and could be added to it. */
struct candidate {
    size_t first_sighting, end_sighting;
    /* The rest is worked out when it is first compared with another. */
    const char *folder, *stem;
    size_t supplies;   /* missing names */
    size_t usual_rank; /* from 1 for a library that programs often forget; else 0 */
    enum { NO_KIN, KIN, KIN_IN_KIND } kinship; /* by name, with a library on the line */
    bool is_among_inputs;                      /* or in a folder that the user gives with -L */
    uint64_t checksum;
    bool is_taken;                /* a finding advises it */
    const struct place *conflict; /* an advised file that it would define names again with */
};

/* An object, a member or a shared library in which definitions were looked for. */
struct place {
    const char *name;
    const char *path; /* of the file or its archive */
    enum reach reach;
    const ol_link_input *input; /* on the line: itself or its archive; else the one that led here */
    const ol_link_input *linked; /* itself, where it is in the link */
    const ol_mention *mention;   /* of `input` */
    ol_header header;
    size_t member;
    unsigned code; /* enum ol_input_code */
    bool is_own, is_shared, is_member, is_assembly;
    bool is_nested; /* in an archive that is itself `member` */
    bool is_opaque; /* a stripped shared library or a DLL, which shows only what it exports */
    const struct place *built_into; /* for an object off the line: an opaque library on it */
    /* Off the line: the word that would add it, and a member on the line that has its name. */
    const char *option;
    const struct place *older_copy;
    struct candidate *candidate;
    const ol_global *duplicates; /* a name that it would define a second time */
    bool uses_program;           /* it refers to a name that the user's own files define */
};

static inline bool is_on_line(const struct place *place)
{
    return place->reach <= REACH_UNUSED;
}

static inline bool is_library(const struct place *place)
{
    return place->is_member || place->is_shared;
}

/* A definition, whether or not the link could use it. */
struct sighting {
    const char *name, *version;
    struct place *place;
    const struct sighting *next_by_name, *next_by_stem;
    const struct name *parts; /* for one that is reached by its stem */
    bool is_exported, is_local, is_hidden, is_weak, is_function;
};

/* A name, taken apart. For a C name all of these are the name itself. */
struct name {
    const char *full;       /* demangled */
    const char *qualified;  /* without parameters, template arguments and ABI tags */
    const char *stem;       /* the last part of that */
    const char *parameters; /* the end of `full`; "" for a variable */
    bool is_mangled, is_template;
};

/* A symbol that the link needs and lacks. */
struct missing {
    const char *symbol;  /* without a version */
    const char *version; /* NULL unless one is asked for */
    struct name name;
    const ol_link_input *user; /* NULL where only the linker knows */
    ol_use_site site;
    enum { USE_UNKNOWN, USE_CALL, USE_DATA } use;
    /* A line of a source file that looks like its definition. */
    const char *written_in;
    uint32_t written_at;
    enum written {
        WRITTEN_NOWHERE,
        WRITTEN_LOCAL,
        WRITTEN_LEFT_OFF,
        WRITTEN_INLINE
    } written;                      /* the later, the stronger */
    const char *also_written_in;    /* a second source that is not compiled either */
    const struct place *built_into; /* an opaque library that exports other names of that file */
    const struct candidate *counted_for;
};

typedef OL_VECTOR(struct sighting *) sighting_list;

/* Chains of sightings, by a string. */
struct sighting_index {
    ol_map by_key; /* to a place in `firsts` and `lasts`, plus 1 */
    sighting_list firsts, lasts;
};

struct inquiry {
    ol_replay *replay;
    const ol_link *link;
    const ol_outcome *outcome;
    ol_diagnosis *diagnosis;
    bool failed; /* the real link did */
    jmp_buf out_of_memory;

    OL_VECTOR(struct complaint) complaints;
    OL_VECTOR(struct missing) missing;
    ol_map missing_by_name;
    const ol_mention **mention_of; /* by input number: its first */
    bool *is_own;                  /* likewise */
    const char **real_folders;     /* likewise, where one has been asked for */
    bool *is_hook;                 /* by global: the program itself refers to it, but only weakly */

    OL_VECTOR(struct place *) places;
    const struct place *stripped; /* the first on the line with code but no symbols */
    sighting_list sightings;
    struct sighting_index names, stems;
    bool surveyed_line, indexed_stems, read_sources;
    unsigned surveyed_reaches; /* one bit for each */
    ol_map visited;            /* real paths */
    ol_map inputs_by_word;     /* to an input's number, plus 1 */
    uint32_t *next_with_word;
    ol_map word_by_text; /* in the user's command */
    size_t first_input_word;
    size_t spelling_checks, source_checks, alike_steps, walk_start;
    ol_map explained; /* symbols that fail for a cause already found */

    ol_map fault_by_key;
    size_t mended_faults, last_mended;
    bool fault_is_new; /* that of the latest finding */
    ol_lines *lines;   /* of the object that was asked about last */
    const ol_object *lines_of;
    ol_text demangled;
    ol_relocations relocations;
};

/* inquiry.c */

/* Leaves the whole diagnosis if memory has run out. */
void ol_inquiry_check(struct inquiry *inquiry, bool allocated);
void *ol_inquiry_have(struct inquiry *inquiry, const void *memory);
#define TEXT(inquiry, ...) \
    ((char *)ol_inquiry_have(inquiry, ol_arena_printf(&(inquiry)->diagnosis->arena, __VA_ARGS__)))
#define NEW(inquiry, type, count) \
    ((type *)ol_inquiry_have(inquiry, OL_NEW(&(inquiry)->diagnosis->arena, type, count)))
#define ADD(inquiry, vector, ...) ol_inquiry_check(inquiry, OL_PUSH(vector, __VA_ARGS__))
/* The key's value in `map`; the key must last. */
uint32_t *ol_inquiry_slot(struct inquiry *inquiry, ol_map *map, const char *key);
/* Adds the key to a set, and says whether it was absent. */
bool ol_inquiry_is_new(struct inquiry *inquiry, ol_map *set, const char *key);
const char *ol_inquiry_folder(struct inquiry *inquiry, const char *path);
/* Passes on `is_reached`, and notes it for the user. */
bool ol_stops_at(struct inquiry *inquiry, enum ol_stop stop, bool is_reached);
/* Findings of one form with one `key` are one fault; without a key, each is its own. */
void ol_report(struct inquiry *inquiry, ol_finding finding, const char *key);
/* A finding about a missing symbol, with all that is known of its use. */
ol_finding ol_finding_for(const struct missing *missing, enum ol_form form, const char *file);
/* Sets the function and source line of a place in code. */
void ol_note_place(struct inquiry *inquiry, ol_object *object, size_t section, uint64_t offset,
                   ol_use_site *site);
bool ol_input_is_own(const struct inquiry *inquiry, const ol_link_input *input);
const ol_mention *ol_mention_of(const struct inquiry *inquiry, const ol_link_input *input);

/* Whether the link has no plugin for this intermediate code, an enum ol_input_code. */
static inline bool ol_is_unreadable(const struct inquiry *inquiry, unsigned code)
{
    return code & ~inquiry->link->options.readable;
}

static inline enum ol_form ol_lto_form(unsigned code)
{
    return code == OL_CODE_GCC ? OL_LTO_GCC : OL_LTO_LLVM;
}

static inline bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static inline bool ends_with(const char *text, const char *suffix)
{
    return strlen(text) >= strlen(suffix) && same(text + strlen(text) - strlen(suffix), suffix);
}

/* Whether `text` starts with any of the strings up to a NULL. */
bool ol_starts_with_any(const char *text, const char *const *prefixes);

/* complaints.c */
void ol_read_complaints(struct inquiry *inquiry);
const struct complaint *ol_first_complaint(const struct inquiry *inquiry, enum complaint_kind kind);

/* culprits.c */
/* The object that a complaint is about, or NULL. */
const ol_link_input *ol_complaint_input(struct inquiry *inquiry, const struct complaint *complaint);
/* Finds the relocation in that object, and sets the finding's symbol, site, type (as `detail`) and
 * defining file (as `other_file`). */
void ol_locate_complaint(struct inquiry *inquiry, const struct complaint *complaint,
                         const ol_link_input *input, ol_finding *finding);

/* targets.c: the variable or function that a relocation in `section` is for, or else its symbol. */
const char *ol_target_name(const ol_link_input *input, size_t section,
                           const ol_relocation *relocation);

/* names.c */
struct name ol_name_of(struct inquiry *inquiry, const char *symbol);
/* `text` with every `part` replaced. */
const char *ol_replaced(struct inquiry *inquiry, const char *text, const char *part,
                        const char *replacement);

/* missing.c */
void ol_list_missing(struct inquiry *inquiry);
struct missing *ol_find_missing(const struct inquiry *inquiry, const char *symbol);
/* Whether an object defines or refers to that global name. */
bool ol_input_mentions(const struct inquiry *inquiry, const ol_link_input *input,
                       const char *symbol);

/* survey.c: all definitions in the files of the line, and those of missing symbols in another. */
void ol_survey_line(struct inquiry *inquiry);
void ol_survey_file(struct inquiry *inquiry, struct place where);
bool ol_object_is_assembly(const ol_link_input *input);

/* sightings.c */
/* Copies its name and version. */
void ol_add_sighting(struct inquiry *inquiry, struct sighting found);
const struct sighting *ol_sightings_named(struct inquiry *inquiry, const char *symbol);
/* Those on the line whose names end in `stem`, and the next of them. One walk at a time. */
const struct sighting *ol_first_alike(struct inquiry *inquiry, const char *stem);
const struct sighting *ol_next_alike(struct inquiry *inquiry, const struct sighting *sighting);
#define EACH_ALIKE(sighting, inquiry, stem)                                             \
    for (const struct sighting *(sighting) = ol_first_alike(inquiry, stem); (sighting); \
         (sighting) = ol_next_alike(inquiry, sighting))

/* nearby.c */
void ol_survey_nearby(struct inquiry *inquiry, enum reach reach);
/* The folders of the user's own inputs and libraries, or those under the current one. */
ol_names ol_nearby_folders(struct inquiry *inquiry, enum reach reach);
/* The paths in a folder, sorted, and no more than the limit. Both results live in the arena. */
ol_names ol_list_folder(struct inquiry *inquiry, const char *folder);
/* "m" for .../libm.so; NULL for a name that -l cannot stand for. */
const char *ol_library_name(struct inquiry *inquiry, const char *path);
/* From 1 for the libraries that programs forget most often, such as "m"; 0 for any other. */
size_t ol_usual_library_rank(const char *name);

/* candidates.c */
struct search {
    enum reach reach;
    bool takes_duplicates; /* also files that would define a name a second time */
};

struct choice {
    const struct sighting *best; /* NULL where nothing at that reach defines the name */
    const struct place *rival;   /* a different file that is as likely, or NULL */
};

struct choice ol_choose(struct inquiry *inquiry, const struct missing *missing,
                        struct search search);
/* Notes that a finding advises this file. Returns an earlier such file that it clashes with. */
const struct place *ol_take_candidate(struct inquiry *inquiry, const struct place *place);
/* Sets `duplicates` and `uses_program` of a place off the line. */
void ol_compare_with_link(struct inquiry *inquiry, struct place *place, const ol_link_input *input);
/* Equal for copies of one file. */
uint64_t ol_checksum(const char *path);
bool ol_suits_link(const struct inquiry *inquiry, const struct place *place);

/* sources.c: fills in `written_in`. */
void ol_read_sources(struct inquiry *inquiry);

/* remedy.c: edits for the latest finding. They do nothing for a fault that was already known, or
 * where the command has no word for the mention. */
void ol_remedy_append(struct inquiry *inquiry, unsigned attempt, const char *word);
void ol_remedy_replace(struct inquiry *inquiry, const ol_mention *mention, const char *word);
void ol_remedy_reorder(struct inquiry *inquiry, const ol_mention *library, const ol_mention *user,
                       bool is_cycle);
void ol_remedy_group_all(struct inquiry *inquiry, unsigned attempt);
void ol_remedy_whole_archive(struct inquiry *inquiry, const ol_mention *archive);
void ol_remedy_no_pie(struct inquiry *inquiry);
void ol_remedy_drop_repeat(struct inquiry *inquiry, const char *path);
/* Whether the user's command names it. */
bool ol_is_written(struct inquiry *inquiry, const ol_mention *mention);
/* An option for the linker, as the user's command has to spell it. */
const char *ol_linker_option(struct inquiry *inquiry, const char *option);

/* The rules. One for a missing symbol says whether it has explained it. */
typedef bool missing_rule(struct inquiry *inquiry, const struct missing *missing);
missing_rule ol_rule_unusable_member, ol_rule_order, ol_rule_hidden, ol_rule_own_version,
    ol_rule_version, ol_rule_local, ol_rule_stripped; /* on_line.c */
missing_rule ol_rule_shadowed, ol_rule_dependency, ol_rule_beside, ol_rule_system, ol_rule_below,
    ol_rule_duplicating, ol_rule_source, ol_rule_start_files; /* left_off.c */
missing_rule ol_rule_own_extern_c, ol_rule_extern_c, ol_rule_abi, ol_rule_signature, ol_rule_scope,
    ol_rule_template, ol_rule_dllimport;                          /* lookalike.c */
missing_rule ol_rule_spelling;                                    /* spelling.c */
missing_rule ol_rule_vtable, ol_rule_wrap, ol_rule_never_defined; /* never_defined.c */

/* files.c. True where a file is lost to the link, so that missing symbols are only a symptom. */
bool ol_check_files(struct inquiry *inquiry);
void ol_check_tls(struct inquiry *inquiry);           /* clashes.c */
void ol_check_duplicates(struct inquiry *inquiry);    /* clashes.c */
void ol_check_exports(struct inquiry *inquiry);       /* clashes.c */
void ol_check_pic(struct inquiry *inquiry);           /* pic.c */
void ol_check_reach(struct inquiry *inquiry);         /* reach.c */
void ol_check_silent_faults(struct inquiry *inquiry); /* silent.c */
void ol_check_warnings(struct inquiry *inquiry);      /* warnings.c */
void ol_check_surroundings(struct inquiry *inquiry);  /* surroundings.c */

#endif
