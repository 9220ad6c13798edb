/* A COMDAT section's own symbol says how a link chooses among copies, and the next symbol in that
 * section names it. An associative section has no name: it stays or goes with another. */
#include "read/coff/parts.h"

#include "base/error.h"
#include "base/limits.h"

/* GNU as puts the symbol's name after a $ in the section's, and may list other symbols first. */
static bool is_named_after(const ol_section *section, const ol_symbol *symbol)
{
    const char *suffix = strchr(section->name, '$');
    return suffix && ol_same(suffix + 1, symbol->name);
}

void ol_coff_note_comdat(ol_object *object, const ol_symbol *symbols, size_t index)
{
    const ol_coff *coff = ol_object_coff(object);
    const ol_symbol *symbol = &symbols[index];
    ol_coff_section *section = &coff->sections[symbol->section];
    if (!(section->characteristics & OL_SCN_LNK_COMDAT))
        return;
    if (symbol->kind == OL_KIND_SECTION && !section->selection) {
        ol_coff_aux aux = ol_coff_aux_at(coff, index + 1);
        section->selection = aux.section.selection;
        section->associate =
            section->selection == OL_COMDAT_ASSOCIATIVE ? aux.section.associate : 0;
    } else if (symbol->kind != OL_KIND_SECTION && section->selection &&
               (!section->comdat_symbol ||
                is_named_after(&object->sections[symbol->section], symbol))) {
        section->comdat_symbol = (uint32_t)index;
    }
}

/* NULL for a section that every link keeps: one that allows no duplicate, or has a local name. */
static const char *signature_of(const ol_object *object, size_t index)
{
    const ol_coff_section *section = &ol_object_coff(object)->sections[index];
    if (section->selection <= OL_COMDAT_NO_DUPLICATES ||
        section->selection == OL_COMDAT_ASSOCIATIVE)
        return NULL;
    if (!section->comdat_symbol)
        return object->sections[index].name;
    const ol_symbol *symbol = &object->symbols[OL_SYMBOLS_STATIC].items[section->comdat_symbol];
    return symbol->binding == OL_BIND_LOCAL ? NULL : symbol->name;
}

/* The section at the end of a chain of associations; 0 where the chain is broken or endless. */
static size_t leader_of(const ol_object *object, size_t index)
{
    const ol_coff_section *sections = ol_object_coff(object)->sections;
    for (unsigned steps = 0; steps <= OL_LIMIT_NESTING && index < object->section_count; steps++) {
        if (sections[index].selection != OL_COMDAT_ASSOCIATIVE)
            return index;
        index = sections[index].associate;
    }
    return 0;
}

bool ol_coff_groups(ol_object *object, ol_groups *groups, ol_error *error)
{
    /* The members of all groups share one array, in which each leader has its stretch. */
    struct stretch {
        uint32_t count;
        uint32_t *next;
    } *stretches = OL_NEW(&object->arena, struct stretch, object->section_count);
    uint32_t *members = OL_NEW(&object->arena, uint32_t, object->section_count);
    if (!ol_object_load_symbols(object, OL_SYMBOLS_STATIC, error))
        return false;
    for (size_t i = 1; i < object->section_count; i++) {
        size_t leader = leader_of(object, i);
        if (!leader)
            return OL_FAIL(error, OL_ERROR_BAD_SECTION, i);
        stretches[leader].count++;
    }
    for (size_t i = 1; i < object->section_count; i++) {
        ol_group group = {signature_of(object, i), members, stretches[i].count};
        if (group.signature)
            OL_PUSH(groups, group);
        stretches[i].next = members;
        members += stretches[i].count;
    }
    for (size_t i = 1; i < object->section_count; i++)
        *stretches[leader_of(object, i)].next++ = (uint32_t)i;
    return true;
}
