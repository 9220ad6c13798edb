/* Rules for a missing symbol whose definition is in a file that is not on the line. */
#include "diagnose/inquiry.h"

#include <limits.h>

bool ol_rule_shadowed(struct inquiry *inquiry, const struct missing *missing)
{
    const struct sighting *sighting =
        ol_choose(inquiry, missing, (struct search){.reach = REACH_SHADOWED}).best;
    if (!sighting)
        return false;
    const struct place *place = sighting->place;
    const ol_mention *mention = place->mention;
    bool same_folder =
        same(ol_inquiry_folder(inquiry, place->path), ol_inquiry_folder(inquiry, mention->path));
    /* The static twin of a shared library also shows what that one hides. */
    if (same_folder && !place->is_shared) {
        for (const struct sighting *other = ol_sightings_named(inquiry, missing->symbol); other;
             other = other->next_by_name)
            if (other->place->mention == mention && other->place->is_shared)
                return false;
        if (sighting->is_hidden) {
            ol_report(inquiry, ol_finding_for(missing, OL_HIDDEN_IN_LIBRARY, mention->path),
                      mention->path);
            return true;
        }
    }
    ol_finding finding = ol_finding_for(
        missing, same_folder ? OL_SHADOWED_BY_KIND : OL_SHADOWED_BY_FOLDER, place->path);
    finding.other_file = mention->path;
    finding.detail = TEXT(inquiry, "-l%s", mention->request);
    if (!ol_suits_link(inquiry, place)) {
        finding.form = OL_MACHINE_PASSED_OVER;
        finding.machine = place->header;
        finding.other_machine = inquiry->link->first->header;
    }
    ol_report(inquiry, finding, place->path);
    if (ol_suits_link(inquiry, place))
        ol_remedy_replace(inquiry, mention, place->path);
    return true;
}

/* -lNAME if that would find this very file, and else its path. For an installed dependency, it may
 * find the development package's link to it. */
static const char *option_for(struct inquiry *inquiry, const struct place *place)
{
    static const struct {
        const char *library, *option;
    } driver_options[] = {
        {"asan", "-fsanitize=address"}, {"ubsan", "-fsanitize=undefined"},
        {"tsan", "-fsanitize=thread"},  {"gcov", "--coverage"},
        {"gomp", "-fopenmp"},           {"nosys", "--specs=nosys.specs"},
    };
    const char *path = place->path, *version = strstr(basename(path), ".so.");
    ol_mention wish = {
        .request = ol_library_name(
            inquiry, version ? TEXT(inquiry, "%.*s.so", (int)(version - path), path) : path),
        .is_library = true,
        .is_static = ends_with(path, ".a") && !ends_with(path, ".dll.a"),
    };
    if (wish.request)
        ol_replay_locate(inquiry->replay, &wish, true);
    char found[PATH_MAX], wanted[PATH_MAX];
    if (!wish.path || !realpath(ol_inquiry_folder(inquiry, wish.path), found) ||
        !realpath(ol_inquiry_folder(inquiry, path), wanted) ||
        (!same(found, wanted) &&
         (place->reach != REACH_DEPENDENCY || ol_link_line_is_own(inquiry->replay->line, path))))
        return path;
    for (size_t i = 0; inquiry->outcome->has_driver && i < OL_COUNT(driver_options); i++)
        if (same(wish.request, driver_options[i].library))
            return driver_options[i].option;
    return TEXT(inquiry, "-l%s", wish.request);
}

static bool report_dependency(struct inquiry *inquiry, const struct missing *missing,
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
        inquiry, TEXT(inquiry, "-rpath-link=%s", ol_inquiry_folder(inquiry, place->path)));
    ol_report(inquiry, finding, place->path);
    ol_remedy_append(inquiry, 0, finding.detail);
    return true;
}

static bool report_unexported(struct inquiry *inquiry, const struct missing *missing,
                              const struct place *library, const char *part)
{
    ol_finding finding = ol_finding_for(missing, OL_HIDDEN_PROBABLY, library->path);
    finding.other_file = part;
    ol_report(inquiry, finding, library->path);
    return true;
}

static bool report_rivals(struct inquiry *inquiry, const struct missing *missing, enum ol_form form,
                          const char *one, const char *other)
{
    ol_finding finding = ol_finding_for(missing, form, one);
    finding.other_file = other;
    ol_report(inquiry, finding, TEXT(inquiry, "%s %s", one, other));
    return true;
}

static enum ol_form left_off_form(const struct place *place)
{
    if (same(place->option, "-lstdc++") || same(place->option, "-lc++"))
        return OL_LIBRARY_CXX_RUNTIME;
    if (place->reach == REACH_DEPENDENCY)
        return OL_LIBRARY_INDIRECT;
    if (is_library(place))
        return OL_LIBRARY_LEFT_OFF;
    return place->older_copy ? OL_OBJECT_NEWER_THAN_MEMBER : OL_OBJECT_LEFT_OFF;
}

static bool report_left_off(struct inquiry *inquiry, const struct missing *missing,
                            enum reach reach)
{
    struct choice choice = ol_choose(inquiry, missing, (struct search){.reach = reach});
    if (!choice.best)
        return false;
    struct place *place = choice.best->place;
    if (report_dependency(inquiry, missing, place))
        return true;
    if (place->built_into)
        return report_unexported(inquiry, missing, place->built_into, place->path);
    const struct place *rival = choice.rival ? choice.rival : ol_take_candidate(inquiry, place);
    if (rival && !place->older_copy)
        return report_rivals(inquiry, missing,
                             is_library(place) ? OL_LIBRARY_RIVALS : OL_OBJECT_RIVALS, place->path,
                             rival->path);
    if (!place->option)
        place->option = is_library(place) ? option_for(inquiry, place) : place->path;
    if (place->older_copy && place->older_copy == inquiry->stripped)
        return ol_rule_stripped(inquiry, missing);
    ol_finding finding = ol_finding_for(missing, left_off_form(place), place->path);
    finding.detail = place->option;
    finding.other_file = place->older_copy ? place->older_copy->path
                         : place->input    ? place->input->name
                                           : NULL;
    ol_report(inquiry, finding, place->option);
    if (!place->older_copy)
        ol_remedy_append(inquiry, 0, place->option);
    /* What is added may need the libraries before it, or libm. */
    if (!place->older_copy && !place->is_shared) {
        ol_remedy_append(inquiry, 1, place->option);
        ol_remedy_group_all(inquiry, 1);
        ol_remedy_append(inquiry, 2, place->option);
        ol_remedy_append(inquiry, 2, "-lm");
    }
    return true;
}

bool ol_rule_dependency(struct inquiry *inquiry, const struct missing *missing)
{
    return report_left_off(inquiry, missing, REACH_DEPENDENCY);
}

static const struct sighting *best_at(struct inquiry *inquiry, const struct missing *missing,
                                      enum reach reach)
{
    return ol_choose(inquiry, missing, (struct search){.reach = reach}).best;
}

bool ol_rule_beside(struct inquiry *inquiry, const struct missing *missing)
{
    /* A test shares objects with the program beside it, but takes its main from its framework. */
    const struct sighting *own_main =
        same(missing->symbol, "main") ? best_at(inquiry, missing, REACH_BESIDE) : NULL;
    if (own_main && !is_library(own_main->place) && best_at(inquiry, missing, REACH_SYSTEM))
        return false;
    return report_left_off(inquiry, missing, REACH_BESIDE);
}

bool ol_rule_system(struct inquiry *inquiry, const struct missing *missing)
{
    return report_left_off(inquiry, missing, REACH_SYSTEM);
}

bool ol_rule_below(struct inquiry *inquiry, const struct missing *missing)
{
    return inquiry->outcome->command && report_left_off(inquiry, missing, REACH_BELOW);
}

/* Adding such a file may well link, and then runs that code twice or mixes two versions of it. */
bool ol_rule_duplicating(struct inquiry *inquiry, const struct missing *missing)
{
    const struct sighting *sighting =
        ol_choose(inquiry, missing, (struct search){REACH_BESIDE, true}).best;
    if (!sighting)
        sighting = ol_choose(inquiry, missing, (struct search){REACH_SYSTEM, true}).best;
    if (!sighting || !sighting->place->duplicates ||
        (inquiry->outcome->command && best_at(inquiry, missing, REACH_BELOW)))
        return false;
    const struct place *place = sighting->place;
    ol_finding finding = ol_finding_for(
        missing, is_library(place) ? OL_LIBRARY_DUPLICATES : OL_OBJECT_DUPLICATES, place->path);
    finding.other_symbol = place->duplicates->name;
    finding.other_file = ol_input_on_line(place->duplicates->input)->name;
    ol_report(inquiry, finding, place->path);
    return true;
}

bool ol_rule_source(struct inquiry *inquiry, const struct missing *missing)
{
    static const enum ol_form forms[] = {[WRITTEN_LEFT_OFF] = OL_OBJECT_SOURCE_LEFT_OFF,
                                         [WRITTEN_LOCAL] = OL_LOCAL_IN_SOURCE,
                                         [WRITTEN_INLINE] = OL_UNDEFINED_INLINE};
    ol_read_sources(inquiry);
    if (!missing->written_in)
        return false;
    if (missing->built_into)
        return report_unexported(inquiry, missing, missing->built_into, missing->written_in);
    if (missing->also_written_in)
        return report_rivals(inquiry, missing, OL_OBJECT_RIVALS, missing->written_in,
                             missing->also_written_in);
    bool is_left_off = missing->written == WRITTEN_LEFT_OFF;
    ol_finding finding = ol_finding_for(missing, forms[missing->written], missing->written_in);
    finding.number = missing->written_at;
    ol_report(inquiry, finding, is_left_off ? missing->written_in : NULL);
    if (is_left_off && inquiry->outcome->has_driver)
        ol_remedy_append(inquiry, 0, missing->written_in);
    return true;
}

bool ol_rule_start_files(struct inquiry *inquiry, const struct missing *missing)
{
    const char *name = missing->symbol;
    if (!inquiry->outcome->command ||
        !(same(name, "__dso_handle") || same(name, "_init") || same(name, "_fini")))
        return false;
    ol_report(inquiry, ol_finding_for(missing, OL_OBJECT_START_FILES, NULL), "");
    return true;
}
