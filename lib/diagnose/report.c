#include "diagnose/report.h"

#include "base/limits.h"
#include "base/path.h"

/* The forms of a cause are numbered from a multiple of this, so that each can gain more. */
enum { FORMS_PER_CAUSE = 32 };

static const char *const causes[] = {
    [OL_ORDER_ARCHIVE / FORMS_PER_CAUSE] = "library-order",
    [OL_LIBRARY_LEFT_OFF / FORMS_PER_CAUSE] = "missing-library",
    [OL_OBJECT_LEFT_OFF / FORMS_PER_CAUSE] = "missing-object",
    [OL_SHADOWED_BY_DIRECTORY / FORMS_PER_CAUSE] = "shadowed-library",
    [OL_UNDEFINED_FUNCTION / FORMS_PER_CAUSE] = "not-defined",
    [OL_MISSPELLED / FORMS_PER_CAUSE] = "misspelled",
    [OL_EXTERN_C_CALLER / FORMS_PER_CAUSE] = "missing-extern-c",
    [OL_SIGNATURE_PARAMETERS / FORMS_PER_CAUSE] = "signature-mismatch",
    [OL_ABI_CALLER_IS_NEW / FORMS_PER_CAUSE] = "cxx11-abi",
    [OL_VTABLE_KEY_FUNCTION / FORMS_PER_CAUSE] = "missing-vtable",
    [OL_LOCAL_STATIC / FORMS_PER_CAUSE] = "local-definition",
    [OL_HIDDEN_IN_LIBRARY / FORMS_PER_CAUSE] = "hidden-definition",
    [OL_VERSION_RETIRED / FORMS_PER_CAUSE] = "version-mismatch",
    [OL_INDEX_ABSENT / FORMS_PER_CAUSE] = "no-archive-index",
    [OL_LTO_GCC / FORMS_PER_CAUSE] = "lto-object",
    [OL_MACHINE_MIXED / FORMS_PER_CAUSE] = "wrong-architecture",
    [OL_TLS_DEFINITION / FORMS_PER_CAUSE] = "tls-mismatch",
    [OL_DUPLICATE_FUNCTION / FORMS_PER_CAUSE] = "multiple-definition",
    [OL_WEAK_SHADOWS / FORMS_PER_CAUSE] = "weak-shadows-strong",
    [OL_UNPULLED_CONSTRUCTOR / FORMS_PER_CAUSE] = "member-not-pulled",
    [OL_PIC_SHARED / FORMS_PER_CAUSE] = "not-pic",
    [OL_OVERFLOW_PUSHED / FORMS_PER_CAUSE] = "overflow",
    [OL_MISALIGNED / FORMS_PER_CAUSE] = "misaligned",
    [OL_SIZE_MISMATCH / FORMS_PER_CAUSE] = "size-mismatch",
    [OL_MISSING_ENTRY / FORMS_PER_CAUSE] = "missing-entry",
    [OL_UNEXPLAINED / FORMS_PER_CAUSE] = "unexplained",
    [OL_BAD_FILE / FORMS_PER_CAUSE] = "bad-file",
    [OL_BAD_SCRIPT / FORMS_PER_CAUSE] = "bad-script",
    [OL_BAD_OPTION / FORMS_PER_CAUSE] = "bad-option",
    [OL_STATIC_OF_SHARED / FORMS_PER_CAUSE] = "static-link",
    [OL_STACK_UNMARKED / FORMS_PER_CAUSE] = "executable-stack",
    [OL_OVERLAP / FORMS_PER_CAUSE] = "section-overlap",
    [OL_DISCARDED_BY_SCRIPT / FORMS_PER_CAUSE] = "discarded-section",
    [OL_PLACED_WITHOUT_COPY / FORMS_PER_CAUSE] = "bad-placement",
    [OL_ODR_FUNCTION / FORMS_PER_CAUSE] = "odr-violation",
    [OL_NOT_FOUND / FORMS_PER_CAUSE] = "library-not-found",
    [OL_BAD_LIBRARY / FORMS_PER_CAUSE] = "bad-library",
    [OL_WRONG_LIBRARY / FORMS_PER_CAUSE] = "wrong-library",
    [OL_UNBOUND / FORMS_PER_CAUSE] = "missing-symbol",
    [OL_VERSION_LACKING / FORMS_PER_CAUSE] = "missing-version",
    [OL_INTERPRETER_ABSENT / FORMS_PER_CAUSE] = "missing-interpreter",
    [OL_STATIC_TLS_SIZE / FORMS_PER_CAUSE] = "static-tls",
    [OL_LOAD_ORDER_INDIRECT / FORMS_PER_CAUSE] = "load-order",
    [OL_INTERPOSED_OWN / FORMS_PER_CAUSE] = "interposed",
    [OL_SIZE_CHANGED / FORMS_PER_CAUSE] = "size-changed",
    [OL_TWO_VERSIONS / FORMS_PER_CAUSE] = "two-versions",
};

ol_context *ol_start_diagnosis(ol_diagnosis **result)
{
    static const ol_messages silence;
    ol_diagnosis *diagnosis = *result = OL_ALLOCATE(ol_diagnosis, 1);
    ol_context *context = OL_NEW(&diagnosis->arena, ol_context, 1);
    OL_KEEP(&diagnosis->arena, &context->demangled, &context->relocations, &diagnosis->findings,
            &diagnosis->edits, &diagnosis->fault_by_key, &diagnosis->claimed);
    *context = (ol_context){.messages = &silence,
                            .directory = ol_real_path(&diagnosis->arena, "."),
                            .diagnosis = diagnosis,
                            .arena = &diagnosis->arena};
    return context;
}

/* A counting sort, which keeps the order within a fault. */
void ol_gather_faults(ol_context *context)
{
    ol_diagnosis *diagnosis = context->diagnosis;
    size_t *next = NEW(context, size_t, diagnosis->fault_count + 2);
    ol_finding *sorted = NEW(context, ol_finding, diagnosis->findings.count);
    OL_EACH (finding, &diagnosis->findings)
        next[finding->fault + 1]++;
    for (size_t i = 1; i <= diagnosis->fault_count; i++)
        next[i] += next[i - 1];
    OL_EACH (finding, &diagnosis->findings)
        sorted[next[finding->fault]++] = *finding;
    for (size_t i = 0; i < diagnosis->findings.count; i++)
        diagnosis->findings.items[i] = sorted[i];
}

ol_finding *ol_report(ol_context *context, ol_finding finding, const char *key)
{
    ol_diagnosis *diagnosis = context->diagnosis;
    uint32_t own = 0, *fault = &own;
    if (key)
        fault =
            ol_dict_at(&diagnosis->fault_by_key, TEXT(context, "%d %s", (int)finding.form, key));
    diagnosis->fault_is_new = !*fault;
    if (!*fault)
        *fault = (uint32_t)++diagnosis->fault_count;
    finding.fault = *fault;
    finding.cause = causes[finding.form / FORMS_PER_CAUSE];
    finding.directory = context->directory;
    finding.output = context->output;
    finding.is_warning |= context->succeeded;
    OL_PUSH(&diagnosis->findings, finding);
    return &diagnosis->findings.items[diagnosis->findings.count - 1];
}

bool ol_claim(ol_context *context, const char *key)
{
    return ol_dict_add(&context->diagnosis->claimed, key);
}

bool ol_is_claimed(const ol_context *context, const char *key)
{
    return ol_dict_find(&context->diagnosis->claimed, key);
}

bool ol_stops_at(ol_context *context, enum ol_stop stop, bool is_reached)
{
    context->diagnosis->stops |= (unsigned)is_reached << stop;
    return is_reached;
}

bool ol_is_spent(ol_context *context, enum ol_stop stop)
{
    return ol_stops_at(context, stop, ++context->diagnosis->spent[stop] > OL_LIMIT_SPELLING_CHECKS);
}

size_t ol_diagnosis_finding_count(const ol_diagnosis *diagnosis)
{
    return diagnosis->findings.count;
}

const ol_finding *ol_diagnosis_finding(const ol_diagnosis *diagnosis, size_t index)
{
    return index < diagnosis->findings.count ? &diagnosis->findings.items[index] : NULL;
}

bool ol_diagnosis_stopped(const ol_diagnosis *diagnosis, enum ol_stop stop)
{
    return stop <= OL_STOP_SYMBOLS && diagnosis->stops >> stop & 1;
}

void ol_diagnosis_free(ol_diagnosis *diagnosis)
{
    if (!diagnosis)
        return;
    ol_arguments_free(&diagnosis->mended);
    ol_link_free(diagnosis->own_link);
    ol_arena_free(&diagnosis->arena);
    free(diagnosis);
}
