/* -p: the tree of resources. */
#include "objdump/coff/coff.h"

#include "read/coff/resources.h"

#include <inttypes.h>

/* Like GNU, it shows only the low byte of each character. */
static void print_name(struct out *out, const ol_pe_resource *node)
{
    ol_bytes name = node->entry.name;
    OL_LOCAL struct out text = {0};
    for (size_t i = 0; i < name.size; i += 2)
        if (name.data[i])
            out_char(&text, (char)name.data[i]);
    out_printf(out, "name: [val: %08" PRIx32 " len %zu]: ", node->entry.id, name.size / 2);
    out_name(out, out_string(&text));
}

static void print_node(struct out *out, const ol_pe_resource *node)
{
    static const char *const levels[OL_PE_RESOURCE_LEVELS] = {"Type", "Name", "Language"};
    out_hex(out, node->offset, 3);
    out_spaces(out, 2 + 2 * node->level + (int)node->kind);
    if (node->kind == OL_PE_RESOURCE_TABLE) {
        out_printf(out,
                   "%s Table: Char: %" PRId32 ", Time: %08" PRIx32
                   ", Ver: %u/%u, Num Names: %u, IDs: %u\n",
                   levels[node->level], (int32_t)node->table.characteristics, node->table.timestamp,
                   node->table.major, node->table.minor, node->table.named_count,
                   node->table.numbered_count);
    } else if (node->kind == OL_PE_RESOURCE_ENTRY) {
        out_text(out, "Entry: ");
        if (node->entry.is_named)
            print_name(out, node);
        else
            out_printf(out, "ID: %#08" PRIx32, node->entry.id);
        out_printf(out, ", Value: %#08" PRIx32 "\n", node->entry.value);
    } else {
        out_printf(out, "Leaf: Addr: %#08" PRIx32 ", Size: %#08" PRIx32 ", Codepage: %" PRIu32 "\n",
                   node->leaf.address, node->leaf.size, node->leaf.code_page);
    }
}

void print_resources(const struct dump *dump)
{
    struct out *out = dump->out;
    size_t section = ol_object_find_section(dump->object, ".rsrc");
    if (!section)
        return;
    OL_LOCAL ol_pe_resources resources = {0};
    ol_error error;
    bool whole = ol_pe_resources_of(dump->object, section, &resources, &error);
    if (resources.nodes.count)
        out_text(out, "\nThe .rsrc Resource Directory section:\n");
    OL_EACH (node, &resources.nodes)
        print_node(out, node);
    if (resources.first_name)
        out_printf(out, " String table starts at offset: %#03" PRIx32 "\n", resources.first_name);
    if (resources.first_bytes)
        out_printf(out, " Resources start at offset: %#03" PRIx32 "\n", resources.first_bytes);
    if (!whole)
        dump_failed(dump, &error);
}
