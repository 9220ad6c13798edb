#include "read/elf/plt.h"

#include "arch/pattern.h"
#include "read/elf/object.h"

/* Position-independent i386 entries count from _GLOBAL_OFFSET_TABLE_, which a stripped file does
 * not name. Where that is shows in the style of the code. */
static uint64_t got_base(const ol_object *object, ol_bytes code)
{
    const ol_plt_code *plt = object->arch->plt;
    size_t got = ol_object_find_section(object, ".got"),
           base = ol_object_find_section(object, ".got.plt");
    for (size_t i = 0; got && i < OL_COUNT(plt->from_got); i++)
        if (!base || (plt->from_got[i] && ol_pattern_fits(plt->from_got[i], code)))
            base = got;
    return object->sections[base].address;
}

static bool decode_section(ol_object *object, size_t index, ol_plt *plt, ol_error *error)
{
    const ol_header *header = &object->header;
    uint32_t swapped = object->arch->elf.swapped_code;
    ol_header code_order = {.big_endian = header->big_endian && swapped &&
                                          !(ol_object_elf(object)->header.e_flags & swapped)};
    ol_plt_site site = {.address = object->sections[index].address,
                        .code_order = &code_order,
                        .data_order = header};
    if (!ol_object_contents(object, index, &site.code, error))
        return false;
    site.got = got_base(object, site.code);
    while (site.code.size) {
        ol_plt_entry entry = {.address = site.address, .section = (uint32_t)index};
        unsigned step = ol_plt_decode(object->arch->plt, &site, &entry);
        entry.slot &= ol_mask(8U * header->word_size);
        if (entry.size && entry.size <= site.code.size)
            OL_PUSH(plt, entry);
        site.code = ol_skip(site.code, step);
        site.address += step;
    }
    return true;
}

static int by_address(const void *left, const void *right)
{
    const ol_plt_entry *a = left, *b = right;
    return OL_COMPARE(a->address, b->address);
}

bool ol_plt_entries(ol_object *object, ol_plt *plt, ol_error *error)
{
    static const char *const names[] = {".plt", ".plt.got", ".plt.sec", ".iplt"};
    plt->count = 0;
    if (!object->arch || !object->arch->plt || object->header.kind == OL_OBJECT_RELOCATABLE)
        return true;
    for (size_t i = 0; i < OL_COUNT(names); i++) {
        size_t section = ol_object_find_section(object, names[i]);
        if (section && !decode_section(object, section, plt, error))
            return false;
    }
    OL_SORT(plt, by_address);
    return true;
}

const ol_plt_entry *ol_plt_entry_at(const ol_plt *plt, uint64_t address)
{
    size_t after = OL_PARTITION(plt->items, plt->count, entry, entry->address <= address);
    const ol_plt_entry *entry = after ? &plt->items[after - 1] : NULL;
    return entry && address - entry->address < entry->size ? entry : NULL;
}
