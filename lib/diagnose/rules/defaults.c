/* Rules for a weak default that is used, although the user has written what should override it. */
#include "diagnose/rules/defaults.h"

#include "base/limits.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/sites.h"
#include "diagnose/evidence/slips.h"
#include "diagnose/evidence/survey.h"
#include "diagnose/fix/edits.h"
#include "diagnose/report.h"

typedef OL_VECTOR(const ol_global *) global_list;

/* Inline functions and templates are weak too, but each is in a COMDAT group. */
static bool is_weak_default(ol_context *context, const ol_global *global)
{
    const ol_symbol *symbol = ol_global_definition(global);
    if ((global->state != OL_GLOBAL_WEAK && global->state != OL_GLOBAL_DEFAULTED) ||
        symbol->binding == OL_BIND_UNIQUE || symbol->place == OL_SYMBOL_ABSOLUTE ||
        !ol_input_is_own(context, global->input))
        return false;
    if (!ol_starts_with(global->name, "_Z"))
        return true;
    return symbol->place == OL_SYMBOL_IN_SECTION && !ol_symbol_is_grouped(global->input, symbol);
}

static bool check_override(ol_context *context, const ol_global *global)
{
    for (const struct definition *definition = ol_definitions_named(context, global->name);
         definition; definition = definition->next_by_name) {
        const struct place *place = definition->place;
        if (stays_out(place) && definition->is_exported && !definition->is_weak) {
            ol_report_unpulled(context,
                               (ol_finding){.form = OL_WEAK_SHADOWS,
                                            .symbol = global->name,
                                            .user = global->input->name},
                               place);
            return true;
        }
    }
    return false;
}

static bool check_mangled_override(ol_context *context, const ol_global *global)
{
    EACH_ALIKE_IN (SCOPE_OUTER, definition, context, global->name) {
        const struct name *name = definition->parts;
        if (!name->is_mangled || name->qualified != name->stem || name->is_template ||
            !definition->is_exported || definition->is_weak || !definition->is_function ||
            !definition->place->is_own || definition->place->is_shared ||
            definition->place->linked == global->input || !ol_is_unused(context, definition->name))
            continue;
        ol_report(context,
                  (ol_finding){.form = OL_EXTERN_C_OVERRIDE,
                               .is_warning = true,
                               .symbol = global->name,
                               .user = global->input->name,
                               .file = definition->place->name,
                               .other_symbol = definition->name},
                  definition->place->name);
        return true;
    }
    return false;
}

/* The user's own functions that no other file knows of, not even as a default. */
static void list_strays(ol_context *context, global_list *strays)
{
    uint8_t *files = NEW(context, uint8_t, context->resolver->globals.count);
    OL_EACH (entry, &context->resolver->objects)
        for (size_t i = 0; i < (*entry)->symbol_count; i++)
            if ((*entry)->globals[i] && files[(*entry)->globals[i]->number] < 2)
                files[(*entry)->globals[i]->number]++;
    OL_EACH (entry, &context->resolver->globals) {
        const ol_global *global = *entry;
        if (global->state == OL_GLOBAL_STRONG && files[global->number] == 1 && !global->flags &&
            *global->name != '_' && ol_input_is_own(context, global->input) &&
            ol_symbol_is_code(global->input, ol_global_definition(global)))
            OL_PUSH(strays, global);
    }
}

static bool is_used_in_its_file(ol_context *context, const ol_global *global)
{
    ol_object *object = global->input->code ? NULL : global->input->object;
    for (size_t i = 1; object && i < object->section_count; i++)
        if (!ol_same(object->sections[i].name, ".eh_frame") &&
            ol_load_relocations(context, object, i))
            OL_EACH (relocation, &context->relocations)
                if (relocation->symbol == global->symbol)
                    return true;
    return false;
}

/* TIM6_IRQHandler, on a chip where that shares TIM6_DAC_IRQHandler. */
static bool is_part_of_shared(const char *shared, const char *part)
{
    static const char suffix[] = "_IRQHandler";
    if (!ol_ends_with(part, suffix) || !ol_ends_with(shared, suffix) ||
        strlen(shared) <= strlen(part))
        return false;
    size_t length = strlen(part) - strlen(suffix);
    return strncmp(shared, part, length) == 0 && shared[length] == '_' &&
           length + strspn(shared + length, "0123456789_") < strlen(shared) - strlen(suffix);
}

/* A letter more at the start makes another device, as in SPI1 and QSPI1. */
static bool is_near_miss(const char *wanted, const char *found)
{
    enum { SHORTEST = 8 };
    return ol_same_letters(wanted, found) || is_part_of_shared(wanted, found) ||
           (strlen(wanted) >= SHORTEST && *wanted == *found &&
            ol_count_slips(wanted, found, 1) <= 1);
}

static void check_spelling(ol_context *context, const ol_global *global, const global_list *strays)
{
    OL_EACH (entry, strays) {
        const ol_global *stray = *entry;
        if (stray->input == global->input || !is_near_miss(global->name, stray->name) ||
            is_used_in_its_file(context, stray) || !ol_claim(context, stray->name))
            continue;
        ol_report(context,
                  (ol_finding){OL_MISSPELLED_OVERRIDE, .is_warning = true, .symbol = global->name,
                               .user = global->input->name, .file = stray->input->name,
                               .other_symbol = stray->name},
                  NULL);
        return;
    }
}

void ol_check_defaults(ol_context *context)
{
    ol_survey_line(context);
    OL_LOCAL global_list functions = {0}, strays = {0};
    OL_EACH (entry, &context->resolver->globals) {
        const ol_global *global = *entry;
        if (is_weak_default(context, global) && !check_override(context, global) &&
            !ol_starts_with(global->name, "_Z") && !ol_starts_with(global->name, "DW.ref.") &&
            !check_mangled_override(context, global) && *global->name != '_' &&
            ol_symbol_is_code(global->input, ol_global_definition(global)))
            OL_PUSH(&functions, global);
    }
    /* A library's functions are there for others to call. */
    if (functions.count && !ol_link_line_last(context->line, OL_ITEM_SHARED))
        list_strays(context, &strays);
    for (size_t i = 0; i < functions.count; i++)
        if (!ol_stops_at(context, OL_STOP_LOOKALIKES, i * strays.count > OL_LIMIT_LOOKALIKES))
            check_spelling(context, functions.items[i], &strays);
}
