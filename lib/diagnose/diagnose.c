/* The order in which the rules are tried. */
#include "diagnose/inquiry.h"

/* From the strongest evidence to the weakest. The very name in a file on the line says most. A
 * stray object may be stale and a system library may share a name by chance, so what the user's own
 * files show comes before those; and only then come names that are merely alike. */
static missing_rule *const missing_rules[] = {
    ol_rule_unusable_member,
    ol_rule_order,
    ol_rule_shadowed,
    ol_rule_hidden,
    ol_rule_own_version,
    ol_rule_dependency,
    ol_rule_local,
    ol_rule_own_extern_c,
    ol_rule_wrap,
    ol_rule_dllimport,
    ol_rule_start_files,
    ol_rule_beside,
    ol_rule_system,
    ol_rule_duplicating,
    ol_rule_version,
    ol_rule_abi,
    ol_rule_vtable,
    ol_rule_template,
    ol_rule_signature,
    ol_rule_extern_c,
    ol_rule_scope,
    ol_rule_below,
    ol_rule_stripped,
    ol_rule_source,
    ol_rule_spelling,
    ol_rule_never_defined,
};

static void explain_missing(struct inquiry *inquiry)
{
    if (inquiry->missing.count)
        ol_survey_line(inquiry);
    OL_EACH (missing, &inquiry->missing) {
        bool is_explained =
            ol_map_get(&inquiry->explained, missing->symbol, strlen(missing->symbol));
        for (size_t i = 0; !is_explained; i++)
            is_explained = missing_rules[i](inquiry, missing);
    }
}

static void note_mentions(struct inquiry *inquiry)
{
    size_t count = inquiry->link->inputs.count;
    inquiry->mention_of = NEW(inquiry, const ol_mention *, count);
    inquiry->is_own = NEW(inquiry, bool, count);
    OL_EACH (mention, &inquiry->replay->mentions) {
        if (!mention->input || inquiry->mention_of[mention->input->number])
            continue;
        inquiry->mention_of[mention->input->number] = mention;
        inquiry->is_own[mention->input->number] =
            ol_link_line_is_own(inquiry->replay->line, mention->path);
    }
}

/* A counting sort, which keeps the order within a fault. */
static void gather_faults(struct inquiry *inquiry)
{
    ol_diagnosis *diagnosis = inquiry->diagnosis;
    size_t *next = NEW(inquiry, size_t, diagnosis->fault_count + 2);
    ol_finding *sorted = NEW(inquiry, ol_finding, diagnosis->findings.count);
    OL_EACH (finding, &diagnosis->findings)
        next[finding->fault + 1]++;
    for (size_t i = 1; i <= diagnosis->fault_count; i++)
        next[i] += next[i - 1];
    OL_EACH (finding, &diagnosis->findings)
        sorted[next[finding->fault]++] = *finding;
    for (size_t i = 0; i < diagnosis->findings.count; i++)
        diagnosis->findings.items[i] = sorted[i];
}

static void investigate(struct inquiry *inquiry)
{
    const ol_outcome *outcome = inquiry->outcome;
    ol_diagnosis *diagnosis = inquiry->diagnosis;
    note_mentions(inquiry);
    ol_read_complaints(inquiry);
    if (!outcome->succeeded || ol_first_complaint(inquiry, COMPLAINT_UNDEFINED))
        ol_list_missing(inquiry);
    if (outcome->succeeded || !ol_check_files(inquiry)) {
        ol_check_tls(inquiry);
        ol_check_duplicates(inquiry);
        ol_check_exports(inquiry);
        explain_missing(inquiry);
        ol_check_pic(inquiry);
        ol_check_reach(inquiry);
    }
    if (inquiry->failed && !diagnosis->findings.count)
        ol_report(inquiry, (ol_finding){.form = OL_UNEXPLAINED, .detail = outcome->messages}, NULL);
    if (outcome->succeeded || !diagnosis->findings.count)
        ol_check_silent_faults(inquiry);
    if (outcome->succeeded)
        ol_check_warnings(inquiry);
    if (outcome->command)
        ol_check_surroundings(inquiry);
    gather_faults(inquiry);
    diagnosis->line_is_whole_fix =
        diagnosis->fault_count && inquiry->mended_faults == diagnosis->fault_count;
}

static void free_index(struct sighting_index *index)
{
    ol_map_free(&index->by_key);
    free(index->firsts.items);
    free(index->lasts.items);
}

static bool investigate_within_memory(struct inquiry *inquiry)
{
    if (setjmp(inquiry->out_of_memory))
        return false;
    investigate(inquiry);
    return true;
}

bool ol_diagnose(ol_replay *replay, const ol_outcome *outcome, ol_diagnosis *diagnosis)
{
    *diagnosis = (ol_diagnosis){0};
    struct inquiry inquiry = {
        .replay = replay,
        .link = replay->link,
        .outcome = outcome,
        .diagnosis = diagnosis,
        .failed = outcome->command && !outcome->succeeded,
    };
    bool ok = investigate_within_memory(&inquiry);
    free(inquiry.complaints.items);
    free(inquiry.missing.items);
    free(inquiry.places.items);
    free(inquiry.sightings.items);
    free(inquiry.demangled.items);
    free_index(&inquiry.names);
    free_index(&inquiry.stems);
    ol_map_free(&inquiry.missing_by_name);
    ol_map_free(&inquiry.visited);
    ol_map_free(&inquiry.explained);
    ol_map_free(&inquiry.inputs_by_word);
    ol_map_free(&inquiry.word_by_text);
    ol_map_free(&inquiry.fault_by_key);
    ol_lines_close(inquiry.lines);
    ol_relocations_free(&inquiry.relocations);
    return ok;
}

void ol_diagnosis_free(ol_diagnosis *diagnosis)
{
    free(diagnosis->findings.items);
    free(diagnosis->edits.items);
    ol_arena_free(&diagnosis->arena);
}
