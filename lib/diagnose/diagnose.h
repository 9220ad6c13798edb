/* Why a link fails, or succeeds wrongly. The replay supplies the evidence, but whether the link
 * fails, and over which symbols, is for the real linker to say. */
#ifndef OL_DIAGNOSE_DIAGNOSE_H
#define OL_DIAGNOSE_DIAGNOSE_H

#include "link/replay.h"

/* The forms that the causes take. tools/view/link/sentences.c has a sentence for each, which also
 * shows what the members of its finding mean. */
enum ol_form {
    OL_ORDER_ARCHIVE,
    OL_ORDER_CYCLE,
    OL_ORDER_AS_NEEDED,

    OL_LIBRARY_LEFT_OFF,
    OL_LIBRARY_CXX_RUNTIME,
    OL_LIBRARY_INDIRECT,
    OL_LIBRARY_DEPENDENCY,
    OL_LIBRARY_NOT_FOUND,
    OL_LIBRARY_OFF_PATH,
    OL_LIBRARY_ONLY_SHARED,
    OL_LIBRARY_ONLY_VERSIONED,
    OL_LIBRARY_MISNAMED,
    OL_LIBRARY_OFF_PATH_TWICE,
    OL_LIBRARY_RIVALS,
    OL_LIBRARY_DUPLICATES,

    OL_OBJECT_LEFT_OFF,
    OL_OBJECT_NEWER_THAN_MEMBER,
    OL_OBJECT_SOURCE_LEFT_OFF,
    OL_OBJECT_NOT_FOUND,
    OL_OBJECT_NOT_INSTALLED,
    OL_OBJECT_START_FILES,
    OL_OBJECT_RIVALS,
    OL_OBJECT_DUPLICATES,

    OL_SHADOWED_BY_FOLDER,
    OL_SHADOWED_BY_KIND,

    OL_UNDEFINED_FUNCTION,
    OL_UNDEFINED_VARIABLE,
    OL_UNDEFINED_NAME,
    OL_UNDEFINED_AMONG_FILES,
    OL_UNDEFINED_SEARCH_STOPPED,
    OL_UNDEFINED_MAIN,
    OL_UNDEFINED_INLINE,
    OL_UNDEFINED_CXX_FUNCTION,
    OL_UNDEFINED_STATIC_MEMBER,
    OL_UNDEFINED_TEMPLATE,
    OL_UNDEFINED_INSTANCE,
    OL_UNDEFINED_REAL,
    OL_UNDEFINED_WRAPPER,
    OL_UNDEFINED_IN_SCRIPT,

    OL_MISSPELLED,
    OL_MISSPELLED_FORTRAN,

    OL_EXTERN_C_CALLER,
    OL_EXTERN_C_DEFINITION,
    OL_EXTERN_C_OVERRIDE,

    OL_SIGNATURE_PARAMETERS,
    OL_SIGNATURE_SCOPE,
    OL_SIGNATURE_DLLIMPORT,

    OL_ABI_CALLER_IS_NEW,
    OL_ABI_CALLER_IS_OLD,
    OL_ABI_OTHER_LIBRARY,

    OL_VTABLE_KEY_FUNCTION,
    OL_VTABLE_NO_RTTI,

    OL_LOCAL_STATIC,
    OL_LOCAL_CXX,
    OL_LOCAL_LABEL,
    OL_LOCAL_IN_SOURCE,

    OL_HIDDEN_IN_LIBRARY,
    OL_HIDDEN_FROM_LIBRARY,
    OL_HIDDEN_REFERENCE,
    OL_HIDDEN_PROBABLY,

    OL_VERSION_RETIRED,
    OL_VERSION_ABSENT,
    OL_VERSION_UNDECLARED,

    OL_INDEX_ABSENT,
    OL_INDEX_STALE,
    OL_INDEX_STRIPPED,
    OL_INDEX_NESTED,

    OL_LTO_GCC,
    OL_LTO_LLVM,
    OL_LTO_VERSION,

    OL_MACHINE_MIXED,
    OL_MACHINE_PASSED_OVER,
    OL_MACHINE_FOREIGN,
    OL_MACHINE_REFUSED,

    OL_TLS_DEFINITION,
    OL_TLS_REFERENCE,
    OL_TLS_ERRNO,

    OL_DUPLICATE_FUNCTION,
    OL_DUPLICATE_VARIABLE,
    OL_DUPLICATE_IN_HEADER,
    OL_DUPLICATE_MEMBER,
    OL_DUPLICATE_FILE,
    OL_DUPLICATE_MAIN,
    OL_DUPLICATE_START,

    OL_WEAK_SHADOWS,

    OL_UNPULLED_CONSTRUCTOR,
    OL_UNPULLED_SECTION,
    OL_UNPULLED_WEAK_REFERENCE,

    OL_PIC_SHARED,
    OL_PIC_EXECUTABLE,
    OL_PIC_ASSEMBLY_SHARED,
    OL_PIC_ASSEMBLY_EXECUTABLE,

    OL_OVERFLOW_PUSHED,
    OL_OVERFLOW_PLACED,
    OL_OVERFLOW_REPORTED,
    OL_OVERFLOW_REGION,
    OL_OVERFLOW_REGION_FILLED,
    OL_MISALIGNED,
    OL_MISALIGNED_REPORTED,

    OL_SIZE_MISMATCH,
    OL_MISSING_ENTRY,

    OL_UNEXPLAINED,
    OL_UNEXPLAINED_OUTPUT,
    OL_UNEXPLAINED_OVERWRITE,
    OL_UNEXPLAINED_MARK,
    OL_FORM_COUNT,
};

/* What would bring a target within a relocation's reach. */
enum ol_reach_advice {
    OL_ADVICE_MOVE_CLOSER,
    OL_ADVICE_X86_64_MEDIUM,
    OL_ADVICE_X86_64_LARGE,
    OL_ADVICE_X86_64_ABSOLUTE,
    OL_ADVICE_WIDER_FIELD,
    OL_ADVICE_AARCH64_ADRP,
    OL_ADVICE_AARCH64_LARGE,
    OL_ADVICE_LONG_BRANCH,
    OL_ADVICE_THUMB_BL,
    OL_ADVICE_RISCV_MEDANY,
    OL_ADVICE_RISCV_CALL,
    OL_ADVICE_LARGER_GOT,
};

/* Where a diagnosis stopped short. The first four can hide the cause of a missing symbol. */
enum ol_stop {
    OL_STOP_FILES,
    OL_STOP_SUBFOLDERS,
    OL_STOP_LOOKALIKES,
    OL_STOP_SPELLING,
    OL_STOP_HEADERS, /* of duplicates */
    OL_STOP_RELOCATIONS,
    OL_STOP_NO_MAP, /* so values that the linker cut without a word were not looked for */
    OL_STOP_COUNT,
};

/* A change to the user's command: `text` goes in before a word, or that word goes. */
typedef struct ol_edit {
    size_t word;
    const char *text;
    unsigned attempt; /* edits of one attempt belong together; later attempts are blunter */
    size_t fault;
} ol_edit;

enum { OL_ATTEMPTS = 3, OL_OBSTACLES = 3 };

/* Where in the user's code. */
typedef struct ol_use_site {
    const char *function, *source;
    uint32_t line;
} ol_use_site;

/* What does not apply is NULL or 0. */
typedef struct ol_finding {
    enum ol_form form;
    bool is_warning;
    size_t fault; /* from 1; findings with one number have one cause and one fix */
    const char *symbol;
    const char *user; /* the file that refers to it */
    ol_use_site site;
    const char *file, *other_file;
    const char *other_symbol;
    const char *detail; /* an option, a version, a relocation type, or the linker's words */
    ol_header machine, other_machine;
    uint64_t number, size, address;
    int64_t value;
    ol_range range;
    enum ol_reach_advice advice;
    enum ol_stop stop;
} ol_finding;

/* How the real link went. */
typedef struct ol_outcome {
    const ol_arguments *command; /* the user's; NULL where there are just files, and no link ran */
    bool has_driver, succeeded;
    const char *messages;
    const char *user_output;
    const char *output, *map; /* NULL where there is none */
    bool is_improvised;       /* from just files, which need not make a program that starts */
} ol_outcome;

typedef struct ol_diagnosis {
    OL_VECTOR(ol_finding) findings; /* in order of their faults */
    size_t fault_count;
    OL_VECTOR(ol_edit) edits;
    bool line_is_whole_fix; /* every fault has edits */
    unsigned stops;         /* a bit for each enum ol_stop */
    ol_arena arena;
} ol_diagnosis;

/* The file that the line names for an input: itself, or its archive. */
static inline const ol_link_input *ol_input_on_line(const ol_link_input *input)
{
    return input->holder ? input->holder : input;
}

/* Whether the linker's messages call for an output and a map, even of a link that fails. */
bool ol_diagnosis_needs_output(const char *messages);

/* Whether a diagnosis speaks for an input with this error. Any other is simply unreadable. */
bool ol_diagnosis_covers(const ol_error *error, bool has_command);

/* Calls `each` for the lines that the user should see, and returns how many warnings they are. Of a
 * link that fails, the errors are left out. */
size_t ol_list_warnings(const ol_outcome *outcome, void (*each)(ol_bytes line, void *context),
                        void *context);

/* What would stop the user's own command, however the link in the private folder went. */
size_t ol_find_obstacles(const ol_link_line *line, const ol_outcome *outcome,
                         ol_finding obstacles[static OL_OBSTACLES]);

/* False when memory runs out. Free the diagnosis either way, and before the replay. */
bool ol_diagnose(ol_replay *replay, const ol_outcome *outcome, ol_diagnosis *diagnosis);
void ol_diagnosis_free(ol_diagnosis *diagnosis);

/* Appends `command` with the edits of one attempt to `mended`, which stays empty if there are none.
 * Only running it shows whether it works. */
bool ol_diagnosis_mend(const ol_diagnosis *diagnosis, const ol_arguments *command, unsigned attempt,
                       ol_arguments *mended);

#endif
