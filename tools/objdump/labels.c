#include "objdump/labels.h"

#include "common/plt_symbols.h"
#include "object/special.h"

enum { NAMES_AHEAD = 16 }; /* fetched early, since a dynamic table has them in no order */

/* What counts against a symbol, the worst in the highest bit. */
enum {
    NOT_GLOBAL = 1 << 0,
    LOCAL = 1 << 1,
    NOT_DATA = 1 << 2,
    NOT_FUNCTION = 1 << 3,
    NAMES_SECTION = 1 << 4,
};

static uint8_t rank_of(const struct dump *dump, const ol_symbol *symbol)
{
    bool is_data = dump->elf && symbol->kind == OL_KIND_DATA;
    bool is_function =
        symbol->kind == OL_KIND_FUNCTION && (dump->elf || symbol->binding != OL_BIND_LOCAL);
    return (uint8_t)((symbol->binding != OL_BIND_GLOBAL ? NOT_GLOBAL : 0) |
                     (symbol->binding == OL_BIND_LOCAL ? LOCAL : 0) | (is_data ? 0 : NOT_DATA) |
                     (is_function ? 0 : NOT_FUNCTION) |
                     (symbol->kind == OL_KIND_SECTION ? NAMES_SECTION : 0));
}

/* This counts for more than the rank, but is asked only on a tie, since names are long. */
static bool names_file(const char *name)
{
    size_t length = strlen(name);
    const char *end = name + length;
    return length > 2 && end[-2] == '.' && (end[-1] == 'o' || end[-1] == 'a');
}

static int by_preference(const void *left, const void *right)
{
    const struct label *a = left, *b = right;
    if (a->address != b->address)
        return OL_COMPARE(a->address, b->address);
    int files = names_file(a->symbol->name) - names_file(b->symbol->name);
    if (files || a->rank != b->rank)
        return files ? files : a->rank - b->rank;
    if (a->symbol->size != b->symbol->size)
        return OL_COMPARE(b->symbol->size, a->symbol->size);
    int dots = (a->symbol->name[0] == '.') - (b->symbol->name[0] == '.');
    int order = dots ? dots : strcmp(a->symbol->name, b->symbol->name);
    return order ? order : OL_COMPARE((uintptr_t)a->symbol, (uintptr_t)b->symbol);
}

static bool has_address(const struct dump *dump, const ol_symbol *symbol)
{
    if (dump->coff && symbol->binding == OL_BIND_OTHER)
        return false;
    if (dump->elf && symbol->kind == OL_KIND_SECTION)
        return ol_starts_with(symbol->name, ".plt") || ol_starts_with(symbol->name, ".got");
    return *symbol->name && symbol->kind != OL_KIND_FILE && symbol->kind != OL_KIND_PADDING &&
           (symbol->place == OL_SYMBOL_IN_SECTION || symbol->place == OL_SYMBOL_ABSOLUTE);
}

static bool is_a_name(const struct dump *dump, const ol_symbol *symbol)
{
    uint16_t machine = dump->elf ? dump->object->header.machine : EM_NONE;
    if (machine == EM_ARM)
        return symbol->name[0] != '$' && !ol_starts_with(symbol->name, "__tagsym$$");
    if (machine == EM_RISCV && ol_same(symbol->name, ".L0 "))
        return false;
    return symbol->name[0] != '$' || !ol_mapping_symbol(dump->object, symbol);
}

static bool has_mapping_symbols(const struct dump *dump)
{
    uint16_t machine = dump->object->header.machine;
    return dump->elf && (machine == EM_ARM || machine == EM_AARCH64 || machine == EM_RISCV);
}

static void add_label(const struct dump *dump, struct labels *labels, const ol_symbol *symbol,
                      bool made_up)
{
    if (!has_address(dump, symbol) || symbol->section >= dump->object->section_count)
        return;
    struct label label = {symbol_address(dump, symbol), symbol, symbol->section,
                          rank_of(dump, symbol), made_up};
    if (is_a_name(dump, symbol))
        OL_PUSH(&labels->names.all, label);
    if (has_mapping_symbols(dump))
        OL_PUSH(&labels->marks.all, label);
}

/* A section, or a range of addresses. */
struct buckets {
    size_t count;
    bool by_section;
    uint64_t lowest;
    unsigned shift;
};

static size_t bucket_of(const struct buckets *buckets, const struct label *label)
{
    return buckets->by_section ? label->section
                               : (size_t)((label->address - buckets->lowest) >> buckets->shift);
}

/* Copies the labels bucket by bucket, in their order, and returns where each bucket starts. */
static size_t *distribute(const struct label_index *index, struct buckets buckets, ol_arena *arena)
{
    /* Counted two places up, so that filling leaves each start under its bucket's number. */
    size_t *start = OL_NEW(arena, size_t, buckets.count + 2);
    OL_EACH (label, &index->all)
        start[bucket_of(&buckets, label) + 2]++;
    for (size_t i = 2; i < buckets.count + 2; i++)
        start[i] += start[i - 1];
    OL_EACH (label, &index->all)
        index->by_section[start[bucket_of(&buckets, label) + 1]++] = *label;
    return start;
}

/* About a range of addresses for each label leaves little to compare. */
static void sort_labels(struct label_index *index, ol_arena *arena)
{
    struct buckets ranges = {.count = index->all.count, .lowest = UINT64_MAX};
    uint64_t highest = 0;
    if (ranges.count < 2)
        return;
    OL_EACH (label, &index->all) {
        ranges.lowest = OL_MIN(ranges.lowest, label->address);
        highest = OL_MAX(highest, label->address);
    }
    while ((highest - ranges.lowest) >> ranges.shift >= ranges.count)
        ranges.shift++;
    const size_t *start = distribute(index, ranges, arena);
    struct label *sorted = index->by_section;
    for (size_t i = 0; i < ranges.count; i++)
        if (start[i + 1] - start[i] > 1)
            qsort(sorted + start[i], start[i + 1] - start[i], sizeof *sorted, by_preference);
    memcpy(index->all.items, sorted, ranges.count * sizeof *sorted);
}

static void build_index(struct label_index *index, size_t sections, ol_arena *arena)
{
    index->by_section = OL_NEW(arena, struct label, index->all.count + 1);
    sort_labels(index, arena);
    index->section_start = distribute(index, (struct buckets){sections, .by_section = true}, arena);
}

bool labels_read(const struct dump *dump, const ol_symbols *symbols, struct labels *labels)
{
    const ol_symbols *tables = dump->object->symbols;
    *labels = (struct labels){.relocatable = has_relocations(dump)};
    made_up_symbols plt = {0};
    if (tables[OL_SYMBOLS_DYNAMIC].count && !read_dynamic_relocations(dump, &labels->dynamic))
        return false;
    ol_relocations_sort(&labels->dynamic);
    ol_error error;
    if (!make_plt_symbols(dump->object, &labels->dynamic, &plt, &error))
        return dump_failed(dump, &error);

    bool stripped = dump->elf && tables[OL_SYMBOLS_STATIC].count <= 1;
    if (!symbols)
        symbols = &tables[stripped ? OL_SYMBOLS_DYNAMIC : OL_SYMBOLS_STATIC];
    OL_RESERVE(&labels->names.all, symbols->count + plt.count);
    for (size_t i = 0; i < symbols->count; i++) {
        __builtin_prefetch(symbols->items[OL_MIN(i + NAMES_AHEAD, symbols->count - 1)].name);
        add_label(dump, labels, &symbols->items[i], false);
    }
    OL_EACH (symbol, &plt)
        add_label(dump, labels, *symbol, true);
    free(plt.items);
    build_index(&labels->names, dump->object->section_count, &labels->arena);
    build_index(&labels->marks, dump->object->section_count, &labels->arena);
    return true;
}

void labels_free(struct labels *labels)
{
    free(labels->names.all.items);
    free(labels->marks.all.items);
    ol_relocations_free(&labels->dynamic);
    ol_arena_free(&labels->arena);
}

struct label_list labels_in(const struct label_index *index, size_t section)
{
    const size_t *start = &index->section_start[section];
    return (struct label_list){index->by_section + start[0], start[1] - start[0]};
}

size_t labels_up_to(struct label_list list, uint64_t address)
{
    return OL_PARTITION(list.items, list.count, label, label->address <= address);
}

const struct label *nearest_label(struct label_list list, uint64_t address)
{
    size_t count = labels_up_to(list, address);
    if (!count)
        return list.count ? list.items : NULL;
    const struct label *last = &list.items[count - 1];
    if (count == 1 || last[-1].address != last->address)
        return last;
    return last->address ? &list.items[labels_up_to(list, last->address - 1)] : list.items;
}

/* A slot of the GOT is known by the symbol that the loader puts there. */
static const ol_symbol *symbol_loaded_at(const struct dump *dump, const struct labels *labels,
                                         uint64_t address)
{
    OL_EACH_RELOCATION_AT (record, &labels->dynamic, address) {
        const ol_symbol *symbol = relocation_symbol(dump, OL_SYMBOLS_DYNAMIC, record);
        if (symbol && symbol->place != OL_SYMBOL_ABSOLUTE)
            return symbol;
    }
    return NULL;
}

struct label label_for(const struct dump *dump, const struct labels *labels, size_t section,
                       uint64_t address)
{
    const struct label *own = nearest_label(labels_in(&labels->names, section), address);
    uint64_t base = section_address(dump, section);
    if (labels->relocatable && address - base < dump->object->sections[section].size)
        return own ? *own : (struct label){0};

    struct label_list all = {labels->names.all.items, labels->names.all.count};
    const struct label *any = nearest_label(all, address);
    if (!any)
        return (struct label){0};
    if (own && own->address == any->address)
        return *own;
    const ol_symbol *loaded = any->made_up ? NULL : symbol_loaded_at(dump, labels, address);
    return loaded ? (struct label){.address = symbol_address(dump, loaded), .symbol = loaded}
                  : *any;
}
