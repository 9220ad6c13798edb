/* The GOT and the PLT of a finished link. A slot is known by what it will hold, which is what its
 * dynamic relocation says or else its bytes; a PLT entry, by the slot that it jumps through.
 *
 * To check `mov g@GOTPCREL(%rip), %rax`, the field is not followed. G is the offset of the slot
 * that has GLOB_DAT against g or, where g is at 0x4010 in the output, RELATIVE or the bytes for
 * 0x4010. */
#include "layout/linked/slots.h"

#include "layout/linked/symbols/symbols.h"
#include "layout/linked/terms.h"
#include "read/elf/plt.h"

enum holding { CONTENT, ADDRESS, JUMP, RESOLVED, TPOFF, NEGATED_TPOFF, MODULE, DESCRIPTOR };

struct key {
    uint8_t holding; /* enum holding */
    bool is_named;   /* `value` is then the number of a name */
    uint64_t value;
};

struct slot {
    struct key key;
    uint64_t address;
    bool is_thumb;
};

typedef OL_VECTOR(struct slot) slot_list;

struct ol_slots {
    slot_list got, plt;
};

static int compare_keys(const struct key *a, const struct key *b)
{
    return a->holding != b->holding     ? OL_COMPARE(a->holding, b->holding)
           : a->is_named != b->is_named ? OL_COMPARE(a->is_named, b->is_named)
                                        : OL_COMPARE(a->value, b->value);
}

static int compare_slots(const void *left, const void *right)
{
    const struct slot *a = left, *b = right;
    int by_key = compare_keys(&a->key, &b->key);
    return by_key ? by_key : OL_COMPARE(a->address, b->address);
}

static struct key valued(const ol_linked *linked, enum holding holding, uint64_t value)
{
    return (struct key){holding, false, value & ol_mask(8U * linked->layout.arch->word_size)};
}

/* What the loader would start from at an address: a record's addend, or the word that is there. */
static uint64_t stored_at(const ol_layout *layout, const ol_output_section *output,
                          uint64_t address)
{
    const ol_relocation *dynamic = ol_dynamic_relocation_at(layout, address);
    return dynamic && dynamic->has_addend ? (uint64_t)dynamic->addend
                                          : ol_output_word(layout, output, address);
}

static enum holding holding_of(const ol_arch *arch, const ol_relocation *dynamic)
{
    const ol_reloc_type *type = ol_arch_type(arch, dynamic->type);
    if (dynamic->type == arch->jump_slot_type)
        return JUMP;
    if (ol_arch_is_irelative(arch, dynamic->type))
        return RESOLVED;
    if (ol_arch_is_tlsdesc(arch, dynamic->type))
        return DESCRIPTOR;
    if (type && ol_formula_uses(&type->formula, OL_LETTER_MODULE))
        return MODULE;
    if (type && ol_formula_uses(&type->formula, OL_LETTER_TP))
        return type->formula.code[0] == OL_OP_SUB ? TPOFF : NEGATED_TPOFF;
    return type && ol_formula_uses(&type->formula, OL_LETTER_DTP) ? CONTENT : ADDRESS;
}

static struct key key_at(const ol_linked *linked, const ol_output_section *output, uint64_t address)
{
    const ol_layout *layout = &linked->layout;
    const ol_relocation *dynamic = ol_dynamic_relocation_at(layout, address);
    if (!dynamic)
        return valued(linked, CONTENT, stored_at(layout, output, address));
    enum holding holding = holding_of(layout->arch, dynamic);
    const ol_symbol *symbol = ol_object_symbol(layout->output, OL_SYMBOLS_DYNAMIC, dynamic->symbol);
    if (dynamic->symbol && symbol && symbol->binding != OL_BIND_LOCAL)
        return (struct key){holding, true, ol_linked_name(linked, symbol->name)};

    bool is_second = holding == MODULE || (holding == DESCRIPTOR && !dynamic->has_addend &&
                                           layout->arch->tls.below_pointer);
    uint64_t value = stored_at(layout, output, address + (is_second ? layout->arch->word_size : 0));
    if (dynamic->symbol && symbol && holding != MODULE)
        value += symbol->value -
                 (symbol->kind == OL_KIND_SECTION && holding >= TPOFF ? layout->tls.start : 0);
    return valued(linked, holding, value);
}

static void index_table(ol_linked *linked, const ol_output_section *output, uint64_t address,
                        uint64_t size)
{
    enum { MAIN_MODULE = 1 };
    ol_layout *layout = &linked->layout;
    uint8_t word = layout->arch->word_size;
    size = OL_MIN(size, ol_output_bytes(output, address).size);
    for (uint64_t at = address; at - address + word <= size; at += word) {
        struct key key = key_at(linked, output, at);
        OL_PUSH(&linked->slots->got, (struct slot){key, at, false});
        if (key.holding == CONTENT && key.value == MAIN_MODULE && !key.is_named) {
            key = valued(linked, MODULE, stored_at(layout, output, at + word));
            OL_PUSH(&linked->slots->got, (struct slot){key, at, false});
        }
    }
}

static bool is_table_name(const char *name)
{
    return ol_starts_with(name, ".got") || ol_starts_with(name, ".igot");
}

/* Returns where the first table starts. */
static ol_fact index_got(ol_linked *linked)
{
    ol_layout *layout = &linked->layout;
    for (size_t i = 0; i < layout->output_count; i++)
        if (is_table_name(layout->outputs[i].name))
            index_table(linked, &layout->outputs[i], layout->outputs[i].address,
                        layout->outputs[i].size);
    /* A script may put them inside another section. */
    bool may_be_inside = linked->map && !ol_output_named(layout, ".got");
    for (size_t i = 0; may_be_inside && i < linked->map->pieces.count; i++) {
        const ol_map_piece *piece = &linked->map->pieces.items[i];
        const ol_output_section *output =
            ol_piece_is_named(piece, ".got") ? ol_output_at(layout, piece->address) : NULL;
        if (output && !is_table_name(output->name))
            index_table(linked, output, piece->address, piece->size);
    }
    return linked->slots->got.count ? ol_known(linked->slots->got.items[0].address, OL_DERIVED)
                                    : ol_missing(OL_NOTE_NO_TERM);
}

static void index_plt(ol_linked *linked)
{
    ol_layout *layout = &linked->layout;
    OL_LOCAL ol_plt entries = {0};
    ol_plt_entries(layout->output, &entries, &(ol_error){0});
    OL_EACH (entry, &entries) {
        enum { STUB_SIZE = 4 };
        const ol_output_section *output = ol_output_at(layout, entry->slot);
        if (!output)
            continue;
        /* In a static PIE, GNU ld leaves a flag in a missing weak function's slot address. */
        entry->slot &= ~UINT64_C(1);
        bool has_stub = entry->thumb_size == STUB_SIZE;
        struct slot slot = {key_at(linked, output, entry->slot),
                            entry->address + (has_stub ? STUB_SIZE : 0),
                            entry->thumb_size && !has_stub};
        if (slot.key.is_named)
            slot.key.holding = JUMP;
        OL_PUSH(&linked->slots->plt, slot);
    }
}

static ol_fact address_of_name(const ol_linked *linked, const char *text)
{
    uint32_t name = ol_linked_name(linked, text);
    ol_fact address = name ? ol_name_at(linked, name)->target.place.address : (ol_fact){0};
    return address.is_known ? address : ol_missing(OL_NOTE_NO_TERM);
}

static ol_fact find_got(const ol_linked *linked, ol_fact first_slot)
{
    const ol_layout *layout = &linked->layout;
    const ol_output_section *got = ol_output_named(layout, ".got");
    const ol_output_section *got_plt = ol_output_named(layout, ".got.plt");
    ol_fact symbol = address_of_name(linked, "_GLOBAL_OFFSET_TABLE_");
    if (got && linked->linker->ignores_got_symbol && layout->arch->plt->from_got[0])
        return ol_known(got->address, OL_DERIVED);
    if (symbol.is_known)
        return symbol;
    for (size_t i = 0; !got_plt && linked->map && i < linked->map->pieces.count; i++)
        if (ol_piece_is_named(&linked->map->pieces.items[i], "** GOT PLT"))
            return ol_known(linked->map->pieces.items[i].address, OL_DERIVED);
    got = got_plt && (layout->arch->counts_from_got_plt || !got) ? got_plt : got;
    return got ? ol_known(got->address, OL_DERIVED) : first_slot;
}

void ol_linked_index_slots(ol_linked *linked)
{
    linked->slots = OL_NEW(&linked->layout.arena, struct ol_slots, 1);
    OL_KEEP(&linked->layout.arena, &linked->slots->got, &linked->slots->plt);
    linked->got = find_got(linked, index_got(linked));
    linked->gp = address_of_name(linked, "__global_pointer$");
    index_plt(linked);
    OL_SORT(&linked->slots->got, compare_slots);
    OL_SORT(&linked->slots->plt, compare_slots);
    /* The entries of an unusual PLT, such as one with retpolines, may not have been recognised. */
    const ol_output_section *plt = ol_output_named(&linked->layout, ".plt");
    OL_EACH (name, &linked->symbols->names)
        name->target.is_doubtful |=
            plt && plt->size && !linked->slots->plt.count &&
            (name->target.origin == OL_ORIGIN_LIBRARY || ol_target_is_ifunc(&name->target));
    OL_EACH (entry, &linked->slots->plt) {
        if (entry->key.is_named && entry->key.value) {
            ol_name_at(linked, entry->key.value)->target.has_plt = true;
            ol_name_at(linked, entry->key.value)->target.plt_is_thumb = entry->is_thumb;
        }
    }
}

/* Goes through the slots of one key after another, until it is at the one that is wanted. */
struct query {
    const slot_list *list;
    size_t wanted, passed;
    const struct slot *found;
    size_t rivals; /* with the same key */
    bool has_more;
};

static void consider(struct query *query, struct key key)
{
    const struct slot *items = query->list->items;
    size_t first =
        OL_PARTITION(items, query->list->count, slot, compare_keys(&slot->key, &key) < 0);
    if (first == query->list->count || compare_keys(&items[first].key, &key) != 0)
        return;
    size_t count = OL_PARTITION(items + first, query->list->count - first, slot,
                                !compare_keys(&slot->key, &key));
    if (!query->found && query->wanted - query->passed < count) {
        query->found = &items[first + query->wanted - query->passed];
        query->rivals = count - 1;
    }
    query->passed += count;
    query->has_more = query->passed > query->wanted + 1;
}

static uint64_t with_thumb_bit(const ol_target *target, uint64_t address)
{
    return address | ol_target_is_thumb(target);
}

static struct query find_plt(const ol_linked *linked, const ol_target *target, size_t choice)
{
    struct query query = {&linked->slots->plt, .wanted = choice};
    if (target->key)
        consider(&query, (struct key){JUMP, true, target->key});
    if (ol_target_is_ifunc(target) && target->place.address.is_known)
        consider(&query,
                 valued(linked, RESOLVED, with_thumb_bit(target, target->place.address.value)));
    if (target->origin == OL_ORIGIN_WEAK_ZERO) {
        consider(&query, valued(linked, JUMP, 0));
        consider(&query, valued(linked, CONTENT, 0));
    }
    return query;
}

void ol_linked_look_for_plt(const ol_linked *linked, ol_target *target)
{
    const struct slot *entry = find_plt(linked, target, 0).found;
    target->has_plt = entry;
    target->plt_is_thumb = entry && entry->is_thumb;
}

static void consider_address(const ol_linked *linked, struct query *query, uint64_t address)
{
    consider(query, valued(linked, ADDRESS, address));
    consider(query, valued(linked, CONTENT, address));
}

static void consider_value(const ol_linked *linked, struct query *query, const ol_target *target,
                           enum ol_letter letter, uint64_t address)
{
    const ol_layout *layout = &linked->layout;
    uint64_t in_block = address - layout->tls.start;
    uint64_t from_tp = address - ol_tls_pointer(layout->arch, layout->tls, OL_LETTER_TP);
    if (letter == OL_LETTER_G_TPOFF) {
        consider(query, valued(linked, TPOFF, in_block));
        consider(query, valued(linked, CONTENT, from_tp));
    } else if (letter == OL_LETTER_G_NEGATED_TPOFF) {
        consider(query, valued(linked, NEGATED_TPOFF, -in_block));
        consider(query, valued(linked, CONTENT, -from_tp));
    } else if (letter == OL_LETTER_G_TLSGD) {
        consider(query, valued(linked, MODULE, in_block - layout->arch->tls.offset_bias));
    } else if (letter == OL_LETTER_G_TLSDESC) {
        consider(query, valued(linked, DESCRIPTOR, in_block));
    } else if (!ol_target_is_ifunc(target)) {
        consider_address(linked, query, with_thumb_bit(target, address));
    } else {
        consider(query, valued(linked, RESOLVED, with_thumb_bit(target, address)));
        const struct slot *entry;
        for (size_t i = 0; (entry = find_plt(linked, target, i).found); i++)
            consider_address(linked, query, entry->address | entry->is_thumb);
    }
}

static struct query find_got_slot(const ol_linked *linked, const ol_site *site,
                                  enum ol_letter letter, size_t choice)
{
    enum { MOST_ADDRESSES = 16 };
    static const uint8_t holdings[OL_LETTER_COUNT] = {
        [OL_LETTER_G] = ADDRESS,
        [OL_LETTER_G_TPOFF] = TPOFF,
        [OL_LETTER_G_NEGATED_TPOFF] = NEGATED_TPOFF,
        [OL_LETTER_G_TLSGD] = MODULE,
        [OL_LETTER_G_TLSDESC] = DESCRIPTOR,
    };
    const ol_target *target = &site->target;
    struct query query = {&linked->slots->got, .wanted = choice};
    if (letter == OL_LETTER_G_TLSLD) {
        consider(&query, valued(linked, MODULE, 0));
        /* On AArch64, GNU ld gives the symbol a pair of its own. */
        if (query.passed)
            return query;
        letter = OL_LETTER_G_TLSGD;
    }
    if (target->key)
        consider(&query, (struct key){holdings[letter], true, target->key});
    ol_fact address = {.has_more = true};
    for (size_t i = 0; address.has_more && i < MOST_ADDRESSES; i++) {
        address = ol_linked_address(linked, site, i);
        if (address.is_known)
            consider_value(linked, &query, target, letter, address.value);
    }
    if (letter == OL_LETTER_G && target->origin == OL_ORIGIN_LIBRARY) {
        /* The slot of a function whose PLT entry stands for it may be filled in already. */
        if (target->definition->value)
            consider_address(linked, &query, target->definition->value);
        consider(&query, (struct key){JUMP, true, target->key});
    }
    return query;
}

static bool is_resolved(const ol_linked *linked, const ol_target *ifunc)
{
    struct query query = {.list = &linked->slots->got};
    consider(&query, valued(linked, RESOLVED, with_thumb_bit(ifunc, ifunc->place.address.value)));
    return query.found || !linked->slots->got.count;
}

ol_fact ol_linked_slot(const ol_linked *linked, const ol_site *site, enum ol_letter letter,
                       size_t choice)
{
    struct query query = letter == OL_LETTER_L ? find_plt(linked, &site->target, choice)
                                               : find_got_slot(linked, site, letter, choice);
    ol_fact symbol = site->target.place.address;
    if (!query.found && !choice && symbol.is_known && ol_target_is_ifunc(&site->target) &&
        !is_resolved(linked, &site->target))
        return ol_missing(OL_NOTE_RESOLVER_UNUSED);
    if (!query.found)
        return symbol.is_known || symbol.note == OL_NOTE_IN_LIBRARY ? ol_missing(OL_NOTE_NO_SLOT)
                                                                    : ol_missing(symbol.note);
    ol_fact fact =
        ol_known(query.found->address, choice || query.rivals ? OL_AMBIGUOUS : OL_DERIVED);
    fact.has_more = query.has_more;
    return fact;
}
