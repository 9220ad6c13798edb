#include "read/coff/resources.h"

#include "base/error.h"
#include "base/limits.h"

/* Set in an entry's ID where that is the offset of a name, and in its value for that of a table. */
#define INDIRECT UINT32_C(0x80000000)

enum { ENTRY_SIZE = 8 };

struct tree {
    ol_bytes bytes;
    uint32_t address;
    ol_pe_resources *resources;
    uint64_t read; /* entries that shared tables or names would multiply them */
};

static ol_cursor cursor_at(const struct tree *tree, uint32_t offset)
{
    return (ol_cursor){.rest = ol_skip(tree->bytes, offset & ~INDIRECT)};
}

static bool read_leaf(struct tree *tree, uint32_t offset, uint8_t level)
{
    ol_cursor fields = cursor_at(tree, offset);
    ol_pe_resource node = {OL_PE_RESOURCE_LEAF, offset, level, .leaf = {0}};
    node.leaf.address = (uint32_t)ol_take(&fields, 4);
    node.leaf.size = (uint32_t)ol_take(&fields, 4);
    node.leaf.code_page = (uint32_t)ol_take(&fields, 4);
    if (fields.failed)
        return false;
    OL_PUSH(&tree->resources->nodes, node);
    if (!tree->resources->first_bytes)
        tree->resources->first_bytes = node.leaf.address - tree->address;
    return true;
}

static bool take_entry(struct tree *tree, ol_cursor *entries, ol_pe_resource *node)
{
    node->offset = (uint32_t)(entries->rest.data - tree->bytes.data);
    node->entry.id = (uint32_t)ol_take(entries, 4);
    node->entry.value = (uint32_t)ol_take(entries, 4);
    if (node->entry.is_named) {
        ol_cursor name = cursor_at(tree, node->entry.id);
        node->entry.name = ol_take_bytes(&name, 2 * ol_take(&name, 2));
        entries->failed |= name.failed;
        if (!tree->resources->first_name)
            tree->resources->first_name = node->entry.id & ~INDIRECT;
    }
    tree->read += ENTRY_SIZE + node->entry.name.size;
    return !entries->failed && tree->read / OL_LIMIT_OVERLAP <= tree->bytes.size;
}

// NOLINTNEXTLINE(misc-no-recursion): three levels
static bool read_table(struct tree *tree, uint32_t offset, uint8_t level)
{
    ol_cursor fields = cursor_at(tree, offset);
    ol_pe_resource node = {OL_PE_RESOURCE_TABLE, offset & ~INDIRECT, level, .table = {0}};
    node.table.characteristics = (uint32_t)ol_take(&fields, 4);
    node.table.timestamp = (uint32_t)ol_take(&fields, 4);
    node.table.major = (uint16_t)ol_take(&fields, 2);
    node.table.minor = (uint16_t)ol_take(&fields, 2);
    node.table.named_count = (uint16_t)ol_take(&fields, 2);
    node.table.numbered_count = (uint16_t)ol_take(&fields, 2);
    if (fields.failed || level == OL_PE_RESOURCE_LEVELS)
        return false;
    OL_PUSH(&tree->resources->nodes, node);
    for (int i = 0; i < node.table.named_count + node.table.numbered_count; i++) {
        ol_pe_resource under = {OL_PE_RESOURCE_ENTRY, .level = level,
                                .entry = {.is_named = i < node.table.named_count}};
        if (!take_entry(tree, &fields, &under))
            return false;
        OL_PUSH(&tree->resources->nodes, under);
        uint32_t value = under.entry.value;
        if (!(value & INDIRECT ? read_table(tree, value, level + 1)
                               : read_leaf(tree, value, level)))
            return false;
    }
    return true;
}

bool ol_pe_resources_of(const ol_object *object, size_t section, ol_pe_resources *resources,
                        ol_error *error)
{
    struct tree tree = {ol_coff_stored(object, section),
                        ol_object_coff(object)->sections[section].virtual_address, resources, 0};
    return !tree.bytes.size || read_table(&tree, 0, 0) || OL_FAIL(error, OL_ERROR_BAD_RESOURCES);
}
