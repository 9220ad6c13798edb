#include "read/elf/unwind.h"

#include "base/error.h"
#include "base/text.h"
#include "object/object.h"

enum { CANNOT_UNWIND = 1, THUMB_BIT = 1, FARTHEST_FROM_NAME = 1 << 20 };

#define COMPACT_BIT 0x80000000U

struct function {
    uint32_t value, section;
    size_t index;
    const char *name;
};

/* A section of index entries or of longer ones, with its relocations by offset. */
struct table {
    size_t section;
    ol_bytes bytes;
    ol_relocations relocations;
    ol_error damage;
};

struct ol_unwinder {
    ol_arena arena;
    const ol_elf *elf;
    ol_elf_symbols symbols;
    OL_VECTOR(struct function) functions;
    size_t *relocated_by;                    /* for each section */
    struct table **tables;                   /* likewise; NULL until it is read */
    OL_VECTOR(const GElf_Shdr *) by_address; /* the sections that a word can point into */
};

/* Where a word points: 31 bits relative to its own address, or what its relocation says. */
struct target {
    uint32_t address;
    uint32_t section;   /* 0 unless a relocation tells */
    const char *symbol; /* likewise NULL */
};

static int by_value(const void *left, const void *right)
{
    const struct function *a = left, *b = right;
    return a->value != b->value ? OL_COMPARE(a->value, b->value) : OL_COMPARE(a->index, b->index);
}

static bool list_functions(ol_unwinder *unwinder, ol_error *error)
{
    size_t table = ol_elf_find_section(unwinder->elf, SHT_SYMTAB);
    if (table && !ol_elf_symbols_of(unwinder->elf, table, &unwinder->symbols, error))
        return false;
    GElf_Sym symbol;
    uint32_t section;
    for (size_t i = 0; ol_elf_symbol(&unwinder->symbols, i, &symbol, &section); i++) {
        struct function function = {(uint32_t)symbol.st_value, section, i,
                                    ol_string_at(unwinder->symbols.names, symbol.st_name)};
        if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_value)
            OL_PUSH(&unwinder->functions, function);
    }
    OL_SORT(&unwinder->functions, by_value);
    return true;
}

static int by_address(const void *left, const void *right)
{
    const GElf_Shdr *a = *(const GElf_Shdr *const *)left, *b = *(const GElf_Shdr *const *)right;
    return a->sh_addr != b->sh_addr ? OL_COMPARE(a->sh_addr, b->sh_addr) : OL_COMPARE(b, a);
}

static void list_sections(ol_unwinder *unwinder)
{
    const ol_elf *elf = unwinder->elf;
    unwinder->relocated_by = OL_NEW(&unwinder->arena, size_t, elf->section_count + 1);
    unwinder->tables = OL_NEW(&unwinder->arena, struct table *, elf->section_count + 1);
    for (size_t i = 1; i < elf->section_count; i++) {
        const GElf_Shdr *section = &elf->sections[i];
        if (elf->header.e_type == ET_REL && ol_elf_holds_relocations(section) &&
            section->sh_info < elf->section_count)
            unwinder->relocated_by[section->sh_info] = i;
        if (section->sh_flags & SHF_ALLOC && section->sh_type != SHT_NOBITS && section->sh_size)
            OL_PUSH(&unwinder->by_address, section);
    }
    OL_SORT(&unwinder->by_address, by_address);
}

ol_unwinder *ol_unwinder_open(const ol_elf *elf, ol_error *error)
{
    ol_unwinder *unwinder = OL_ALLOCATE(ol_unwinder, 1);
    unwinder->elf = elf;
    OL_KEEP(&unwinder->arena, &unwinder->functions, &unwinder->by_address);
    list_sections(unwinder);
    if (list_functions(unwinder, error))
        return unwinder;
    ol_unwinder_close(unwinder);
    return NULL;
}

void ol_unwinder_close(ol_unwinder *unwinder)
{
    if (!unwinder)
        return;
    ol_elf_symbols_free(&unwinder->symbols);
    ol_arena_free(&unwinder->arena);
    free(unwinder);
}

static bool read_table(const ol_unwinder *unwinder, struct table *table, ol_error *error)
{
    size_t section = table->section;
    ol_relocations *list = &table->relocations;
    if (!ol_elf_section_bytes(unwinder->elf, section, &table->bytes, error) ||
        (unwinder->relocated_by[section] &&
         !ol_elf_relocations(unwinder->elf, unwinder->relocated_by[section], list, error)))
        return false;
    /* The others are R_ARM_NONE, which only draws in a personality routine, and handlers' data. */
    size_t kept = 0;
    OL_EACH (relocation, list)
        if (relocation->type == R_ARM_PREL31)
            list->items[kept++] = *relocation;
    list->count = kept;
    ol_relocations_sort(list);
    return true;
}

static const struct table *table_of(ol_unwinder *unwinder, size_t section, ol_error *error)
{
    struct table *table = unwinder->tables[section];
    if (!table) {
        table = unwinder->tables[section] = OL_NEW(&unwinder->arena, struct table, 1);
        OL_KEEP(&unwinder->arena, &table->relocations);
        table->section = section;
        read_table(unwinder, table, &table->damage);
    }
    return !table->damage.code || ol_set_error(error, table->damage) ? table : NULL;
}

static struct target follow(const ol_unwinder *unwinder, const struct table *table, uint64_t offset,
                            uint32_t word)
{
    const ol_relocation *relocation = ol_relocation_at(&table->relocations, offset);
    uint64_t addend = (uint64_t)(relocation && relocation->has_addend ? relocation->addend
                                                                      : ol_sign_extend(word, 31));
    GElf_Sym symbol;
    struct target target = {0};
    if (relocation &&
        ol_elf_symbol(&unwinder->symbols, relocation->symbol, &symbol, &target.section)) {
        target.address = (uint32_t)(symbol.st_value + addend);
        target.symbol = ol_string_at(unwinder->symbols.names, symbol.st_name);
    } else {
        uint64_t place = unwinder->elf->sections[table->section].sh_addr + offset;
        target.address = (uint32_t)(place + addend);
    }
    return target;
}

/* The nearest function before the target among those that bisection meets. */
static ol_unwind_place name_place(const ol_unwinder *unwinder, struct target target)
{
    ol_unwind_place place = {.address = target.address};
    if (target.symbol && *target.symbol && !target.section) {
        place.name = target.symbol;
        return place;
    }
    uint32_t address = target.address & ~(uint32_t)THUMB_BIT;
    uint32_t nearest = FARTHEST_FROM_NAME;
    for (size_t low = 0, high = unwinder->functions.count; low < high && nearest;) {
        size_t middle = low + (high - low) / 2;
        const struct function *function = &unwinder->functions.items[middle];
        uint32_t start = function->value & ~(uint32_t)THUMB_BIT;
        if (address < start) {
            high = middle;
            continue;
        }
        low = middle + 1;
        if (function->name && *function->name && address - start < nearest &&
            (!target.section || target.section == function->section)) {
            place.name = function->name;
            place.past_name = nearest = address - start;
        }
    }
    return place;
}

/* These follow their address with steps, in the same form. */
static const char *const gnu_personalities[] = {"__gcc_personality_v0", "__gxx_personality_v0",
                                                "__gcj_personality_v0", "__gnu_objc_personality_v0",
                                                NULL};

static void add_steps(ol_unwind_entry *entry, uint64_t word, unsigned size)
{
    ol_store(entry->steps + entry->step_size, size, true, word);
    entry->step_size += size;
}

static bool read_body(const ol_unwinder *unwinder, const struct table *table, uint64_t offset,
                      ol_unwind_entry *entry, ol_error *error)
{
    ol_cursor words = ol_elf_cursor(unwinder->elf, ol_skip(table->bytes, offset));
    uint32_t word = (uint32_t)ol_take(&words, 4);
    unsigned more = 0;
    entry->is_compact = word & COMPACT_BIT;
    entry->model = word >> 24 & 0x7f;
    if (!entry->is_compact) {
        entry->personality = name_place(unwinder, follow(unwinder, table, offset, word));
        if (entry->personality.name &&
            ol_starts_with_any(entry->personality.name, gnu_personalities)) {
            word = (uint32_t)ol_take(&words, 4);
            more = word >> 24;
            add_steps(entry, word, 3);
        }
    } else if (entry->model == 0) {
        add_steps(entry, word, 3);
    } else if (entry->model <= OL_UNWIND_LAST_MODEL) {
        more = entry->form == OL_UNWIND_IN_TABLE ? word >> 16 & 0xff : 0;
        add_steps(entry, word, 2);
    }
    while (more--)
        add_steps(entry, ol_take(&words, 4), 4);
    return !words.failed || OL_FAIL(error, OL_ERROR_BAD_SECTION, table->section);
}

static size_t section_at(const ol_unwinder *unwinder, uint32_t address)
{
    size_t before = OL_PARTITION(unwinder->by_address.items, unwinder->by_address.count, section,
                                 (*section)->sh_addr <= address);
    const GElf_Shdr *last = before ? unwinder->by_address.items[before - 1] : NULL;
    return last && address - last->sh_addr < last->sh_size
               ? (size_t)(last - unwinder->elf->sections)
               : 0;
}

bool ol_unwind_entry_at(ol_unwinder *unwinder, size_t section, size_t index, ol_unwind_entry *entry,
                        ol_error *error)
{
    const struct table *table = table_of(unwinder, section, error);
    uint64_t offset = OL_UNWIND_INDEX_ENTRY_SIZE * (uint64_t)index;
    if (!table)
        return false;
    ol_cursor words = ol_elf_cursor(unwinder->elf, ol_skip(table->bytes, offset));
    uint32_t function = (uint32_t)ol_take(&words, 4);
    entry->word = (uint32_t)ol_take(&words, 4);
    if (words.failed)
        return OL_FAIL(error, OL_ERROR_BAD_SECTION, section);
    entry->function = name_place(unwinder, follow(unwinder, table, offset, function));
    entry->step_size = 0;
    entry->form = entry->word == CANNOT_UNWIND ? OL_UNWIND_REFUSED
                  : entry->word & COMPACT_BIT  ? OL_UNWIND_INLINE
                                               : OL_UNWIND_IN_TABLE;
    if (entry->form != OL_UNWIND_IN_TABLE)
        return entry->form == OL_UNWIND_REFUSED ||
               read_body(unwinder, table, offset + 4, entry, error);

    struct target body = follow(unwinder, table, offset + 4, entry->word);
    size_t holder = body.section ? body.section : section_at(unwinder, body.address);
    entry->word = body.address;
    if (!holder || holder >= unwinder->elf->section_count)
        return OL_FAIL(error, OL_ERROR_BAD_SECTION, section);
    offset = body.address - (body.section ? 0 : unwinder->elf->sections[holder].sh_addr);
    table = table_of(unwinder, holder, error);
    return table && read_body(unwinder, table, offset, entry, error);
}
