#include "read/elf/file_attribute.h"

struct search {
    enum ol_elf_vendor vendor;
    uint64_t tag;
    ol_elf_attribute *result;
    bool in_vendor, in_file, found;
};

static void see_vendor(void *context, const char *name, enum ol_elf_vendor vendor)
{
    (void)name;
    struct search *search = context;
    search->in_vendor = vendor == search->vendor;
}

static void see_scope(void *context, unsigned scope, const uint64_t *indexes, size_t count)
{
    (void)indexes, (void)count;
    struct search *search = context;
    search->in_file = scope == OL_SCOPE_FILE;
}

static void see_attribute(void *context, const ol_elf_attribute *attribute)
{
    struct search *search = context;
    if (search->in_vendor && search->in_file && attribute->tag == search->tag) {
        *search->result = *attribute;
        search->found = true;
    }
}

static void see_opaque(void *context, ol_bytes list)
{
    (void)context, (void)list;
}

bool ol_elf_file_attribute(const ol_elf *elf, enum ol_elf_vendor vendor, uint64_t tag,
                           ol_elf_attribute *found)
{
    static const ol_elf_attribute_visitor visitor = {see_vendor, see_scope, see_attribute,
                                                     see_opaque};
    struct search search = {.vendor = vendor, .tag = tag, .result = found};
    ol_error ignored; /* what stands before the damage still counts */
    for (size_t i = 1; i < elf->section_count && !search.found; i++)
        if (ol_elf_holds_attributes(elf, i))
            ol_elf_visit_attributes(elf, i, &visitor, &search, &ignored);
    return search.found;
}
