/* A COFF section's characteristics, in the words of -h. */
#include "objdump/coff/coff.h"

#include "objdump/sections.h"

static uint32_t comdat_traits(const ol_coff_section *section)
{
    static const uint32_t by_selection[] = {
        [OL_COMDAT_ANY] = TRAIT_DISCARD,
        [OL_COMDAT_SAME_SIZE] = TRAIT_SAME_SIZE,
        [OL_COMDAT_EXACT_MATCH] = TRAIT_SAME_CONTENTS,
        [OL_COMDAT_LARGEST] = TRAIT_DISCARD,
    };
    if (!(section->characteristics & OL_SCN_LNK_COMDAT))
        return 0;
    return section->selection ? OL_LOOKUP(by_selection, section->selection) : TRAIT_DISCARD;
}

uint32_t coff_traits(const struct dump *dump, size_t section)
{
    static const struct {
        uint32_t characteristic;
        uint32_t traits, debug_traits;
    } meanings[] = {
        {OL_SCN_CNT_CODE, TRAIT_ALLOC | TRAIT_LOAD | TRAIT_CODE, TRAIT_CODE},
        {OL_SCN_CNT_INITIALIZED_DATA, TRAIT_ALLOC | TRAIT_LOAD | TRAIT_DATA, TRAIT_DEBUGGING},
        {OL_SCN_CNT_UNINITIALIZED_DATA, TRAIT_ALLOC, TRAIT_ALLOC},
        {OL_SCN_LNK_INFO, TRAIT_DEBUGGING, TRAIT_DEBUGGING},
        {OL_SCN_LNK_REMOVE, TRAIT_EXCLUDE, 0},
        {OL_SCN_MEM_DISCARDABLE, 0, TRAIT_DEBUGGING},
        {OL_SCN_MEM_SHARED, TRAIT_SHARED, TRAIT_SHARED},
        {OL_SCN_MEM_EXECUTE, TRAIT_CODE, TRAIT_CODE},
    };
    const ol_section *header = &dump->object->sections[section];
    const ol_coff_section *raw = &dump->coff->sections[section];
    uint32_t traits = comdat_traits(raw);
    for (size_t i = 0; i < OL_COUNT(meanings); i++)
        if (raw->characteristics & meanings[i].characteristic)
            traits |=
                header->flags & OL_SECTION_DEBUG ? meanings[i].debug_traits : meanings[i].traits;
    bool has_contents = header->file_offset || (header->size && header->flags & OL_SECTION_STORED);
    return traits | (has_contents ? TRAIT_CONTENTS : 0) |
           (header->flags & OL_SECTION_RELOCATED ? TRAIT_RELOC : 0) |
           (raw->characteristics & OL_SCN_MEM_WRITE ? 0 : TRAIT_READONLY) |
           (raw->characteristics & OL_SCN_MEM_READ ? 0 : TRAIT_NOREAD);
}

/* After a $ in the section's name GNU expects the symbol's, less the underscore of 32-bit Windows.
 */
static bool is_expected_name(const struct dump *dump, size_t section, const char *name)
{
    const char *dollar = strchr(dump->object->sections[section].name, '$');
    bool has_underscore = *name && dump->object->header.machine == OL_COFF_I386;
    return !dollar || ol_same(dollar + 1, name + has_underscore);
}

void print_comdat(const struct dump *dump, size_t section)
{
    const ol_coff_section *raw = &dump->coff->sections[section];
    const ol_symbol *symbol = ol_object_symbol(dump->object, OL_SYMBOLS_STATIC, raw->comdat_symbol);
    if (!comdat_traits(raw) || !raw->comdat_symbol || !symbol ||
        !is_expected_name(dump, section, symbol->name))
        return;
    out_text(dump->out, " (COMDAT ");
    out_name(dump->out, symbol->name);
    out_char(dump->out, ' ');
    out_decimal(dump->out, raw->comdat_symbol, 0);
    out_char(dump->out, ')');
}

/* Where a section states none, as in most images, GNU shows the one it would give such a name. */
uint64_t coff_alignment(const struct dump *dump, size_t section)
{
    static const struct {
        const char *prefix;
        uint8_t alignment;
    } usual[] = {
        {".text", 16}, {".data", 16}, {".rdata", 16}, {".bss", 16}, {".debug", 1}, {".zdebug", 1},
    };
    const ol_section *header = &dump->object->sections[section];
    unsigned stated =
        (dump->coff->sections[section].characteristics & OL_SCN_ALIGN_MASK) >> OL_SCN_ALIGN_SHIFT;
    if (stated)
        return UINT64_C(1) << (stated - 1);
    for (size_t i = 0; i < OL_COUNT(usual); i++)
        if (ol_starts_with(header->name, usual[i].prefix))
            return dump->object->header.machine == OL_COFF_AMD64 ? usual[i].alignment
                                                                 : OL_MIN(usual[i].alignment, 4);
    return 4;
}
