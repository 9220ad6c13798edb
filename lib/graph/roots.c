/* The sections that a linker keeps whether or not anything refers to them. */
#include "graph/steps.h"

#include "base/text.h"
#include "read/coff/image.h"
#include "read/elf/object.h"

#include <fnmatch.h>

enum { RETAIN = 1 << 21 }; /* SHF_GNU_RETAIN, which older C libraries lack */

static void mark(ol_graph *graph, uint32_t number, enum ol_root root, const char *name)
{
    ol_node *node = &graph->nodes.items[number];
    if (number && node->fate <= OL_FATE_MERGED && root && (!node->root || root < node->root)) {
        node->root = (uint8_t)root;
        node->root_name = name;
    }
}

static void mark_name(ol_graph *graph, const char *name, enum ol_root root)
{
    uint32_t number = name ? ol_linked_name(ol_graph_linked(graph), name) : 0;
    if (number)
        mark(graph, ol_graph_node_named(graph, number), root, name);
}

bool ol_graph_has_rule(const ol_graph *graph, const ol_node *node, enum ol_item_kind kind)
{
    const ol_link *link = graph->outline->link;
    return link && ol_rule_for_section(link->replay, node->file->name, node->section, kind);
}

static bool is_marked(const ol_graph *graph, const char *section)
{
    static const char *const marks[] = {"__start_", "__stop_"};
    const ol_linked *linked = ol_graph_linked(graph);
    bool found = false;
    for (size_t i = 0;
         *section != '.' && linked->linker->keeps_marked_sections && i < OL_COUNT(marks); i++)
        found |=
            ol_linked_name(linked, ol_arena_printf(graph->arena, "%s%s", marks[i], section)) != 0;
    return found;
}

static enum ol_root root_by_section(const ol_graph *graph, const ol_node *node)
{
    static const char *const arrays[] = {".init_array", ".fini_array", ".preinit_array", ".ctors",
                                         ".dtors",      ".jcr",        ".CRT$",          NULL};
    const ol_elf *elf = ol_object_elf(node->file->input->object);
    const char *name = node->section;
    if (ol_starts_with_any(name, arrays) || ol_same(name, ".init") || ol_same(name, ".fini"))
        return OL_ROOT_STARTUP;
    if (ol_graph_has_rule(graph, node, OL_ITEM_KEEP))
        return OL_ROOT_KEEP;
    if (elf ? elf->sections[node->index].sh_type == SHT_NOTE ||
                  elf->sections[node->index].sh_flags & RETAIN
            : ol_starts_with(name, ".rsrc") || ol_starts_with(name, ".tls"))
        return OL_ROOT_ALWAYS;
    return is_marked(graph, name) ? OL_ROOT_MARKED : OL_ROOT_NONE;
}

static uint32_t node_at(ol_graph *graph, uint64_t address)
{
    return ol_graph_node_at(graph, (ol_place){.address = ol_known(address, OL_DERIVED)});
}

static void mark_entry(ol_graph *graph)
{
    const ol_outline *outline = graph->outline;
    const ol_object *output = outline->layout->output;
    if (outline->link)
        mark_name(graph, outline->link->replay->entry, OL_ROOT_ENTRY);
    /* Firmware may start at 0, but an object or a library with that entry has none. */
    if (!output->reader || (!output->header.entry && output->header.kind != OL_OBJECT_EXECUTABLE))
        return;
    mark(graph, node_at(graph, output->header.entry), OL_ROOT_ENTRY, ol_entry_name(output));
}

/* What the loader of a PE image is led to. */
static void mark_tables(ol_graph *graph, const ol_object *image)
{
    OL_LOCAL ol_pe_exports exports = {0};
    ol_problem problem = {.file = ol_file_name(image->file)};
    if (!ol_pe_exports_of(image, &exports, &problem.error))
        ol_layout_fail(graph->outline->layout, problem);
    OL_EACH (export, &exports) {
        uint32_t number = node_at(graph, export->address);
        /* It is the export that makes the linker require it. */
        if (graph->nodes.items[number].root == OL_ROOT_REQUIRED)
            graph->nodes.items[number].root = OL_ROOT_NONE;
        mark(graph, number, OL_ROOT_EXPORTED, export->name);
    }
    mark(graph, node_at(graph, ol_pe_table_of(image, OL_PE_TLS).address), OL_ROOT_ALWAYS, NULL);
    mark(graph, node_at(graph, ol_pe_table_of(image, OL_PE_LOAD_CONFIG).address), OL_ROOT_ALWAYS,
         NULL);
}

void ol_graph_mark_roots(ol_graph *graph)
{
    const ol_outline *outline = graph->outline;
    const ol_object *output = outline->layout->output;
    for (uint32_t i = 1; i < graph->nodes.count; i++)
        if (graph->nodes.items[i].index && graph->nodes.items[i].fate <= OL_FATE_MERGED)
            mark(graph, i, root_by_section(graph, &graph->nodes.items[i]), NULL);
    mark_entry(graph);
    OL_EACH (symbol, &output->symbols[OL_SYMBOLS_DYNAMIC])
        if (symbol->place == OL_SYMBOL_IN_SECTION && ol_symbol_is_global(symbol))
            mark_name(graph, symbol->name, OL_ROOT_EXPORTED);
    if (outline->link)
        OL_EACH (name, &outline->link->replay->required)
            mark_name(graph, *name, OL_ROOT_REQUIRED);
    if (ol_object_image(output))
        mark_tables(graph, output);
}
