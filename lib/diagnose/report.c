#include "diagnose/report.h"

#include "base/limits.h"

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
};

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
    return stop <= OL_STOP_DEBUG_INFO && diagnosis->stops >> stop & 1;
}

void ol_diagnosis_free(ol_diagnosis *diagnosis)
{
    if (!diagnosis)
        return;
    ol_arguments_free(&diagnosis->mended);
    ol_arena_free(&diagnosis->arena);
    free(diagnosis);
}
