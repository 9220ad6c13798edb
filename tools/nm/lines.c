#include "nm/nm.h"

/* For each undefined symbol, the first relocation that names it and has a known source file. */
static void find_uses(struct nm_lines *lines)
{
    ol_object *object = lines->object;
    const ol_symbols *symbols = &object->symbols[OL_SYMBOLS_STATIC];
    lines->uses = OL_ALLOCATE(ol_source_line, symbols->count);
    OL_LOCAL ol_relocations relocations = {0};
    for (size_t i = 1; i < object->section_count; i++) {
        if (!ol_object_relocations(object, i, &relocations, &lines->damage))
            break;
        uint64_t start =
            object->header.kind == OL_OBJECT_RELOCATABLE ? 0 : object->sections[i].address;
        OL_EACH (relocation, &relocations) {
            ol_source_line *where = &lines->uses[relocation->symbol];
            if (symbols->items[relocation->symbol].place == OL_SYMBOL_UNDEFINED && !where->file)
                ol_lines_find(lines->lines, i, relocation->offset - start, where);
        }
    }
}

static int compare_places(const ol_symbol *a, const ol_symbol *b)
{
    return a->section != b->section ? OL_COMPARE(a->section, b->section)
                                    : OL_COMPARE(a->value, b->value);
}

/* At one place: the global symbols in the table's order, then the others from its end. */
static int by_place(const void *left, const void *right)
{
    const ol_symbol *a = *(const ol_symbol *const *)left, *b = *(const ol_symbol *const *)right;
    bool is_global = a->binding == OL_BIND_GLOBAL;
    int order = compare_places(a, b);
    if (!order)
        order = (b->binding == OL_BIND_GLOBAL) - is_global;
    return order ? order : is_global ? OL_COMPARE(a, b) : OL_COMPARE(b, a);
}

/* For data whose name DWARF lacks, and for all data in COFF, GNU nm tries just one symbol of the
 * same place. */
static bool find_as_alias(struct nm_lines *lines, const ol_symbol *alias, ol_source_line *found)
{
    if (!lines->by_place.count) {
        bool is_coff = lines->object->header.format == OL_FORMAT_COFF;
        OL_EACH (symbol, &lines->object->symbols[lines->table])
            if (symbol->place == OL_SYMBOL_IN_SECTION &&
                (is_coff || symbol->kind != OL_KIND_SECTION))
                OL_PUSH(&lines->by_place, symbol);
        OL_SORT(&lines->by_place, by_place);
    }
    const ol_symbol **symbols = lines->by_place.items;
    size_t count = lines->by_place.count;
    size_t first = OL_PARTITION(symbols, count, each, compare_places(*each, alias) < 0);
    return first < count && compare_places(symbols[first], alias) == 0 &&
           ol_lines_declaration(lines->lines, symbols[first], found) && !found->is_alias;
}

static bool find_like_gnu(struct nm_lines *lines, const ol_symbol *symbol, ol_source_line *found)
{
    const ol_object *object = lines->object;
    bool is_coff = object->header.format == OL_FORMAT_COFF;
    /* It finds a thread-local variable only if that is external and starts a linked block. */
    if (symbol->kind == OL_KIND_TLS &&
        (symbol->value || object->header.kind == OL_OBJECT_RELOCATABLE ||
         (symbol->binding == OL_BIND_LOCAL && symbol->visibility == OL_VISIBILITY_DEFAULT)))
        return false;
    /* In COFF it gives the line of a function's first instruction instead of its declaration. */
    if (is_coff && object->sections[symbol->section].flags & OL_SECTION_CODE)
        return ol_lines_find(lines->lines, symbol->section, ol_symbol_offset(object, symbol),
                             found) &&
               found->line;
    bool is_known = ol_lines_declaration(lines->lines, symbol, found);
    return found->is_alias || (is_coff && is_known) ? find_as_alias(lines, symbol, found)
                                                    : is_known;
}

bool nm_line_of(struct nm_lines *lines, const ol_symbol *symbol, ol_source_line *found)
{
    if (lines->table == OL_SYMBOLS_LTO)
        return false;
    if (!lines->lines)
        lines->lines = ol_lines_open(lines->object);
    if (symbol->place != OL_SYMBOL_UNDEFINED)
        return lines->like_gnu ? find_like_gnu(lines, symbol, found)
                               : ol_lines_declaration(lines->lines, symbol, found);

    /* Relocations name only the symbols of the static table. */
    const ol_symbols *symbols = &lines->object->symbols[OL_SYMBOLS_STATIC];
    size_t index = ((uintptr_t)symbol - (uintptr_t)symbols->items) / sizeof *symbol;
    if (index >= symbols->count)
        return false;
    if (!lines->uses)
        find_uses(lines);
    *found = lines->uses[index];
    return found->file != NULL;
}

void nm_lines_close(struct out *out, struct nm_lines *lines)
{
    if (!lines->lines)
        return;
    const ol_error *damage = lines->damage.code ? &lines->damage : ol_lines_damage(lines->lines);
    if (damage)
        report_error(out, lines->object->file->name, damage);
    ol_lines_close(lines->lines);
    free(lines->uses);
    free(lines->by_place.items);
}
