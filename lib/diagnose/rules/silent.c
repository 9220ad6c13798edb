/* Rules for links that succeed, but leave out something that was surely meant to be in. A false
 * alarm costs more than a miss here, so only the user's own files are looked at. */
#include "diagnose/rules/silent.h"

#include "base/text.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/sites.h"
#include "diagnose/evidence/survey.h"
#include "diagnose/fix/edits.h"
#include "diagnose/report.h"
#include "read/archive/archive.h"
#include "read/elf/object.h"

static bool is_grouped(const ol_object *object, size_t section)
{
    const ol_elf *elf = ol_object_elf(object);
    return elf ? section && elf->sections[section].sh_flags & SHF_GROUP
               : strchr(object->sections[section].name, '$') != NULL;
}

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
    return symbol->place == OL_SYMBOL_IN_SECTION &&
           !is_grouped(global->input->object, symbol->section);
}

/* A search for a missing name also lists the members of archives that are not on the line. */
static bool stayed_out(const struct place *place)
{
    return place->is_member && place->is_own && place->tier == TIER_UNUSED;
}

static void pull_by_force(ol_context *context, ol_finding finding, const struct place *place)
{
    finding.is_warning = true;
    finding.file = place->name;
    finding.other_file = place->path;
    ol_report(context, finding, place->path);
    if (!place->input->archive->is_object)
        ol_fix_whole_archive(context, place->spec);
}

static bool check_override(ol_context *context, const ol_global *global)
{
    for (const struct definition *definition = ol_definitions_named(context, global->name);
         definition; definition = definition->next_by_name) {
        const struct place *place = definition->place;
        if (stayed_out(place) && definition->is_exported && !definition->is_weak) {
            pull_by_force(context,
                          (ol_finding){.form = OL_WEAK_SHADOWS,
                                       .symbol = global->name,
                                       .user = global->input->name},
                          place);
            return true;
        }
    }
    return false;
}

static void check_mangled_override(ol_context *context, const ol_global *global)
{
    EACH_ALIKE (definition, context, global->name) {
        const struct name *name = definition->parts;
        const ol_global *mangled = ol_resolver_find(context->resolver, definition->name);
        if (!name->is_mangled || name->qualified != name->stem || name->is_template ||
            !definition->is_exported || definition->is_weak || !definition->is_function ||
            !definition->place->is_own || definition->place->is_shared ||
            definition->place->linked == global->input ||
            (mangled && mangled->flags & OL_GLOBAL_REFERENCED))
            continue;
        ol_report(context,
                  (ol_finding){.form = OL_EXTERN_C_OVERRIDE,
                               .is_warning = true,
                               .symbol = global->name,
                               .user = global->input->name,
                               .file = definition->place->name,
                               .other_symbol = definition->name},
                  definition->place->name);
        return;
    }
}

/* What a member that stayed out would have done. */
struct member_facts {
    const bool *is_hook;     /* by global: the program itself refers to it, but only weakly */
    const char *constructor; /* its name, or "" */
    const char *listed_in;   /* a section whose bounds the program reads */
    const ol_global *hook;   /* a definition that the link refers to only weakly */
    bool can_be_pulled, is_instrumented, is_cxx, has_effect;
};

static void read_sections(ol_context *context, ol_link_input *member, struct member_facts *facts)
{
    static const char *const lists[] = {".init_array", ".ctors", ".preinit_array", ".CRT$XC", NULL};
    ol_object *object = member->object;
    for (size_t i = 1; i < object->section_count; i++) {
        const ol_section *section = &object->sections[i];
        if (!(section->flags & OL_SECTION_ALLOC) || !section->size)
            continue;
        const ol_global *start =
            *section->name == '.'
                ? NULL
                : ol_resolver_find(context->resolver, TEXT(context, "__start_%s", section->name));
        if (start && start->flags & OL_GLOBAL_REFERENCED)
            facts->listed_in = ol_arena_string(context->arena, section->name);
        if (facts->constructor || !ol_starts_with_any(section->name, lists) || member->code ||
            !ol_object_relocations(object, i, &context->relocations, &(ol_error){0}) ||
            !context->relocations.count ||
            context->relocations.items[0].symbol >= member->symbol_count)
            continue;
        const ol_relocation *entry = &context->relocations.items[0];
        const ol_symbol *target = &member->symbols[entry->symbol];
        ol_use_site site = {.function = target->name};
        if (target->kind == OL_KIND_SECTION) {
            site.function = "";
            if (entry->has_addend)
                ol_note_place(context, object, target->section, (uint64_t)entry->addend, &site);
        }
        facts->constructor = ol_arena_string(context->arena, site.function ? site.function : "");
    }
    ol_forget_lines(context);
}

static void read_symbol(ol_context *context, const ol_link_input *member, const ol_symbol *symbol,
                        struct member_facts *facts)
{
    static const char *const instruments[] = {"__asan_",   "__tsan_",    "__msan_",
                                              "__hwasan_", "__gcov_",    "__sanitizer_",
                                              "__llvm_",   "llvm_gcov_", NULL};
    static const char *const output[] = {"_ZSt4cout", "_ZSt4cerr", "puts", "printf", NULL};
    static const char *const library[] = {"_ZSt", "_ZNSt", "_ZNKSt", "_ZT", "DW.ref.", "__", NULL};
    facts->is_cxx |= ol_starts_with(symbol->name, "_GLOBAL__sub_I");
    if (!ol_symbol_is_global(symbol))
        return;
    const ol_global *global = ol_resolver_find(context->resolver, symbol->name);
    bool is_defined = symbol->place != OL_SYMBOL_UNDEFINED;
    if (is_defined && global && facts->is_hook[global->number])
        facts->hook = global;
    else if (is_defined && !is_grouped(member->object, symbol->section))
        facts->can_be_pulled |= !facts->constructor || !ol_same(facts->constructor, symbol->name);
    facts->is_instrumented |= ol_starts_with_any(symbol->name, instruments);
    /* It calls into the program, or fills a variable that a header shares with it. */
    facts->has_effect |= ol_starts_with_any(symbol->name, output) ||
                         ((!is_defined || symbol->kind == OL_KIND_DATA) && global &&
                          !ol_starts_with_any(symbol->name, library) && global->input &&
                          ol_input_is_own(context, global->input));
}

static void check_member(ol_context *context, const struct place *place, const bool *is_hook)
{
    ol_link_input member = {0};
    ol_arena arena = {0};
    struct member_facts facts = {.is_hook = is_hook};
    member.file = ol_archive_extract(place->input->archive, place->member, &member.error);
    if (member.file && ol_link_input_open(&member, OL_CODE_GCC, &arena) && member.object) {
        read_sections(context, &member, &facts);
        for (size_t i = 0; i < member.symbol_count; i++)
            read_symbol(context, &member, &member.symbols[i], &facts);
    }
    ol_link_input_close(&member);
    ol_arena_free(&arena);
    if (facts.can_be_pulled)
        return;
    /* Including <iostream> or building with a sanitizer gives even an empty file a constructor. */
    if (facts.constructor && (facts.has_effect || !(facts.is_cxx || facts.is_instrumented)))
        pull_by_force(context,
                      (ol_finding){.form = OL_UNPULLED_CONSTRUCTOR,
                                   .symbol = *facts.constructor ? facts.constructor : NULL},
                      place);
    else if (facts.listed_in)
        pull_by_force(context, (ol_finding){.form = OL_UNPULLED_SECTION, .detail = facts.listed_in},
                      place);
    else if (facts.hook)
        pull_by_force(context,
                      (ol_finding){.form = OL_UNPULLED_WEAK_REFERENCE, .symbol = facts.hook->name},
                      place);
}

/* Inside a library, a weak reference is the usual way to use a member only if it is there. */
static const bool *list_hooks(ol_context *context)
{
    bool *is_hook = NEW(context, bool, context->resolver->globals.count);
    OL_EACH (entry, &context->resolver->objects) {
        const ol_link_input *input = *entry;
        for (size_t i = 0;
             !input->holder && ol_input_is_own(context, input) && i < input->symbol_count; i++)
            if (input->globals[i] && input->globals[i]->state == OL_GLOBAL_WEAK_UNDEFINED)
                is_hook[input->globals[i]->number] = true;
    }
    return is_hook;
}

void ol_check_silent_faults(ol_context *context)
{
    /* What a partial link leaves out may yet come in. */
    if (ol_link_line_last(context->line, OL_ITEM_RELOCATABLE))
        return;
    ol_survey_line(context);
    OL_EACH (global, &context->resolver->globals)
        if (is_weak_default(context, *global) && !check_override(context, *global) &&
            !ol_starts_with((*global)->name, "_Z") && !ol_starts_with((*global)->name, "DW.ref."))
            check_mangled_override(context, *global);
    const bool *is_hook = list_hooks(context);
    OL_EACH (place, &context->definitions->places)
        if (stayed_out(*place))
            check_member(context, *place, is_hook);
}
