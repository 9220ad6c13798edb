#include "read/elf/attributes.h"

#include "base/error.h"

enum { FORMAT_VERSION = 'A', ARM_CPU_RAW_NAME = 4, ARM_CPU_NAME = 5, LENGTH_SIZE = 4 };

struct reader {
    const ol_elf_attribute_visitor *visitor;
    void *context;
    enum ol_elf_vendor vendor;
    OL_VECTOR(uint64_t) indexes;
};

bool ol_elf_holds_attributes(const ol_elf *elf, size_t section)
{
    uint32_t type = elf->sections[section].sh_type;
    return type == SHT_GNU_ATTRIBUTES || (type && elf->arch && type == elf->arch->elf.attributes);
}

static enum ol_elf_vendor vendor_named(const ol_elf *elf, const char *name)
{
    if (elf->arch && elf->arch->elf.vendor && ol_same(name, elf->arch->elf.vendor))
        return ol_same(name, "aeabi") ? OL_VENDOR_ARM : OL_VENDOR_RISCV;
    return ol_same(name, "gnu") ? OL_VENDOR_GNU : OL_VENDOR_OTHER;
}

/* An odd tag takes text, except among ARM's first 32. */
static ol_elf_attribute take_attribute(ol_cursor *list, enum ol_elf_vendor vendor)
{
    uint64_t tag = ol_take_uleb128(list);
    bool both = tag == OL_TAG_COMPATIBILITY && vendor != OL_VENDOR_RISCV;
    bool is_text = vendor == OL_VENDOR_ARM && tag < OL_TAG_COMPATIBILITY
                       ? tag == ARM_CPU_RAW_NAME || tag == ARM_CPU_NAME
                       : tag & 1;
    ol_elf_attribute attribute = {.tag = tag};
    /* This one's text is another attribute, whose number may be the byte 0. */
    if (vendor == OL_VENDOR_ARM && tag == OL_TAG_ARM_ALSO_COMPATIBLE && list->rest.size &&
        list->rest.data[0] == OL_TAG_ARM_CPU_ARCH) {
        ol_take(list, 1);
        attribute.number = ol_take_uleb128(list);
        ol_take_string(list);
        return attribute;
    }
    if (!is_text)
        attribute.number = ol_take_uleb128(list);
    if (is_text || both)
        attribute.text = ol_take_string(list);
    return attribute;
}

/* A block's length counts itself and the `before` bytes in front of it. */
static ol_cursor take_block(ol_cursor *cursor, unsigned before)
{
    ol_bytes bytes = ol_take_bytes(cursor, ol_take(cursor, LENGTH_SIZE) - LENGTH_SIZE - before);
    return (ol_cursor){bytes, cursor->big_endian, cursor->failed};
}

static bool read_list(struct reader *reader, unsigned scope, ol_cursor list)
{
    bool partial = scope == OL_SCOPE_SECTIONS || scope == OL_SCOPE_SYMBOLS;
    reader->indexes.count = 0;
    for (uint64_t index; partial && (index = ol_take_uleb128(&list)) && !list.failed;)
        OL_PUSH(&reader->indexes, index);
    if (list.failed)
        return false;
    reader->visitor->scope(reader->context, scope, reader->indexes.items, reader->indexes.count);
    if (reader->vendor == OL_VENDOR_OTHER || (!partial && scope != OL_SCOPE_FILE)) {
        reader->visitor->opaque(reader->context, list.rest);
        return true;
    }
    while (list.rest.size) {
        ol_elf_attribute attribute = take_attribute(&list, reader->vendor);
        if (list.failed)
            return false;
        reader->visitor->attribute(reader->context, &attribute);
    }
    return true;
}

static bool read_vendor(const ol_elf *elf, struct reader *reader, ol_cursor block)
{
    const char *name = ol_take_string(&block);
    if (block.failed)
        return false;
    reader->vendor = vendor_named(elf, name);
    reader->visitor->vendor(reader->context, name, reader->vendor);
    while (block.rest.size) {
        unsigned scope = (unsigned)ol_take(&block, 1);
        if (!read_list(reader, scope, take_block(&block, 1)))
            return false;
    }
    return true;
}

bool ol_elf_visit_attributes(const ol_elf *elf, size_t section,
                             const ol_elf_attribute_visitor *visitor, void *context,
                             ol_error *error)
{
    struct reader reader = {.visitor = visitor, .context = context};
    ol_cursor cursor = {.big_endian = elf->big_endian};
    if (!ol_elf_section_bytes(elf, section, &cursor.rest, error))
        return false;
    bool ok = !cursor.rest.size || ol_take(&cursor, 1) == FORMAT_VERSION;
    while (ok && cursor.rest.size)
        ok = read_vendor(elf, &reader, take_block(&cursor, 0));
    free(reader.indexes.items);
    return ok || OL_FAIL(error, OL_ERROR_BAD_SECTION, section);
}
