/* Fills in what a PE image and its objects do not say of themselves. */
#include "layout/linked/pe/pe.h"

#include "resolve/input.h"

static int compare_slots(const void *left, const void *right)
{
    return OL_COMPARE(((const ol_pe_import *)left)->slot, ((const ol_pe_import *)right)->slot);
}

bool ol_pe_read_tables(ol_linked *linked, ol_error *error)
{
    ol_layout *layout = &linked->layout;
    struct ol_pe *pe = linked->pe = OL_NEW(&layout->arena, struct ol_pe, 1);
    OL_KEEP(&layout->arena, &pe->described, &pe->described_by_slot, &pe->imports,
            &pe->base_relocations, &pe->pseudo_relocations);
    layout->base = ol_known(ol_object_image(layout->output)->image_base, OL_DERIVED);
    layout->is_program = layout->output->header.kind == OL_OBJECT_EXECUTABLE;
    for (size_t i = 1; i < layout->output_count; i++)
        layout->outputs[i].is_in_segment = true;
    if (linked->link && linked->link->run.has_other_base)
        ol_layout_fail(layout, (ol_problem){{.code = OL_ERROR_OTHER_BASE},
                                            linked->link->outcome.output,
                                            .is_warning = true});
    if (!ol_pe_imports_of(layout->output, &pe->imports, error) ||
        !ol_pe_base_relocations(layout->output, &pe->base_relocations, error))
        return false;
    OL_SORT(&pe->imports, compare_slots);
    ol_relocations_sort(&pe->base_relocations);
    return true;
}

/* The sections of an import library do not say that they take memory. */
void ol_pe_adopt_input(ol_linked *linked, ol_input *input)
{
    ol_section *sections = OL_NEW(&linked->layout.arena, ol_section, input->section_count);
    for (size_t i = 0; i < input->section_count; i++) {
        sections[i] = input->sections[i];
        if (sections[i].flags & (OL_SECTION_DEBUG | OL_SECTION_EXCLUDE))
            sections[i].flags &= ~OL_SECTION_ALLOC;
        else if (ol_starts_with(sections[i].name, ".idata"))
            sections[i].flags |= OL_SECTION_ALLOC;
    }
    input->sections = sections;
}

/* The C runtime supplies two of the loader's tables, and lld completes them: with the alignment of
 * thread-local variables, and with what the line says of the load configuration. */
bool ol_pe_may_edit(const ol_object *image, uint64_t address)
{
    ol_pe_table tls = ol_pe_table_of(image, OL_PE_TLS);
    ol_pe_table configuration = ol_pe_table_of(image, OL_PE_LOAD_CONFIG);
    return (tls.address && tls.address + tls.size - address - 1 < sizeof(uint32_t)) ||
           address - configuration.address < configuration.size;
}

/* By file of the map: what its inputs have under each name. */
static ol_dict *list_definitions(const ol_linked *linked, ol_arena *arena)
{
    ol_dict *lists = OL_NEW(arena, ol_dict, linked->map->files.count);
    OL_EACH (input, &linked->inputs) {
        ol_dict *list = &lists[ol_state_of(*input)->map_file];
        if (!list->count)
            OL_KEEP(arena, list);
        ol_dict_add(list, "");
        for (size_t i = 0; i < (*input)->symbol_count; i++)
            if ((*input)->symbols[i].place == OL_SYMBOL_IN_SECTION)
                *ol_dict_at(list, (*input)->symbols[i].name) =
                    ol_symbol_is_global(&(*input)->symbols[i]) ? OL_BIND_GLOBAL + 1
                                                               : OL_BIND_LOCAL + 1;
    }
    return lists;
}

/* lld's map does not say which symbols are local, so that is known only of files that are open. */
void ol_pe_take_symbols_from_map(ol_linked *linked)
{
    static const char spelled_out[] = "__declspec(dllimport) ";
    ol_object *output = linked->layout.output;
    const ol_link_map *map = linked->map;
    if (!ol_linked_is_stripped(linked) || !map->symbols.count)
        return;
    ol_symbols *table = &output->symbols[OL_SYMBOLS_STATIC];
    ol_arena scratch = {0};
    const ol_dict *definitions = list_definitions(linked, &scratch);
    table->items = OL_NEW(&output->arena, ol_symbol, map->symbols.count);
    OL_EACH (listed, &map->symbols) {
        size_t section = ol_pe_section_at(output, listed->address);
        bool is_import = ol_bytes_start_with(listed->name, spelled_out);
        ol_bytes text = ol_skip(listed->name, is_import ? strlen(spelled_out) : 0);
        const char *name =
            ol_arena_printf(&output->arena, "%s%.*s", is_import ? OL_IMPORT_PREFIX : "",
                            (int)text.size, (const char *)text.data);
        bool is_local = ol_dict_find(&definitions[listed->file], name) == OL_BIND_LOCAL + 1;
        linked->has_demangled_names |= strpbrk(name, "(:") != NULL;
        if (section)
            table->items[table->count++] =
                (ol_symbol){name, .value = listed->address, .section = (uint32_t)section,
                            .place = OL_SYMBOL_IN_SECTION,
                            .binding = is_local ? OL_BIND_LOCAL : OL_BIND_GLOBAL};
    }
    linked->has_symbols_from_map = true;
    ol_arena_free(&scratch);
}

/* The name of a string literal, whose seventh character says whether it is wide; or NULL. */
static const char *literal_in(const ol_input *input, size_t section)
{
    uint32_t symbol = ol_object_coff(input->object)->sections[section].comdat_symbol;
    return symbol && ol_starts_with(input->symbols[symbol].name, "??_C@_") &&
                   !(input->sections[section].flags & OL_SECTION_RELOCATED)
               ? input->symbols[symbol].name
               : NULL;
}

/* lld merges the string literals of Microsoft's ABI if it folds at all, and then lists none. */
static void find_merged_literals(ol_linked *linked)
{
    OL_EACH (input, &linked->inputs)
        for (size_t i = 1; i < (*input)->section_count; i++)
            if (literal_in(*input, i) && (*input)->placements[i].start.is_known)
                return;
    OL_LOCAL ol_dict seen = {0};
    OL_EACH (input, &linked->inputs) {
        for (size_t i = 1; i < (*input)->section_count; i++) {
            const char *name = literal_in(*input, i);
            if (!name || !ol_dict_add(&seen, name))
                continue;
            ol_section *section = (ol_section *)&(*input)->sections[i]; /* the adopted copy */
            section->flags |= OL_SECTION_MERGE | OL_SECTION_STRINGS;
            section->entry_size = name[strlen("??_C@_")] == '1' ? 2 : 1;
        }
    }
}

void ol_pe_finish_placing(ol_linked *linked)
{
    find_merged_literals(linked);
    if (linked->has_demangled_names && (linked->may_confuse_sections || !linked->has_every_input))
        ol_layout_fail(&linked->layout, (ol_problem){{.code = OL_ERROR_DEMANGLED_MAP},
                                                     ol_file_name(linked->map->text),
                                                     .is_warning = true});
}
