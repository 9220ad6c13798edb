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

bool nm_line_of(struct nm_lines *lines, const ol_symbol *symbol, ol_source_line *found)
{
    if (!lines->lines)
        lines->lines = ol_lines_open(lines->object);
    /* GNU nm finds the line of a thread-local variable only at the start of a linked block. */
    if (lines->like_gnu && symbol->kind == OL_KIND_TLS && symbol->place != OL_SYMBOL_UNDEFINED &&
        (symbol->value || lines->object->header.kind == OL_OBJECT_RELOCATABLE))
        return false;
    /* In COFF it gives the line of a function's first instruction instead of its declaration. */
    const ol_object *object = lines->object;
    if (lines->like_gnu && object->header.format == OL_FORMAT_COFF &&
        object->sections[symbol->section].flags & OL_SECTION_CODE)
        return ol_lines_find(lines->lines, symbol->section, ol_symbol_offset(object, symbol),
                             found) &&
               found->line;
    if (symbol->place != OL_SYMBOL_UNDEFINED)
        return ol_lines_declaration(lines->lines, symbol, found);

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
}
