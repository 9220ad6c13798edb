/* The GOT and the PLT of a finished link. A slot is known by the word that it holds, and a PLT
 * entry by the slot that it jumps through.
 *
 * To check `mov g@GOTPCREL(%rip), %rax`, the field is not followed. The right words for g are
 * worked out first, and G is the offset of a slot that has one of them. Where none has, the link
 * is wrong wherever the field leads. */
#include "layout/linked/slots.h"

#include "layout/linked/lazy.h"
#include "layout/linked/symbols/symbols.h"
#include "layout/linked/terms.h"

struct slot {
    ol_word word;
    uint32_t name;               /* the number of the word's, or 0 */
    bool is_thumb, binds_astray; /* of a PLT entry */
    uint64_t address;
};

typedef OL_VECTOR(struct slot) slot_list;

struct ol_slots {
    slot_list got, plt;
};

static int compare_words(const struct slot *a, const struct slot *b)
{
    return a->word.holding != b->word.holding ? OL_COMPARE(a->word.holding, b->word.holding)
           : a->name != b->name               ? OL_COMPARE(a->name, b->name)
           : a->word.home != b->word.home     ? OL_COMPARE(a->word.home, b->word.home)
                                              : OL_COMPARE(a->word.addend, b->word.addend);
}

static int compare_slots(const void *left, const void *right)
{
    const struct slot *a = left, *b = right;
    int by_word = compare_words(a, b);
    return by_word ? by_word : OL_COMPARE(a->address, b->address);
}

static ol_word word_at(const ol_layout *layout, uint64_t address)
{
    const ol_output_section *output = ol_output_at(layout, address);
    return output ? ol_word_at(layout, output, address) : (ol_word){.holding = OL_HOLDS_OTHER};
}

static struct slot slot_at(const ol_linked *linked, uint64_t address)
{
    ol_word word = word_at(&linked->layout, address);
    return (struct slot){word, word.name ? ol_linked_name(linked, word.name) : 0,
                         .address = address};
}

static void index_table(ol_linked *linked, const ol_output_section *output, uint64_t address,
                        uint64_t size)
{
    uint8_t word = linked->layout.arch->word_size;
    size = OL_MIN(size, ol_output_bytes(output, address).size);
    for (uint64_t at = 0; at + word <= size; at += word)
        OL_PUSH(&linked->slots->got, slot_at(linked, address + at));
}

static bool is_table_name(const char *name, size_t length)
{
    ol_bytes text = {(const uint8_t *)name, length};
    return ol_bytes_start_with(text, ".got") || ol_bytes_start_with(text, ".igot") ||
           ol_bytes_start_with(text, "** GOT");
}

/* Returns the place of the first table; of .got, if there is one. */
static ol_place index_got(ol_linked *linked)
{
    ol_layout *layout = &linked->layout;
    ol_place first = {ol_missing(OL_NOTE_NO_TERM), NULL};
    for (size_t i = 0; i < layout->output_count; i++) {
        const ol_output_section *output = &layout->outputs[i];
        if (!is_table_name(output->name, strlen(output->name)))
            continue;
        index_table(linked, output, output->address, output->size);
        if (!first.output || ol_same(output->name, ".got"))
            first = (ol_place){ol_known(output->address, OL_DERIVED), output};
    }
    /* A script may put them inside another section. */
    for (size_t i = 0; linked->map && i < linked->map->pieces.count; i++) {
        const ol_map_piece *piece = &linked->map->pieces.items[i];
        const ol_output_section *output =
            piece->size && is_table_name(piece->name, piece->name_length)
                ? ol_output_at(layout, piece->address)
                : NULL;
        if (!output || is_table_name(output->name, strlen(output->name)))
            continue;
        index_table(linked, output, piece->address, piece->size);
        if (!first.output || ol_piece_is_named(piece, ".got"))
            first = (ol_place){ol_known(piece->address, OL_DERIVED), output};
    }
    return first;
}

static void index_plt(ol_linked *linked, const ol_lazy_table *lazy)
{
    enum { STUB_SIZE = 4 };
    ol_layout *layout = &linked->layout;
    ol_plt_entries(layout->output, &layout->plt, &(ol_error){0});
    OL_EACH (entry, &layout->plt) {
        /* In a static PIE, GNU ld leaves a flag in a missing weak function's slot address. */
        entry->slot &= ~UINT64_C(1);
        bool has_stub = entry->thumb_size == STUB_SIZE;
        struct slot slot = slot_at(linked, entry->slot);
        slot.address = entry->address + (has_stub ? STUB_SIZE : 0);
        slot.is_thumb = entry->thumb_size && !has_stub;
        slot.binds_astray = ol_binds_astray(layout, lazy, entry);
        if (slot.word.holding == OL_HOLDS_ADDRESS)
            slot.word.holding = OL_HOLDS_JUMP;
        OL_PUSH(&linked->slots->plt, slot);
    }
}

static ol_fact find_got(const ol_linked *linked, ol_place first)
{
    const ol_layout *layout = &linked->layout;
    const ol_output_section *got = ol_output_named(layout, ".got");
    const ol_output_section *got_plt = ol_output_named(layout, ".got.plt");
    ol_fact symbol = ol_linked_address_of(linked, "_GLOBAL_OFFSET_TABLE_");
    if (got && linked->linker->ignores_got_symbol && layout->arch->plt->from_got[0])
        return ol_known(got->address, OL_DERIVED);
    if (first.output && linked->linker->counts_from_got_section && layout->arch->got_origin_is_open)
        return ol_known(first.output->address, OL_DERIVED);
    if (symbol.is_known)
        return symbol;
    for (size_t i = 0; !got_plt && linked->map && i < linked->map->pieces.count; i++)
        if (ol_piece_is_named(&linked->map->pieces.items[i], "** GOT PLT"))
            return ol_known(linked->map->pieces.items[i].address, OL_DERIVED);
    return got_plt && layout->arch->counts_from_got_plt ? ol_known(got_plt->address, OL_DERIVED)
                                                        : first.address;
}

void ol_linked_index_slots(ol_linked *linked)
{
    linked->slots = OL_NEW(&linked->layout.arena, struct ol_slots, 1);
    OL_KEEP(&linked->layout.arena, &linked->slots->got, &linked->slots->plt);
    OL_LOCAL ol_lazy_table lazy = {0};
    ol_lazy_table_of(&linked->layout, &lazy);
    ol_find_misplaced(&linked->layout, &lazy);
    linked->got = find_got(linked, index_got(linked));
    linked->gp = ol_linked_address_of(linked, "__global_pointer$");
    index_plt(linked, &lazy);
    OL_SORT(&linked->slots->got, compare_slots);
    OL_SORT(&linked->slots->plt, compare_slots);
    OL_EACH (entry, &linked->slots->plt) {
        if (entry->name && entry->word.holding == OL_HOLDS_JUMP) {
            ol_name_at(linked, entry->name)->target.has_plt = true;
            ol_name_at(linked, entry->name)->target.plt_is_thumb = entry->is_thumb;
        }
    }
    /* The entries of an unusual PLT may not have been recognised. */
    const ol_output_section *plt = ol_output_named(&linked->layout, ".plt");
    bool is_unread = plt && plt->size && !linked->slots->plt.count;
    OL_EACH (name, &linked->symbols->names) {
        ol_target *target = &name->target;
        target->has_plt = ol_name_at(linked, target->key)->target.has_plt;
        target->plt_is_thumb = ol_name_at(linked, target->key)->target.plt_is_thumb;
        target->is_doubtful |=
            is_unread && (target->origin == OL_ORIGIN_LIBRARY || ol_target_is_ifunc(target));
    }
}

/* Goes through the slots of one word after another, until it is at the one that is wanted. */
struct query {
    const ol_linked *linked;
    const ol_site *site;
    enum ol_letter letter;
    size_t wanted, passed;
    const struct slot *found;
    size_t rivals; /* with the same word */
};

static bool is_among(const ol_word *found, const ol_words *words)
{
    OL_EACH (word, words)
        if (ol_word_serves(found, word))
            return true;
    return false;
}

static bool takes_pair(enum ol_letter letter)
{
    return ol_slot_holding(letter) == OL_HOLDS_DTPOFF;
}

static ol_words module_words(const struct query *query)
{
    return ol_words_for(&query->linked->layout, query->site, OL_HOLDS_MODULE,
                        query->site->target.place.address, 0);
}

static bool serves(const struct query *query, const struct slot *slot, const ol_word *word)
{
    if (!takes_pair(query->letter))
        return ol_word_serves(&slot->word, word);
    const ol_layout *layout = &query->linked->layout;
    ol_word module = word_at(layout, slot->address - ol_arch_slot_size(layout->arch));
    ol_words modules = module_words(query);
    return ol_word_serves(&slot->word, word) && is_among(&module, &modules);
}

static void consider(struct query *query, const ol_word *word)
{
    const struct ol_slots *slots = query->linked->slots;
    const slot_list *list = query->letter == OL_LETTER_L ? &slots->plt : &slots->got;
    const struct slot key = {*word, .name = word->name ? query->site->target.key : 0};
    size_t first = OL_PARTITION(list->items, list->count, slot, compare_words(slot, &key) < 0);
    if (first == list->count || compare_words(&list->items[first], &key) != 0)
        return;
    const struct slot *same = list->items + first, *found = NULL;
    size_t count = OL_PARTITION(same, list->count - first, slot, !compare_words(slot, &key));
    size_t wanted = query->wanted - query->passed;
    if (takes_pair(query->letter) || word->version) {
        const struct slot *end = same + count;
        for (count = 0; same < end; same++)
            if (serves(query, same, word) && count++ == wanted)
                found = same;
    } else if (wanted < count) {
        found = &same[wanted];
    }
    if (found) {
        query->found = found;
        query->rivals = count - 1;
    }
    query->passed += count;
}

static const struct slot *find_plt(const ol_linked *linked, const ol_site *site, size_t choice);

/* The right words for a query's slot, one group for each `turn`. False after the last. */
static bool words_of(const struct query *query, size_t turn, ol_words *words)
{
    enum { MOST_ADDRESSES = 16 };
    const ol_layout *layout = &query->linked->layout;
    const ol_site *site = query->site;
    const ol_target *target = &site->target;
    enum ol_motion image = layout->is_position_independent ? OL_MOVES : OL_EITHER;
    words->count = 0;
    /* On AArch64, GNU ld gives the symbol a pair of its own instead. */
    if (query->letter == OL_LETTER_G_TLSLD && !turn--) {
        ol_words_add_address(words, layout, 0, OL_FIXED);
        return true;
    }
    if (query->letter == OL_LETTER_G && turn && ol_target_is_ifunc(target)) {
        const struct slot *entry = find_plt(query->linked, site, turn - 1);
        if (entry)
            ol_words_add_address(words, layout, entry->address | entry->is_thumb, image);
        return entry;
    }
    ol_fact address = ol_linked_address(query->linked, site, turn);
    *words = ol_words_for(layout, site, ol_slot_holding(query->letter), address, 0);
    if (query->letter == OL_LETTER_L && target->may_be_zero) {
        ol_words_add_address(words, layout, 0, OL_FIXED);
        words->items[words->count++] = (ol_word){.holding = OL_HOLDS_JUMP};
    } else if (query->letter == OL_LETTER_G && target->origin == OL_ORIGIN_LIBRARY) {
        /* A PLT entry may share its slot, or stand for the function and be in one already. */
        words->items[words->count] = words->items[0];
        words->items[words->count++].holding = OL_HOLDS_JUMP;
        if (target->definition->value)
            ol_words_add_address(words, layout, target->definition->value | target->plt_is_thumb,
                                 image);
        else if (target->may_be_zero)
            ol_words_add_address(words, layout, 0, OL_FIXED);
    }
    return (address.has_more && turn < MOST_ADDRESSES) ||
           (query->letter == OL_LETTER_G && ol_target_is_ifunc(target));
}

static struct query find(const ol_linked *linked, const ol_site *site, enum ol_letter letter,
                         size_t choice)
{
    struct query query = {linked, site, letter, .wanted = choice};
    ol_words words;
    for (size_t turn = 0, has_more = true; has_more; turn++) {
        has_more = words_of(&query, turn, &words);
        OL_EACH (word, &words)
            consider(&query, word);
    }
    return query;
}

static const struct slot *find_plt(const ol_linked *linked, const ol_site *site, size_t choice)
{
    return find(linked, site, OL_LETTER_L, choice).found;
}

void ol_linked_look_for_plt(const ol_linked *linked, ol_site *site)
{
    const struct slot *entry = find_plt(linked, site, 0);
    site->target.has_plt = entry;
    site->target.plt_is_thumb = entry && entry->is_thumb;
}

ol_fact ol_linked_slot(const ol_linked *linked, const ol_site *site, enum ol_letter letter,
                       size_t choice)
{
    struct query query = find(linked, site, letter, choice);
    ol_fact symbol = site->target.place.address;
    if (!query.found && !symbol.is_known && symbol.note != OL_NOTE_IN_LIBRARY)
        return ol_missing(symbol.note);
    if (!query.found)
        return ol_missing(!linked->slots->got.count ? OL_NOTE_NO_TABLE
                          : letter == OL_LETTER_L   ? OL_NOTE_NO_ENTRY
                                                    : OL_NOTE_NO_SLOT);
    ol_fact fact = ol_known(query.found->address -
                                (takes_pair(letter) ? ol_arch_slot_size(linked->layout.arch) : 0),
                            query.rivals ? OL_AMBIGUOUS : OL_DERIVED);
    fact.has_more = query.passed > choice + 1;
    fact.note = query.found->binds_astray ? OL_NOTE_BINDS_ASTRAY : OL_NOTE_NONE;
    return fact;
}

/* Of the right words, a fault shows the one most like what is there. */
static bool weigh(ol_word_fault *fault, const ol_words *words, bool is_first)
{
    for (size_t i = 0; i < words->count; i++)
        if ((is_first && !i) || (fault->found.name && words->items[i].name && !fault->wanted.name))
            fault->wanted = words->items[i];
    return is_among(&fault->found, words);
}

bool ol_linked_faults_slot(const ol_layout *layout, const ol_site *site, enum ol_letter letter,
                           uint64_t address, ol_word_fault *fault)
{
    struct query query = {ol_linked_of(layout), site, .letter = letter};
    ol_words words;
    *fault = (ol_word_fault){address, {.holding = OL_HOLDS_OTHER}, word_at(layout, address)};
    if (takes_pair(letter)) {
        words = module_words(&query);
        if (address && !weigh(fault, &words, true))
            return words.count;
        fault->address += ol_arch_slot_size(layout->arch);
        fault->found = word_at(layout, fault->address);
    }
    for (size_t turn = 0, has_more = true; has_more; turn++) {
        has_more = words_of(&query, turn, &words);
        if (weigh(fault, &words, !turn))
            return false;
    }
    return fault->wanted.holding != OL_HOLDS_OTHER;
}
