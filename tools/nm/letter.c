#include "nm/nm.h"

#include "common/small_data.h"
#include "read/coff/coff.h"
#include "read/elf/object.h"

static const char place_letters[] = {
    [OL_SYMBOL_ABSOLUTE] = 'a',
    [OL_SYMBOL_LTO_CODE] = 't',
    [OL_SYMBOL_LTO_DATA] = 'd',
    [OL_SYMBOL_LTO_BSS] = 'b',
};

/* GNU nm knows Windows' tables by their names, in any format. */
static char letter_by_name(const char *name)
{
    static const struct {
        const char *name;
        char letter;
    } tables[] = {{".drectve", 'i'}, {".edata", 'e'}, {".idata", 'i'}, {".pdata", 'p'}};
    for (size_t i = 0; i < OL_COUNT(tables); i++)
        if (name[0] && name[1] == tables[i].name[1] && ol_starts_with(name, tables[i].name) &&
            strchr(".$0123456789", name[strlen(tables[i].name)]))
            return tables[i].letter;
    return 0;
}

static char section_letter(const ol_object *object, const ol_section *section)
{
    uint32_t flags = section->flags;
    char named = letter_by_name(section->name);
    if (named)
        return named;
    if (section->role == OL_SECTION_BOOKKEEPING)
        return 'a';
    if (flags & OL_SECTION_CODE)
        return 't';
    if (!(flags & OL_SECTION_STORED))
        return gnu_is_small_data(object, section) ? 's' : 'b';
    if (flags & OL_SECTION_ALLOC && !(flags & OL_SECTION_WRITE))
        return 'r';
    if (flags & OL_SECTION_ALLOC)
        return gnu_is_small_data(object, section) ? 'g' : 'd';
    const ol_coff *coff = ol_object_coff(object);
    if (flags & OL_SECTION_DEBUG ||
        (coff && coff->sections[section - object->sections].characteristics & OL_SCN_LNK_INFO))
        return 'N';
    return flags & OL_SECTION_WRITE ? '?' : 'n';
}

/* In a file without section headers, the segment that holds a symbol is all that tells. */
static char segment_letter(const ol_elf *elf, const ol_symbol *symbol)
{
    bool is_tls = symbol->kind == OL_KIND_TLS;
    for (size_t i = 0; i < elf->segment_count; i++) {
        const GElf_Phdr *segment = &elf->segments[i];
        uint64_t offset = symbol->value - (is_tls ? 0 : segment->p_vaddr);
        /* A label such as _end stands just past its segment. */
        if (segment->p_type != (is_tls ? PT_TLS : PT_LOAD) || offset > segment->p_memsz ||
            (offset == segment->p_memsz && symbol->kind != OL_KIND_NONE))
            continue;
        if (is_tls || segment->p_flags & PF_W)
            return offset < segment->p_filesz ? 'd' : 'b';
        return segment->p_flags & PF_X && symbol->kind != OL_KIND_DATA ? 't' : 'r';
    }
    return '?';
}

static char ifunc_letter(const char *letters, const ol_symbol *symbol)
{
    if (letters[0] && symbol->binding != OL_BIND_GLOBAL)
        letters++;
    return (char)(letters[0] ? letters[0] : 'i');
}

char nm_letter(const ol_object *object, const ol_symbol *symbol, const struct nm_settings *settings)
{
    bool is_data = symbol->kind == OL_KIND_DATA;
    if (symbol->place == OL_SYMBOL_COMMON)
        return symbol->flags & OL_SYMBOL_SMALL ? 'c' : 'C';
    if (symbol->place == OL_SYMBOL_UNDEFINED && symbol->binding == OL_BIND_WEAK)
        return is_data ? 'v' : 'w';
    if (symbol->place == OL_SYMBOL_UNDEFINED)
        return 'U';
    if (symbol->kind == OL_KIND_IFUNC)
        return ifunc_letter(settings->ifunc_letters, symbol);
    if (symbol->binding == OL_BIND_WEAK)
        return is_data ? 'V' : 'W';
    if (symbol->binding == OL_BIND_UNIQUE)
        return 'u';
    if (symbol->binding == OL_BIND_OTHER)
        return '?';

    /* LLVM's plugin does not tell GNU nm which symbols are data. */
    if (symbol->place == OL_SYMBOL_LTO_DATA && settings->format < NM_TSV &&
        ol_file_kind(object->file) == OL_FILE_LLVM_BITCODE)
        return 'T';

    char letter = place_letters[symbol->place];
    if (symbol->place == OL_SYMBOL_IN_SECTION && object->section_count == 1)
        letter = segment_letter(ol_object_elf(object), symbol);
    else if (symbol->place == OL_SYMBOL_IN_SECTION)
        letter = section_letter(object, &object->sections[symbol->section]);
    if (symbol->binding == OL_BIND_GLOBAL && letter >= 'a')
        letter += 'A' - 'a';
    return letter;
}
