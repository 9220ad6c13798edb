/* Rules for files that disagree on what a name is. A linker joins names and knows no types, so
 * `extern long count;` happily gets `int count;`, and the four bytes after it.
 *
 * Programs also lie on purpose, where they want only an address: `extern char blob;`, or
 * `extern uint32_t vectors;` for a table. Those are left alone. */
#include "diagnose/rules/sizes.h"

#include "diagnose/evidence/declared.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/sites.h"
#include "diagnose/report.h"

enum { LARGEST_SCALAR = 8 };

/* NULL where the winner has no sections to judge by. */
static const ol_symbol *winner_of(const ol_global *global)
{
    return global && global->input && !global->input->code ? ol_global_definition(global) : NULL;
}

static uint64_t size_of(const ol_global *global)
{
    return global->state == OL_GLOBAL_COMMON ? global->size : winner_of(global)->size;
}

static bool is_variable(const ol_global *global)
{
    const ol_symbol *symbol = winner_of(global);
    return symbol &&
           (symbol->place == OL_SYMBOL_COMMON ||
            ((symbol->kind == OL_KIND_DATA || symbol->kind == OL_KIND_TLS) &&
             symbol->place == OL_SYMBOL_IN_SECTION &&
             !(global->input->object->sections[symbol->section].flags & OL_SECTION_CODE)));
}

static bool is_compiled_function(const ol_global *global)
{
    const ol_symbol *symbol = winner_of(global);
    return symbol && (symbol->kind == OL_KIND_FUNCTION || symbol->kind == OL_KIND_IFUNC) &&
           !ol_input_is_assembly(global->input);
}

static void report(ol_context *context, const ol_global *global, ol_finding finding)
{
    finding.symbol = global->name;
    finding.file = global->input->name;
    finding.size = size_of(global);
    if (ol_claim(context, global->name))
        ol_report(context, finding, NULL);
}

static void check_calls(ol_context *context, const ol_link_input *input)
{
    ol_object *object = input->object;
    for (size_t section = 1; section < object->section_count; section++) {
        if (!(object->sections[section].flags & OL_SECTION_CODE) ||
            !ol_load_relocations(context, object, section))
            continue;
        OL_EACH (relocation, &context->relocations) {
            const ol_reloc_type *type = ol_arch_type(object->arch, relocation->type);
            if (!type || !(type->flags & OL_TYPE_BRANCH) ||
                relocation->symbol >= input->symbol_count)
                continue;
            const ol_global *global = input->globals[relocation->symbol];
            if (!is_variable(global) || global->input == input ||
                ol_is_claimed(context, global->name))
                continue;
            ol_finding finding = {OL_SIZE_VARIABLE_CALLED, .user = input->name};
            ol_note_place(context, object, section, relocation->offset, &finding.site);
            report(context, global, finding);
        }
    }
}

/* Fortran's blank common may differ, and `int list[];` in a header is a common of one element. */
static void check_common(ol_context *context, const ol_link_input *input, const ol_symbol *symbol,
                         const ol_global *global)
{
    if (!is_variable(global) || !size_of(global) || size_of(global) == symbol->size ||
        !ol_input_is_own(context, global->input) || ol_starts_with(global->name, "__") ||
        (symbol->size <= LARGEST_SCALAR && size_of(global) > 2 * (uint64_t)LARGEST_SCALAR))
        return;
    report(context, global,
           (ol_finding){OL_SIZE_DIFFERS, .user = input->name, .number = symbol->size});
}

static void check_symbols(ol_context *context, const ol_link_input *input)
{
    bool uses_variables = false;
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        uses_variables |= symbol->place == OL_SYMBOL_UNDEFINED && is_variable(input->globals[i]);
        if (symbol->place == OL_SYMBOL_COMMON)
            check_common(context, input, symbol, input->globals[i]);
    }
    if (uses_variables && input->object->arch)
        check_calls(context, input);
}

/* `defined` is what the winner's own DWARF says, or NULL. */
static bool disagrees(ol_context *context, const struct declared *declared,
                      const struct declared *defined, const ol_global *global)
{
    uint64_t size = defined ? defined->size : size_of(global);
    /* A weak table or text is a default that is meant to be replaced by one of any length. */
    bool is_default = declared->symbol->place == OL_SYMBOL_IN_SECTION;
    if (!size || declared->size == size || (is_default && declared->shape == OL_SHAPE_ARRAY))
        return false;
    if (declared->size > size)
        return true;
    if (!ol_input_is_own(context, global->input))
        return false;
    if (declared->shape == OL_SHAPE_SCALAR)
        return defined ? defined->shape <= OL_SHAPE_POINTER
                       : declared->size > 1 && size <= LARGEST_SCALAR;
    /* A symbol may be larger than its type: by a flexible member, or a sanitizer's padding. */
    return defined || (declared->shape != OL_SHAPE_RECORD && !ol_input_is_assembly(global->input) &&
                       !ol_input_is_sanitized(global->input));
}

static void check_declarations(ol_context *context, const struct declared *first)
{
    const ol_global *global = ol_resolver_find(context->resolver, first->name);
    const struct declared *defined = NULL;
    for (const struct declared *one = first; one; one = ol_next_declared(context, one))
        if (one->input == global->input && one->kind == OL_ENTITY_VARIABLE)
            defined = one;
    for (const struct declared *one = first; one; one = ol_next_declared(context, one)) {
        if (one->input == global->input || one->kind != OL_ENTITY_VARIABLE ||
            ol_symbol_is_grouped(one->input, one->symbol))
            continue;
        ol_finding finding = {OL_SIZE_DIFFERS, .user = one->input->name, .site = one->site,
                              .number = one->size};
        if (is_variable(global) && disagrees(context, one, defined, global)) {
            report(context, global, finding);
        } else if (is_compiled_function(global) && one->shape != OL_SHAPE_ARRAY && one->size > 1) {
            finding.form = OL_SIZE_FUNCTION_READ;
            report(context, global, finding);
        }
    }
}

void ol_check_sizes(ol_context *context)
{
    OL_EACH (input, &context->resolver->objects)
        if (!(*input)->code && (*input)->header.format == OL_FORMAT_ELF &&
            ol_input_is_own(context, *input))
            check_symbols(context, *input);
    const struct ol_declared *declared = ol_declared_of(context);
    OL_EACH (first, &declared->firsts)
        if (declared->all.items[*first].symbol)
            check_declarations(context, &declared->all.items[*first]);
}
