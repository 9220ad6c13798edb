#include "read/dwarf/entities.h"

#include "base/limits.h"
#include "base/text.h"
#include "read/dwarf/parts.h"

#include <dwarf.h>

struct walk {
    void (*each)(const ol_entity *entity, void *context);
    void *context;
    ol_text scope;          /* "outer::inner::" */
    const char *last_entry; /* a false sibling link must not lead back */
};

/* Without typedefs and qualifiers. False for void. */
static bool type_of(Dwarf_Die *die, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type) &&
           dwarf_peel_type(type, type) == 0;
}

static bool is_class(int tag)
{
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

static enum ol_shape shape_of(Dwarf_Die *type, uint64_t size)
{
    Dwarf_Die inner;
    Dwarf_Word inner_size;
    int tag = dwarf_tag(type);
    if (tag == DW_TAG_array_type)
        return type_of(type, &inner) && dwarf_aggregate_size(&inner, &inner_size) == 0 &&
                       inner_size < size
                   ? OL_SHAPE_ARRAY
                   : OL_SHAPE_OPEN;
    if (tag == DW_TAG_pointer_type && type_of(type, &inner))
        return OL_SHAPE_POINTER;
    return is_class(tag) ? OL_SHAPE_RECORD : OL_SHAPE_SCALAR;
}

static void visit_symbol(struct walk *walk, Dwarf_Die *die, enum ol_entity_kind kind)
{
    if (!dwarf_hasattr_integrate(die, DW_AT_external) ||
        dwarf_hasattr_integrate(die, DW_AT_artificial))
        return;
    const char *name = ol_linkage_name(die);
    ol_entity entity = {kind, name ? name : dwarf_diename(die), .entry = die};
    Dwarf_Die type;
    Dwarf_Word size;
    if (kind == OL_ENTITY_VARIABLE && type_of(die, &type) &&
        dwarf_aggregate_size(&type, &size) == 0 && (entity.size = size))
        entity.shape = shape_of(&type, size);
    if (entity.name)
        walk->each(&entity, walk->context);
}

static void visit_children(struct walk *walk, Dwarf_Die *parent, unsigned depth);

static void visit_scope(struct walk *walk, Dwarf_Die *die, unsigned depth)
{
    const char *name = dwarf_diename(die);
    size_t outer = walk->scope.count;
    if (!name || dwarf_hasattr(die, DW_AT_specification) ||
        outer + strlen(name) > OL_LIMIT_MANGLED_NAME)
        return;
    ol_text_append(&walk->scope, name, strlen(name));
    int size = dwarf_hasattr(die, DW_AT_declaration) ? 0 : dwarf_bytesize(die);
    if (size > 0)
        walk->each(
            &(ol_entity){OL_ENTITY_CLASS, walk->scope.items, OL_SHAPE_RECORD, (uint64_t)size, die},
            walk->context);
    ol_text_append(&walk->scope, "::", strlen("::"));
    visit_children(walk, die, depth + 1);
    walk->scope.count = outer;
}

static void visit_children(struct walk *walk, Dwarf_Die *parent, unsigned depth)
{
    Dwarf_Die die;
    for (int status = depth < OL_LIMIT_NESTING ? dwarf_child(parent, &die) : -1;
         status == 0 && (const char *)die.addr > walk->last_entry;
         status = dwarf_siblingof(&die, &die)) {
        walk->last_entry = die.addr;
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_variable && (!depth || ol_linkage_name(&die)))
            visit_symbol(walk, &die, OL_ENTITY_VARIABLE);
        else if (tag == DW_TAG_subprogram &&
                 (dwarf_hasattr(&die, DW_AT_low_pc) || dwarf_hasattr(&die, DW_AT_ranges)))
            visit_symbol(walk, &die, OL_ENTITY_FUNCTION);
        else if (tag == DW_TAG_namespace || is_class(tag))
            visit_scope(walk, &die, depth);
    }
}

void ol_lines_entities(ol_lines *lines, void (*each)(const ol_entity *entity, void *context),
                       void *context)
{
    struct walk walk = {each, context, .last_entry = NULL};
    Dwarf_Die *unit;
    for (size_t i = 0; (unit = ol_lines_unit(lines, i)); i++) {
        walk.last_entry = unit->addr;
        visit_children(&walk, unit, 0);
    }
    free(walk.scope.items);
}

bool ol_entity_source(ol_lines *lines, const ol_entity *entity, ol_source_line *found)
{
    *found = (ol_source_line){0};
    return ol_lines_declared_at(lines, entity->entry, found);
}
