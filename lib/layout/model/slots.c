/* The GOT and the PLT of a model link, in the order in which the relocations first need them. */
#include "layout/model/model.h"

#include "toolchain/symbols.h"

struct key {
    uint32_t letter;
    uint32_t input;  /* of a local symbol, plus 1 */
    uint32_t symbol; /* its index there, or a global's number */
};

static struct key key_of(const ol_site *site, enum ol_letter letter)
{
    const ol_link_input *source = site->input->state;
    uint32_t symbol = site->relocation->symbol;
    const ol_global *global = site->symbol ? source->globals[symbol] : NULL;
    if (letter == OL_LETTER_G_TLSLD)
        return (struct key){letter, 0, 0};
    return global ? (struct key){letter, 0, global->number}
                  : (struct key){letter, source->number + 1, symbol};
}

bool ol_model_slot(const ol_model *model, const ol_site *site, enum ol_letter letter,
                   uint64_t *offset)
{
    struct key key = key_of(site, letter);
    uint32_t found = ol_dict_get(&model->slots, &key, sizeof key);
    *offset = found - 1;
    return found;
}

static uint64_t size_of(const ol_arch *arch, enum ol_letter letter)
{
    bool is_pair =
        letter == OL_LETTER_G_TLSGD || letter == OL_LETTER_G_TLSLD || letter == OL_LETTER_G_TLSDESC;
    return letter == OL_LETTER_L ? arch->plt_entry_size : arch->word_size << is_pair;
}

static void add(ol_model *model, const ol_site *site, enum ol_letter letter)
{
    ol_layout *layout = &model->layout;
    uint64_t offset;
    if (ol_model_slot(model, site, letter, &offset))
        return;
    struct key *key = OL_NEW(&layout->arena, struct key, 1);
    *key = key_of(site, letter);
    uint32_t *value = ol_dict_put(&model->slots, key, sizeof *key);
    uint64_t *size = letter == OL_LETTER_L ? &model->plt_size : &model->got_size;
    *value = (uint32_t)*size + 1;
    *size += size_of(layout->arch, letter);
}

static enum ol_letter slot_letter(const ol_reloc_type *type)
{
    for (const uint8_t *code = type->formula.code; *code; code += 1 + (*code == OL_OP_CONSTANT))
        if (ol_letter_is_slot(*code))
            return *code;
    return OL_LETTER_NONE;
}

static void make_slots_for(ol_model *model, ol_site *site)
{
    const ol_reloc_type *type = ol_arch_type(model->layout.arch, site->relocation->type);
    const ol_link_input *source = site->input->state;
    uint32_t index = site->relocation->symbol;
    if (!type || index >= site->input->symbol_count)
        return;
    site->symbol = &site->input->symbols[index];
    const ol_global *global = source->globals[index];
    const ol_symbol *definition = global ? ol_global_definition(global) : site->symbol;
    enum ol_letter letter = slot_letter(type);

    if (letter == OL_LETTER_G_TLSLD ||
        (letter &&
         !(global && global->state == OL_GLOBAL_UNDEFINED && !ol_linker_provides(global->name))))
        add(model, site, letter);
    else if (definition && definition->kind != OL_KIND_TLS &&
             (definition->kind == OL_KIND_IFUNC ||
              (global && global->state == OL_GLOBAL_SHARED &&
               (definition->kind == OL_KIND_FUNCTION || type->flags & OL_TYPE_BRANCH))))
        add(model, site, OL_LETTER_L);
}

void ol_model_make_slots(ol_model *model)
{
    if (!model->layout.arch || !model->layout.arch->plt_entry_size)
        return;
    OL_LOCAL ol_relocations list = {0};
    OL_EACH (entry, &model->layout.inputs) {
        ol_site site = {.input = *entry};
        for (size_t i = 1; i < site.input->section_count; i++) {
            /* Damage is reported when the section is explained. */
            if (!(site.input->sections[i].flags & OL_SECTION_RELOCATED) ||
                !(site.input->sections[i].flags & OL_SECTION_ALLOC) ||
                ol_link_section_dropped(site.input->state, i) ||
                !ol_object_relocations(site.input->object, i, &list, &(ol_error){0}))
                continue;
            OL_EACH (relocation, &list) {
                site.relocation = relocation;
                make_slots_for(model, &site);
            }
        }
    }
}
