/* Rules for an archive's member that stays out of the link, though it was surely meant to be in. A
 * false alarm costs more than a miss here, so only the user's own files are looked at. */
#include "diagnose/rules/unpulled.h"

#include "base/text.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/sites.h"
#include "diagnose/evidence/survey.h"
#include "diagnose/fix/edits.h"
#include "diagnose/report.h"
#include "read/archive/archive.h"

/* What a member that stayed out would have done. */
struct member_facts {
    const bool *is_hook;     /* by global: the program itself refers to it, but only weakly */
    const char *constructor; /* its name, or "" */
    const char *listed_in;   /* a section whose bounds the program reads */
    const char *vectors;     /* a section of that name, which the script places */
    const ol_global *hook;   /* a definition that the link refers to only weakly */
    bool can_be_pulled, is_instrumented, is_cxx, has_effect;
};

static bool link_has_section(const ol_context *context, const char *name)
{
    OL_EACH (input, &context->resolver->objects)
        if ((*input)->code || ol_object_find_section((*input)->object, name))
            return true;
    return false;
}

static void read_sections(ol_context *context, ol_link_input *member, struct member_facts *facts)
{
    static const char *const lists[] = {".init_array", ".ctors", ".preinit_array", ".CRT$XC", NULL};
    static const char *const ordinary[] = {".text", ".data", ".rodata", ".bss", NULL};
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
        if (strstr(section->name, "vector") && !ol_starts_with_any(section->name, ordinary) &&
            ol_rule_for_section(context->replay, member->name, section->name, OL_ITEM_KEEP) &&
            !link_has_section(context, section->name))
            facts->vectors = ol_arena_string(context->arena, section->name);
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

/* A C function does something that lasts, unless it only helps to set up a variable. */
static bool reaches_outside(const char *name)
{
    static const char *const streams[] = {"_ZSt4c[eol][urno][trg]", "_ZNSt3__14c*E",
                                          "__*printf_chk", NULL};
    static const char *const harmless[] = {
        "_*",       "mem*",      "str*",   "wcs*", "wmem*",  "*alloc",  "free",
        "abort",    "pthread_*", "getenv", "time", "clock*", "sysconf", "getpagesize",
        "DW.ref.*", "sqrt*",     "log*",   "exp*", "pow*",   "?sin*",   "?cos*",
        "?tan*",    "sin*",      "cos*",   "tan*", NULL};
    return ol_matches_any(name, streams) || !ol_matches_any(name, harmless);
}

static void read_symbol(ol_context *context, const ol_link_input *member, const ol_symbol *symbol,
                        struct member_facts *facts)
{
    static const char *const instruments[] = {"__asan_",   "__tsan_",    "__msan_",
                                              "__hwasan_", "__gcov_",    "__sanitizer_",
                                              "__llvm_",   "llvm_gcov_", NULL};
    static const char *const library[] = {"_ZSt", "_ZNSt", "_ZNKSt", "_ZT", "DW.ref.", "__", NULL};
    facts->is_cxx |= ol_starts_with(symbol->name, "_GLOBAL__sub_I");
    if (!ol_symbol_is_global(symbol))
        return;
    const ol_global *global = ol_resolver_find(context->resolver, symbol->name);
    bool is_defined = symbol->place != OL_SYMBOL_UNDEFINED;
    if (is_defined && global && facts->is_hook[global->number])
        facts->hook = global;
    else if (is_defined && !ol_symbol_is_grouped(member, symbol))
        facts->can_be_pulled |= !facts->constructor || !ol_same(facts->constructor, symbol->name);
    facts->is_instrumented |= ol_starts_with_any(symbol->name, instruments);
    /* It calls into the program, or fills a variable that a header shares with it. */
    facts->has_effect |= (!is_defined && reaches_outside(symbol->name)) ||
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
    if (facts.vectors)
        ol_report_unpulled(
            context, (ol_finding){.form = OL_UNPULLED_VECTORS, .detail = facts.vectors}, place);
    if (facts.vectors || facts.can_be_pulled)
        return;
    /* Including <iostream> or building with a sanitizer gives even an empty file a constructor. */
    if (facts.constructor && (facts.has_effect || !(facts.is_cxx || facts.is_instrumented)))
        ol_report_unpulled(context,
                           (ol_finding){.form = OL_UNPULLED_CONSTRUCTOR,
                                        .symbol = *facts.constructor ? facts.constructor : NULL},
                           place);
    else if (facts.listed_in)
        ol_report_unpulled(
            context, (ol_finding){.form = OL_UNPULLED_SECTION, .detail = facts.listed_in}, place);
    else if (facts.hook)
        ol_report_unpulled(
            context, (ol_finding){.form = OL_UNPULLED_WEAK_REFERENCE, .symbol = facts.hook->name},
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

void ol_check_unpulled(ol_context *context)
{
    ol_survey_line(context);
    const bool *is_hook = list_hooks(context);
    OL_EACH (place, &context->definitions->places)
        if (stays_out(*place))
            check_member(context, *place, is_hook);
}
