/* A relocation that the linker handed on to the loader. Linkers differ in what they leave in the
 * field, so what is checked is the loader's record. */
#include "explain/row.h"

static bool same_name(const char *a, const char *b)
{
    size_t length = strcspn(a, "@");
    return strncmp(a, b, length) == 0 && (!b[length] || b[length] == '@');
}

static uint64_t addend_of(const ol_row *row)
{
    ol_patch found;
    if (row->dynamic->has_addend)
        return (uint64_t)row->dynamic->addend;
    if (!ol_patch_read(&found, row->before.field, &row->layout->output->header, ol_row_output(row)))
        return 0;
    return (uint64_t)ol_patch_stored(&found);
}

static bool same_address(const ol_row *row, uint64_t a, uint64_t b)
{
    return !((a ^ b) & ol_mask(8U * row->layout->arch->word_size));
}

/* Evaluates the row, and says whether some choice gives `value`. */
static bool can_be(ol_row *row, uint64_t value)
{
    ol_attempt attempt = ol_first_attempt(row);
    do {
        ol_evaluate(row, &attempt);
        if (!attempt.choice++ && row->working.value.is_known)
            ol_hint_from(row, value);
        if (row->working.value.is_known && same_address(row, row->working.value.value, value))
            return true;
    } while (row->working.value.has_more);
    attempt.choice = 0;
    ol_evaluate(row, &attempt);
    return false;
}

static enum ol_note check_relative(ol_row *row)
{
    bool agrees = can_be(row, addend_of(row));
    row->certainty = row->working.value.certainty;
    if (!row->working.value.is_known && row->working.value.note != OL_NOTE_IN_LIBRARY)
        return row->working.value.note;
    return agrees ? OL_NOTE_LOADER_ADDS_BASE : OL_NOTE_DYNAMIC_MISMATCH;
}

static enum ol_note check_resolver(const ol_row *row)
{
    const ol_target *target = &row->site.target;
    if (!target->place.address.is_known)
        return target->place.address.note;
    uint64_t thumb = ol_target_is_thumb(target);
    return same_address(row, addend_of(row), target->place.address.value | thumb)
               ? OL_NOTE_LOADER_CALLS_RESOLVER
               : OL_NOTE_DYNAMIC_MISMATCH;
}

static enum ol_note check_symbolic(const ol_row *row, const ol_symbol *symbol)
{
    const ol_site *site = &row->site;
    const ol_target *target = &site->target;
    uint64_t addend = addend_of(row);
    bool is_named = (site->symbol && same_name(site->symbol->name, symbol->name)) ||
                    (target->definition && same_name(target->definition->name, symbol->name));
    if (is_named && same_address(row, addend, (uint64_t)site->addend))
        return OL_NOTE_LOADER_BINDS;
    /* The record may name an alias, or the section. */
    if (symbol->place != OL_SYMBOL_UNDEFINED && target->place.address.is_known &&
        same_address(row, symbol->value + addend,
                     target->place.address.value + (uint64_t)site->addend))
        return OL_NOTE_LOADER_BINDS;
    return OL_NOTE_DYNAMIC_MISMATCH;
}

void ol_check_dynamic(ol_row *row)
{
    const ol_arch *arch = row->layout->arch;
    const ol_relocation *dynamic = row->dynamic;
    const ol_reloc_type *type = ol_arch_type(arch, dynamic->type);
    const ol_symbol *symbol =
        ol_object_symbol(row->layout->output, OL_SYMBOLS_DYNAMIC, dynamic->symbol);
    row->detail = addend_of(row);
    if (type && ol_formula_uses(&type->formula, OL_LETTER_B))
        row->note = check_relative(row);
    else if (ol_arch_is_irelative(arch, dynamic->type))
        row->note = check_resolver(row);
    else if (dynamic->symbol && symbol)
        row->note = check_symbolic(row, symbol);
    else
        row->note = OL_NOTE_FOR_LOADER;
    if (row->note == OL_NOTE_DYNAMIC_MISMATCH && ol_site_is_doubtful(&row->site))
        row->note = OL_NOTE_DOUBTFUL;
}
