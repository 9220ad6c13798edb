/* Rules for a missing symbol whose definition is in a file that is not on the line. */
#include "diagnose/rules/left_off.h"

#include "base/path.h"
#include "diagnose/evidence/candidates.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/nearby.h"
#include "diagnose/evidence/sources.h"
#include "diagnose/evidence/supplied.h"
#include "diagnose/evidence/targets.h"
#include "diagnose/fix/edits.h"
#include "diagnose/report.h"

bool ol_rule_shadowed(ol_context *context, const struct missing *missing)
{
    const struct definition *definition =
        ol_choose(context, missing, (struct search){.tier = TIER_SHADOWED}).best;
    if (!definition)
        return false;
    const struct place *place = definition->place;
    const ol_input_spec *spec = place->spec;
    bool same_directory = ol_same(ol_directory_of(context->arena, place->path),
                                  ol_directory_of(context->arena, spec->path));
    /* The static form of a shared library also shows what that one hides. */
    if (same_directory && !place->is_shared) {
        for (const struct definition *other = ol_definitions_named(context, missing->symbol); other;
             other = other->next_by_name)
            if (other->place->spec == spec && other->place->is_shared)
                return false;
        if (definition->is_hidden) {
            ol_report(context, ol_finding_for(missing, OL_HIDDEN_IN_LIBRARY, spec->path),
                      spec->path);
            return true;
        }
    }
    ol_finding finding = ol_finding_for(
        missing, same_directory ? OL_SHADOWED_BY_KIND : OL_SHADOWED_BY_DIRECTORY, place->path);
    finding.other_file = spec->path;
    finding.detail = ol_request_of(context, spec);
    if (!ol_suits_link(context, place)) {
        finding.form = OL_MACHINE_PASSED_OVER;
        finding.machine = &place->header;
        finding.other_machine = &context->resolver->first->header;
    }
    ol_report(context, finding, place->path);
    if (ol_suits_link(context, place))
        ol_fix_replace(context, spec, place->path);
    return true;
}

/* -lNAME if that would find this very file, and else its path. For an installed dependency, it may
 * find the development package's link to it. */
static const char *option_for(ol_context *context, const struct place *place,
                              const struct supplied *supplied)
{
    const char *path = place->path;
    ol_input_spec wish = {
        .request = ol_release_name(context, path),
        .is_library = true,
        .is_static = ol_ends_with(path, ".a") && !ol_ends_with(path, ".dll.a"),
    };
    if (wish.request)
        ol_replay_locate(context->replay, &wish, true);
    if (!wish.path ||
        (!ol_is_same_file(ol_directory_of(context->arena, wish.path),
                          ol_directory_of(context->arena, path)) &&
         (place->tier != TIER_DEPENDENCY || ol_link_line_is_own(context->line, path))))
        return path;
    if (context->has_driver && ol_runtime_option(supplied) &&
        ol_is_runtime(supplied->runtime, path) && !ol_command_word(context, supplied->option))
        return supplied->option;
    return ol_library_option(context, wish.request);
}

static bool report_dependency(ol_context *context, const struct missing *missing,
                              const struct place *place)
{
    const ol_link_input *user = missing->user;
    bool is_listed = false;
    for (size_t i = 0; user && place->is_shared && i < user->needed_count; i++)
        is_listed |= ol_starts_with(user->needed[i], basename(place->path));
    if (!is_listed)
        return false;
    ol_finding finding = ol_finding_for(missing, OL_LIBRARY_DEPENDENCY, place->path);
    finding.detail = ol_linker_option(
        context, TEXT(context, "-rpath-link=%s", ol_directory_of(context->arena, place->path)));
    ol_report(context, finding, place->path);
    ol_fix_append(context, 0, finding.detail);
    return true;
}

static bool report_unexported(ol_context *context, const struct missing *missing,
                              const struct place *library, const char *part)
{
    ol_finding finding = ol_finding_for(missing, OL_HIDDEN_PROBABLY, library->path);
    finding.other_file = part;
    ol_report(context, finding, library->path);
    return true;
}

static bool report_rivals(ol_context *context, const struct missing *missing, enum ol_form form,
                          const char *one, const char *other)
{
    ol_finding finding = ol_finding_for(missing, form, one);
    finding.other_file = other;
    ol_report(context, finding, TEXT(context, "%s %s", one, other));
    return true;
}

static enum ol_form left_off_form(const struct place *place)
{
    if (ol_same(place->option, "-lstdc++") || ol_same(place->option, "-lc++"))
        return OL_LIBRARY_CXX_RUNTIME;
    if (place->tier == TIER_DEPENDENCY)
        return OL_LIBRARY_INDIRECT;
    if (is_library(place))
        return OL_LIBRARY_LEFT_OFF;
    return place->older_copy ? OL_OBJECT_NEWER_THAN_MEMBER : OL_OBJECT_LEFT_OFF;
}

static bool report_left_off(ol_context *context, const struct missing *missing, enum tier tier)
{
    struct choice choice = ol_choose(context, missing, (struct search){.tier = tier});
    if (!choice.best)
        return false;
    struct place *place = choice.best->place;
    if (report_dependency(context, missing, place))
        return true;
    if (place->built_into)
        return report_unexported(context, missing, place->built_into, place->path);
    const struct place *rival = choice.rival ? choice.rival : ol_take_candidate(context, place);
    if (rival && !place->older_copy)
        return report_rivals(context, missing,
                             is_library(place) ? OL_LIBRARY_RIVALS : OL_OBJECT_RIVALS, place->path,
                             rival->path);
    if (!place->option)
        place->option =
            is_library(place) ? option_for(context, place, missing->supplied) : place->path;
    const struct place *stripped = context->definitions->stripped;
    if (stripped && place->older_copy == stripped) {
        ol_report(context, ol_finding_for(missing, OL_INDEX_STRIPPED, stripped->name),
                  stripped->path)
            ->other_file = stripped->path;
        return true;
    }
    ol_finding finding = ol_finding_for(missing, left_off_form(place), place->path);
    finding.detail = place->option;
    finding.other_file = place->older_copy ? place->older_copy->path
                         : place->input    ? place->input->name
                                           : NULL;
    ol_report(context, finding, place->option);
    if (!place->older_copy)
        ol_fix_add_library(context, ol_spec_of(context, missing->user), place->option);
    /* What is added may need the libraries before it, or libm. */
    if (!place->older_copy && !place->is_shared) {
        ol_fix_append(context, 1, place->option);
        ol_fix_group_all(context, 1);
        ol_fix_append(context, 2, place->option);
        ol_fix_append(context, 2, "-lm");
    }
    return true;
}

bool ol_rule_dependency(ol_context *context, const struct missing *missing)
{
    return report_left_off(context, missing, TIER_DEPENDENCY);
}

static const struct definition *best_at(ol_context *context, const struct missing *missing,
                                        enum tier tier)
{
    return ol_choose(context, missing, (struct search){.tier = tier}).best;
}

bool ol_rule_beside(ol_context *context, const struct missing *missing)
{
    /* A test shares objects with the program beside it, but takes its main from its framework. */
    const struct definition *own_main =
        ol_same(missing->symbol, "main") ? best_at(context, missing, TIER_BESIDE) : NULL;
    if (own_main && !is_library(own_main->place) && best_at(context, missing, TIER_SYSTEM))
        return false;
    return report_left_off(context, missing, TIER_BESIDE);
}

static bool project_has(ol_context *context, const struct missing *missing)
{
    if (!ol_tree_of(context)->top || missing->supplied)
        return false;
    ol_read_sources(context);
    return missing->written == WRITTEN_LEFT_OFF || best_at(context, missing, TIER_BELOW);
}

/* What a project has itself comes before an installed library, but not before libm and the like. */
bool ol_rule_system(ol_context *context, const struct missing *missing)
{
    const struct definition *installed = best_at(context, missing, TIER_SYSTEM);
    const char *name = installed ? ol_library_name(context, installed->place->path) : NULL;
    if (name && !ol_usual_library_rank(name) && project_has(context, missing))
        return false;
    return report_left_off(context, missing, TIER_SYSTEM);
}

bool ol_rule_below(ol_context *context, const struct missing *missing)
{
    return context->command && report_left_off(context, missing, TIER_BELOW);
}

/* Adding such a file may well link, and then runs that code twice or mixes two versions of it. */
bool ol_rule_duplicating(ol_context *context, const struct missing *missing)
{
    const struct definition *definition =
        ol_choose(context, missing, (struct search){TIER_BESIDE, true}).best;
    if (!definition)
        definition = ol_choose(context, missing, (struct search){TIER_SYSTEM, true}).best;
    if (!definition || !definition->place->duplicates ||
        (context->command && best_at(context, missing, TIER_BELOW)))
        return false;
    const struct place *place = definition->place;
    ol_finding finding = ol_finding_for(
        missing, is_library(place) ? OL_LIBRARY_DUPLICATES : OL_OBJECT_DUPLICATES, place->path);
    finding.other_symbol = place->duplicates->name;
    finding.other_file = ol_input_on_line(place->duplicates->input)->name;
    ol_report(context, finding, place->path);
    return true;
}

bool ol_rule_source(ol_context *context, const struct missing *missing)
{
    static const enum ol_form forms[] = {[WRITTEN_LEFT_OFF] = OL_OBJECT_SOURCE_LEFT_OFF,
                                         [WRITTEN_COMPILED_OUT] = OL_UNDEFINED_COMPILED_OUT,
                                         [WRITTEN_IN_SCRIPT] = OL_OBJECT_SCRIPT_LEFT_OFF,
                                         [WRITTEN_LOCAL] = OL_LOCAL_IN_SOURCE,
                                         [WRITTEN_INLINE] = OL_UNDEFINED_INLINE};
    ol_read_sources(context);
    if (!missing->written_in)
        return false;
    if (missing->built_into)
        return report_unexported(context, missing, missing->built_into, missing->written_in);
    if (missing->also_written_in)
        return report_rivals(context, missing, OL_OBJECT_RIVALS, missing->written_in,
                             missing->also_written_in);
    bool is_left_off = missing->written == WRITTEN_LEFT_OFF;
    ol_finding finding = ol_finding_for(missing, forms[missing->written], missing->written_in);
    finding.number = missing->written_at;
    const char *target = is_left_off ? ol_target_compiling(context, finding.file) : NULL;
    if (target && (finding.other_file = ol_library_of_target(context, target)) &&
        !ol_is_file(finding.other_file))
        finding.form = OL_LIBRARY_NOT_BUILT;
    ol_report(context, finding,
              is_left_off || missing->written == WRITTEN_IN_SCRIPT ? missing->written_in : NULL);
    if (finding.form == OL_OBJECT_SOURCE_LEFT_OFF && context->has_driver)
        ol_fix_append(context, 0, missing->written_in);
    return true;
}

/* What a library's lost dependency would have defined cannot be known. */
bool ol_rule_lost_dependency(ol_context *context, const struct missing *missing)
{
    const ol_link_input *user = missing->user;
    if (!user || user->kind != OL_INPUT_SHARED)
        return false;
    OL_EACH (message, &context->messages->all) {
        if (message->kind != OL_MESSAGE_LOST_DEPENDENCY || !message->symbol ||
            !ol_find_name(message->text, basename(user->name)))
            continue;
        ol_finding finding = ol_finding_for(missing, OL_LIBRARY_DEPENDENCY_LOST, NULL);
        finding.detail = message->symbol;
        ol_report(context, finding, finding.detail);
        return true;
    }
    return false;
}

bool ol_rule_start_files(ol_context *context, const struct missing *missing)
{
    const char *name = missing->symbol;
    if (!context->command ||
        !(ol_same(name, "__dso_handle") || ol_same(name, "_init") || ol_same(name, "_fini")))
        return false;
    ol_report(context, ol_finding_for(missing, OL_OBJECT_START_FILES, NULL), "");
    return true;
}
