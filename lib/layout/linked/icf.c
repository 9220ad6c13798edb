/* Identical code folding (ICF): a linker keeps one of several sections that are the same.
 *
 *     int f(void) { return 1; }    both become one .text of 6 bytes,
 *     int g(void) { return 1; }    so a call to g goes to f
 *
 * A map shows the folded section as it shows a discarded one. But where live code refers to it,
 * there must be a copy in the output, which is looked for by its bytes. A linker folds only what is
 * equal in its relocations too; those are not compared here, so such a target is doubtful. */
#include "layout/linked/icf.h"

#include "layout/linked/treatment.h"

struct kept {
    uint64_t hash; /* of the bytes before relocation */
    const ol_input *input;
    size_t section;
};

struct ol_icf {
    OL_VECTOR(struct kept) all;
    atomic_bool is_ready;
};

void ol_linked_start_icf(ol_linked *linked)
{
    linked->icf = OL_NEW(&linked->layout.arena, struct ol_icf, 1);
    OL_KEEP(&linked->layout.arena, &linked->icf->all);
}

/* ELF forbids compressing what is loaded, and unpacking it here would race with its own thread. */
static bool may_fold(const ol_section *section)
{
    const uint32_t wanted = OL_SECTION_ALLOC | OL_SECTION_STORED;
    return (section->flags & (wanted | OL_SECTION_COMPRESSED)) == wanted && section->size;
}

static uint64_t hash_of(const ol_input *input, size_t section)
{
    ol_bytes contents;
    ol_object_contents(input->object, section, &contents, &(ol_error){0});
    return ol_hash(contents.data, contents.size);
}

static uint64_t start_of(const struct kept *kept)
{
    return kept->input->placements[kept->section].start.value;
}

static int compare_kept(const void *left, const void *right)
{
    const struct kept *a = left, *b = right;
    return a->hash != b->hash ? OL_COMPARE(a->hash, b->hash) : OL_COMPARE(start_of(a), start_of(b));
}

static void index_sections(const ol_linked *linked, void *index)
{
    struct ol_icf *icf = index;
    icf->all.count = 0;
    OL_EACH (entry, &linked->inputs) {
        const ol_input *input = *entry;
        for (size_t i = 1; i < input->section_count; i++)
            if (may_fold(&input->sections[i]) && ol_treatment_of(input, i) == OL_TREAT_COPY &&
                input->placements[i].start.is_known)
                OL_PUSH(&icf->all, (struct kept){hash_of(input, i), input, i});
    }
    OL_SORT(&icf->all, compare_kept);
}

ol_fact ol_linked_folded_address(const ol_linked *linked, const ol_site *site, size_t choice)
{
    struct ol_icf *icf = linked->icf;
    const ol_target *target = &site->target;
    const ol_symbol *symbol = target->definition;
    if (!may_fold(ol_target_section(target)))
        return ol_missing(OL_NOTE_TARGET_UNLOCATED);
    ol_linked_once(linked, &icf->is_ready, index_sections, icf);
    uint64_t hash = hash_of(target->input, symbol->section);
    size_t first = OL_PARTITION(icf->all.items, icf->all.count, kept, kept->hash < hash);
    size_t count = OL_PARTITION(icf->all.items, icf->all.count, kept, kept->hash <= hash) - first;
    if (!count)
        return ol_missing(OL_NOTE_TARGET_UNLOCATED);
    /* Thousands may have the same bytes, so the later choices start from the hint. */
    const struct kept *alike = &icf->all.items[first];
    size_t hinted = OL_PARTITION(alike, count, kept, start_of(kept) < site->hint - symbol->value);
    const struct kept *kept = &alike[choice ? (hinted + choice - 1) % count : 0];
    ol_fact address = ol_place_of(kept->input, kept->section, symbol->value).address;
    address.has_more = count > 1 && choice < count;
    address.certainty = OL_MAX(address.certainty, count > 1 ? OL_AMBIGUOUS : OL_DERIVED);
    return address;
}
