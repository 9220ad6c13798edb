#include "layout/word.h"

#include "toolchain/symbols.h"

/* Linkers list some of their own symbols as absolute, and differ over those of a script. */
static enum ol_motion motion_of_unplaced(const ol_symbol *definition)
{
    enum ol_mark mark = definition ? ol_linker_symbol_named(definition->name).mark : OL_MARK_NONE;
    return mark == OL_MARK_IMAGE_START || (mark && definition->value) ? OL_MOVES : OL_EITHER;
}

enum ol_motion ol_target_motion(const ol_layout *layout, const ol_target *target)
{
    /* glibc tests whether an absolute symbol is there, and so GNU ld's moving it does no harm. */
    if (!layout->is_position_independent || target->is_only_tested)
        return OL_EITHER;
    if (target->origin == OL_ORIGIN_NO_SYMBOL || target->origin == OL_ORIGIN_ABSOLUTE ||
        target->origin == OL_ORIGIN_WEAK_ZERO)
        return OL_FIXED;
    if (target->origin != OL_ORIGIN_LINKER && target->origin != OL_ORIGIN_OUTPUT)
        return OL_MOVES;
    return target->place.output ? OL_MOVES : motion_of_unplaced(target->definition);
}

enum ol_holding ol_holding_of(const ol_arch *arch, const ol_reloc_type *type)
{
    static const struct {
        uint8_t letter, holding;
    } by_letter[] = {
        {OL_LETTER_B, OL_HOLDS_RELATIVE}, {OL_LETTER_MODULE, OL_HOLDS_MODULE},
        {OL_LETTER_DTP, OL_HOLDS_DTPOFF}, {OL_LETTER_TP, OL_HOLDS_TPOFF},
        {OL_LETTER_Z, OL_HOLDS_SIZE},     {OL_LETTER_GOT, OL_HOLDS_OTHER},
        {OL_LETTER_P, OL_HOLDS_DISTANCE}, {OL_LETTER_S, OL_HOLDS_ADDRESS},
    };
    if (!type || !type->field)
        return OL_HOLDS_OTHER;
    if (type->number == arch->relative_type)
        return OL_HOLDS_RELATIVE;
    if (type->number == arch->jump_slot_type)
        return OL_HOLDS_JUMP;
    if (type->number == arch->copy_type)
        return OL_HOLDS_COPY;
    if (ol_arch_is_irelative(arch, type->number) || type->flags & OL_TYPE_CALLS)
        return OL_HOLDS_RESOLVED;
    if (ol_arch_is_tlsdesc(arch, type->number))
        return OL_HOLDS_DESCRIPTOR;
    for (size_t i = 0; i < OL_COUNT(by_letter); i++)
        if (ol_formula_uses(&type->formula, by_letter[i].letter))
            return by_letter[i].holding == OL_HOLDS_TPOFF && type->formula.code[0] != OL_OP_SUB
                       ? OL_HOLDS_NEGATED_TPOFF
                       : by_letter[i].holding;
    return OL_HOLDS_OTHER;
}

const ol_reloc_type *ol_word_type(const ol_arch *arch, const ol_word *word)
{
    if (word->type || word->holding == OL_HOLDS_NUMBER || word->holding >= OL_HOLDS_OTHER)
        return word->type ? ol_arch_type(arch, word->type) : NULL;
    const ol_reloc_type *best = NULL;
    for (uint32_t i = 0; i < arch->type_count && !(best && best->flags & OL_TYPE_DYNAMIC); i++) {
        const ol_reloc_type *type = arch->types[i];
        if (ol_holding_of(arch, type) == word->holding &&
            (!type->field->size || type->field->size == arch->word_size) &&
            (!best || type->flags & OL_TYPE_DYNAMIC))
            best = type;
    }
    return best;
}

static uint64_t as_word(const ol_layout *layout, uint64_t value)
{
    return value & ol_mask(8U * layout->arch->word_size);
}

static uint64_t addend_of(const ol_layout *layout, const ol_output_section *output,
                          const ol_relocation *record, const ol_word *word)
{
    const ol_arch *arch = layout->arch;
    const ol_reloc_type *type = ol_arch_type(arch, record->type);
    if (word->holding == OL_HOLDS_MODULE || word->holding == OL_HOLDS_OTHER ||
        (word->holding == OL_HOLDS_JUMP && arch->plt->addend_marks_entry))
        return 0;
    if (record->has_addend)
        return (uint64_t)record->addend;
    /* What a jump slot holds is for lazy binding. */
    if (word->holding == OL_HOLDS_JUMP)
        return 0;
    /* ARM keeps a descriptor's argument in its first word, and a symbol's index there too. */
    if (word->holding == OL_HOLDS_DESCRIPTOR && arch->pc_origin == OL_PC_TWO_INSTRUCTIONS_ON)
        return word->name ? 0 : ol_output_word(layout, output, record->offset);
    if (word->holding == OL_HOLDS_DESCRIPTOR)
        return ol_output_word(layout, output, record->offset + arch->word_size);
    ol_patch field;
    return (word->holding == OL_HOLDS_RESOLVED || ol_formula_uses(&type->formula, OL_LETTER_A)) &&
                   ol_patch_read(&field, type->field, &layout->output->header,
                                 ol_output_bytes(output, record->offset))
               ? (uint64_t)ol_patch_stored(&field)
               : 0;
}

/* A record that has its own addend may be applied twice to no harm. */
static bool clashes(const ol_layout *layout, const ol_relocation *record)
{
    const ol_relocation *end = layout->dynamic.items + layout->dynamic.count;
    for (const ol_relocation *next = record + 1; next < end && next->offset == record->offset;
         next++)
        if (next->type && (!next->has_addend || next->type != record->type ||
                           next->symbol != record->symbol || next->addend != record->addend))
            return true;
    return false;
}

ol_word ol_word_at(const ol_layout *layout, const ol_output_section *output, uint64_t address)
{
    const ol_relocation *record = ol_dynamic_relocation_at(layout, address);
    if (!record)
        return (ol_word){OL_HOLDS_NUMBER, .addend = ol_output_word(layout, output, address)};
    ol_word word = {ol_holding_of(layout->arch, ol_arch_type(layout->arch, record->type)),
                    .type = record->type};
    const ol_symbol *symbol =
        record->symbol && word.holding != OL_HOLDS_RELATIVE && word.holding != OL_HOLDS_RESOLVED
            ? ol_object_symbol(layout->output, OL_SYMBOLS_DYNAMIC, record->symbol)
            : NULL;
    bool is_defined = symbol && symbol->place != OL_SYMBOL_UNDEFINED;
    uint64_t home = is_defined ? ol_output_symbol_address(layout, symbol) : 0;
    if (symbol && symbol->binding != OL_BIND_LOCAL)
        word = (ol_word){word.holding, word.type, symbol->name, symbol->version, .home = home};
    word.addend = addend_of(layout, output, record, &word);

    /* A local symbol, such as a section's, is only another way to give a number. */
    if (is_defined && !word.name && word.holding != OL_HOLDS_MODULE) {
        uint64_t value = word.holding >= OL_HOLDS_TPOFF
                             ? home - layout->tls.start
                             : home | (symbol->flags & OL_SYMBOL_THUMB ? 1 : 0);
        word.addend += word.holding == OL_HOLDS_NEGATED_TPOFF ? -value : value;
        if (word.holding == OL_HOLDS_ADDRESS)
            word.holding = symbol->kind == OL_KIND_IFUNC ? OL_HOLDS_RESOLVED : OL_HOLDS_RELATIVE;
    }
    word.addend = as_word(layout, word.addend);
    if (clashes(layout, record))
        word.holding = OL_HOLDS_CLASH;
    else if (ol_relocation_at(&layout->misplaced, address))
        word.holding = OL_HOLDS_MISPLACED;
    return word;
}

static void add(ol_words *words, const ol_layout *layout, enum ol_holding holding, uint64_t addend)
{
    words->items[words->count++] = (ol_word){holding, .addend = as_word(layout, addend)};
}

void ol_words_add_address(ol_words *words, const ol_layout *layout, uint64_t address,
                          enum ol_motion motion)
{
    if (motion == OL_MOVES)
        add(words, layout, OL_HOLDS_RELATIVE, address);
    else
        add(words, layout, OL_HOLDS_NUMBER, address);
    if (motion == OL_EITHER)
        add(words, layout, OL_HOLDS_RELATIVE, address);
}

/* Only a program knows its module's number, and where its block lies. */
static void add_own_tls(ol_words *words, const ol_layout *layout, enum ol_holding holding,
                        uint64_t address)
{
    enum { MAIN_MODULE = 1 };
    uint64_t in_block = address - layout->tls.start;
    uint64_t from_tp = address - ol_tls_pointer(layout->arch, layout->tls, OL_LETTER_TP);
    const struct {
        bool is_known;
        uint64_t number, addend;
    } ways[] = {
        [OL_HOLDS_TPOFF] = {layout->is_program, from_tp, in_block},
        [OL_HOLDS_NEGATED_TPOFF] = {layout->is_program, -from_tp, -in_block},
        [OL_HOLDS_DTPOFF] = {true, in_block - layout->arch->tls.offset_bias, in_block},
        [OL_HOLDS_MODULE] = {layout->is_program, MAIN_MODULE, 0},
        [OL_HOLDS_DESCRIPTOR] = {false, 0, in_block},
    };
    if (ways[holding].is_known)
        add(words, layout, OL_HOLDS_NUMBER, ways[holding].number);
    add(words, layout, holding, ways[holding].addend);
}

static void add_own(ol_words *words, const ol_layout *layout, const ol_target *target,
                    enum ol_holding holding, uint64_t address)
{
    uint64_t code = address | ol_target_is_thumb(target);
    if (holding >= OL_HOLDS_TPOFF)
        add_own_tls(words, layout, holding, address);
    else if (holding == OL_HOLDS_DISTANCE)
        add(words, layout, holding, code);
    else if (holding == OL_HOLDS_RESOLVED || ol_target_is_ifunc(target))
        add(words, layout, OL_HOLDS_RESOLVED, code);
    else if (holding == OL_HOLDS_ADDRESS)
        ol_words_add_address(words, layout, code, ol_target_motion(layout, target));
}

ol_words ol_words_for(const ol_layout *layout, const ol_site *site, enum ol_holding holding,
                      ol_fact address, int64_t addend)
{
    const ol_target *target = &site->target;
    bool is_own = address.is_known && target->origin != OL_ORIGIN_LIBRARY;
    ol_words words;
    words.count = 0;
    if (is_own && holding < OL_HOLDS_OTHER &&
        !(target->is_preemptible && holding == OL_HOLDS_ADDRESS))
        add_own(&words, layout, target, holding, address.value + (uint64_t)addend);
    if (!target->name || (!is_own && target->origin != OL_ORIGIN_LIBRARY))
        return words;
    const char *at = strrchr(site->symbol->name, '@');
    words.items[words.count++] = (ol_word){holding,
                                           0,
                                           target->name,
                                           at ? at + 1 : NULL,
                                           is_own ? address.value : 0,
                                           as_word(layout, (uint64_t)addend)};
    return words;
}

bool ol_word_serves(const ol_word *found, const ol_word *wanted)
{
    if (found->holding != wanted->holding || found->addend != wanted->addend ||
        found->home != wanted->home || !found->name != !wanted->name)
        return false;
    return !found->name ||
           (ol_same(found->name, wanted->name) &&
            (!found->version || !wanted->version || ol_same(found->version, wanted->version)));
}
