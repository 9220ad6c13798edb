/* Applies the edits to the user's command, and tries the result: only linking shows that it works.
 * Each fault may offer several attempts, from the neatest to the bluntest. For `-ladd main.o`:
 *
 *     0    main.o -ladd
 *     1    -Wl,--start-group -ladd main.o -Wl,--end-group
 *     2    -ladd main.o libadd.a
 */
#include "diagnose/report.h"

enum { ATTEMPTS = 3 };

static int compare_edits(const void *left, const void *right)
{
    const ol_edit *a = *(const ol_edit *const *)left, *b = *(const ol_edit *const *)right;
    return a->word != b->word ? OL_COMPARE(a->word, b->word) : OL_COMPARE(a, b);
}

/* Each fault gives the edits of its latest attempt up to this one. */
static bool choose_edits(const ol_diagnosis *diagnosis, unsigned attempt, const ol_edit **chosen,
                         size_t *count)
{
    const ol_edit *end = diagnosis->edits.items + diagnosis->edits.count;
    bool is_new = false;
    for (const ol_edit *first = diagnosis->edits.items, *next; first < end; first = next) {
        unsigned latest = 0;
        for (next = first; next < end && next->fault == first->fault; next++)
            latest = next->attempt <= attempt ? OL_MAX(latest, next->attempt) : latest;
        for (; first < next; first++) {
            if (first->attempt == latest)
                chosen[(*count)++] = first;
            is_new |= first->attempt == attempt;
        }
    }
    return is_new;
}

static void apply_edits(const ol_arguments *command, const ol_edit **edits, size_t count,
                        ol_arguments *mended)
{
    qsort(edits, count, sizeof(const ol_edit *), compare_edits);
    for (size_t word = 0, next = 0; word <= command->words.count; word++) {
        bool stays = word < command->words.count;
        OL_LOCAL ol_dict added = {0}; /* two faults may ask for the same word */
        for (; next < count && edits[next]->word == word; next++) {
            const char *text = edits[next]->text;
            stays &= text != NULL;
            if (text && ol_dict_add(&added, text))
                ol_arguments_add(mended, text);
        }
        if (stays)
            ol_arguments_add(mended, command->words.items[word]);
    }
}

static bool try_attempt(ol_diagnosis *diagnosis, unsigned attempt)
{
    ol_link *link = diagnosis->link;
    const ol_edit **edits = OL_NEW(&diagnosis->arena, const ol_edit *, diagnosis->edits.count);
    size_t count = 0;
    if (!choose_edits(diagnosis, attempt, edits, &count))
        return false;
    ol_arguments_free(&diagnosis->mended);
    OL_EACH (word, &link->command.wrappers.words)
        ol_arguments_add(&diagnosis->mended, *word);
    apply_edits(&link->run.command, edits, count, &diagnosis->mended);
    return ol_link_try(link, diagnosis->mended.words.items + link->command.wrappers.words.count);
}

const char *const *ol_diagnosis_mend(ol_diagnosis *diagnosis)
{
    if (!diagnosis->link)
        return NULL;
    OL_LINK_ENTER(diagnosis->link, NULL);
    if (!diagnosis->fault_count || diagnosis->edited_faults < diagnosis->fault_count)
        return NULL;
    for (unsigned attempt = 0; attempt < ATTEMPTS; attempt++)
        if (try_attempt(diagnosis, attempt))
            return (const char *const *)diagnosis->mended.words.items;
    return NULL;
}
