/* Any of the candidates would make it link, so linking proves nothing. For a line of LLVM's
 * archives without libLLVMSupport.a:
 *
 *     libLLVM-19.so       defines again what the linked archives have: it would run twice
 *     libLLVM-14.so       the same, and it supplies fewer of the missing names
 *     libLLVMSupport.a    lies beside the others, is named like them, and supplies all
 *
 * Where the evidence does not separate two different files, neither is chosen. */
#include "diagnose/evidence/candidates.h"

#include "base/file.h"
#include "base/path.h"
#include "diagnose/evidence/inputs.h"
#include "diagnose/evidence/nearby.h"

#include <zlib.h>

enum { FAMILY_PREFIX = 3 }; /* letters that the names of one project's libraries share */

/* An input that the user chose, even if it is installed with the system. */
static bool is_chosen_input(ol_context *context, const ol_link_input *input)
{
    return ol_input_is_own(context, input) || ol_is_written(context, ol_spec_of(context, input));
}

/* A program may well replace a system library's function with one of its own. */
static bool is_second_copy(ol_context *context, const struct place *place,
                           const ol_link_input *definer)
{
    return !place->is_shared ||
           (definer->holder ? is_chosen_input(context, definer)
                            : place->is_own && ol_input_is_own(context, definer));
}

void ol_compare_with_link(ol_context *context, struct place *place, const ol_link_input *input)
{
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        const ol_global *global = symbol->binding == OL_BIND_GLOBAL
                                      ? ol_resolver_find(context->resolver, symbol->name)
                                      : NULL;
        if (!global || !global->input)
            continue;
        if (symbol->place == OL_SYMBOL_UNDEFINED)
            place->uses_program |= ol_input_is_own(context, global->input);
        else if (!place->duplicates && global->state == OL_GLOBAL_STRONG &&
                 symbol->place != OL_SYMBOL_COMMON && symbol->place != OL_SYMBOL_ABSOLUTE &&
                 ol_input_exports(input, symbol) && is_second_copy(context, place, global->input))
            place->duplicates = global;
    }
}

/* "foo" for libfoo.a, libfoo.so.1 and foo.lib. */
static const char *stem_of(ol_context *context, const char *path)
{
    const char *name = basename(path), *end = strstr(name, ".so");
    name += ol_starts_with(name, "lib") ? strlen("lib") : 0;
    end = end ? end : strstr(name, ".dll");
    end = end ? end : strrchr(name, '.');
    return end && end > name ? TEXT(context, "%.*s", (int)(end - name), name) : name;
}

static void note_relatives(ol_context *context, const struct place *place)
{
    struct candidate *candidate = place->candidate;
    OL_EACH (directory, &context->replay->directories)
        if (ol_dict_find(&context->line->user_words, *directory))
            candidate->is_among_inputs |=
                ol_same(candidate->directory,
                        ol_real_directory(context, TEXT(context, "%s/.", *directory)));
    OL_EACH (spec, &context->replay->specs) {
        const ol_link_input *input = spec->input;
        if (!input || !is_chosen_input(context, input))
            continue;
        candidate->is_among_inputs |=
            ol_same(candidate->directory, ol_real_directory_of_input(context, input));
        if (input->kind == OL_INPUT_OBJECT || input->kind == OL_INPUT_BITCODE || !is_library(place))
            continue;
        const char *stem = stem_of(context, input->name);
        if (strlen(stem) >= FAMILY_PREFIX && strncmp(stem, candidate->stem, FAMILY_PREFIX) == 0)
            candidate->kinship =
                OL_MAX(candidate->kinship,
                       place->is_shared == (input->kind == OL_INPUT_SHARED) ? KIN_IN_KIND : KIN);
    }
}

/* Works out, once for each file, what tells it from others. */
static struct candidate *weigh(ol_context *context, const struct place *place)
{
    struct candidate *candidate = place->candidate;
    if (candidate->directory)
        return candidate;
    candidate->directory = ol_real_directory(context, place->path);
    const char *real = ol_real_path(context->arena, place->path);
    candidate->stem = stem_of(context, real ? real : place->path);
    candidate->usual_rank =
        place->tier == TIER_SYSTEM ? ol_usual_library_rank(stem_of(context, place->path)) : 0;
    note_relatives(context, place);
    for (size_t i = candidate->first_definition; i < candidate->end_definition; i++) {
        const struct definition *definition = context->definitions->all.items[i];
        struct missing *missing = ol_find_missing(context, definition->name);
        if (missing && definition->is_exported && missing->counted_for != candidate) {
            missing->counted_for = candidate;
            candidate->supplies++;
        }
    }
    return candidate;
}

uint64_t ol_checksum(const char *path)
{
    ol_file *file = ol_file_open_regular(path, &(ol_error){0});
    ol_bytes bytes = file ? file->bytes : (ol_bytes){0};
    uint64_t sum = (uint64_t)bytes.size << 32 | crc32_z(0, bytes.data, bytes.size);
    ol_file_close(file);
    return sum;
}

static uint64_t checksum(const struct place *place)
{
    if (!place->candidate->checksum)
        place->candidate->checksum = ol_checksum(place->path);
    return place->candidate->checksum;
}

/* Only an archive shows which objects went into it. */
static bool is_made_from(ol_context *context, const struct place *library,
                         const struct place *object)
{
    return is_library(library) && !is_library(object) &&
           (library->is_shared ||
            ol_ends_with(library->name, TEXT(context, "(%s)", basename(object->path))) ||
            ol_ends_with(library->name, TEXT(context, "/%s)", basename(object->path))));
}

/* The static and the shared form of one library, a library and its object, or two copies. */
static bool are_alike(ol_context *context, const struct place *a, const struct place *b)
{
    const struct candidate *one = a->candidate, *other = b->candidate;
    return one == other || is_made_from(context, a, b) || is_made_from(context, b, a) ||
           (ol_same(one->stem, other->stem) && ol_same(one->directory, other->directory) &&
            (a->is_shared != b->is_shared || !strstr(a->path, ".so."))) ||
           checksum(a) == checksum(b);
}

static unsigned nearness(ol_context *context, const struct missing *missing,
                         const struct candidate *candidate)
{
    bool is_beside_user =
        missing->user && is_chosen_input(context, missing->user) &&
        ol_same(candidate->directory, ol_real_directory_of_input(context, missing->user));
    return is_beside_user + candidate->is_among_inputs;
}

/* ncursesw is a variant of ncurses, but LLVM-14 is another version than LLVM. */
static bool is_variant(const struct candidate *variant, const struct candidate *plain)
{
    return ol_starts_with(variant->stem, plain->stem) &&
           !strpbrk(variant->stem + strlen(plain->stem), "0123456789");
}

/* Positive where `a` is the likelier. The first piece of evidence that differs decides. */
static int compare(ol_context *context, const struct missing *missing, const struct definition *a,
                   const struct definition *b)
{
    const struct candidate *one = weigh(context, a->place), *other = weigh(context, b->place);
    bool are_usual = one->usual_rank && other->usual_rank;
    bool are_of_a_kind = is_library(a->place) == is_library(b->place);
    bool are_installed = a->place->tier == TIER_SYSTEM;
    const int evidence[] = {
        OL_COMPARE(one->usual_rank > 0, other->usual_rank > 0),
        are_usual ? 0 : OL_COMPARE(one->kinship, other->kinship),
        are_usual || !are_of_a_kind
            ? 0
            : OL_COMPARE(nearness(context, missing, one), nearness(context, missing, other)),
        OL_COMPARE(one->supplies, other->supplies),
        OL_COMPARE(other->usual_rank, one->usual_rank),
        OL_COMPARE(b->is_weak, a->is_weak),
        /* A library is meant to be linked, and its objects are not. */
        is_made_from(context, a->place, b->place) - is_made_from(context, b->place, a->place),
        are_installed ? is_variant(other, one) - is_variant(one, other) : 0,
    };
    for (size_t i = 0; i < OL_COUNT(evidence); i++)
        if (evidence[i])
            return evidence[i];
    return 0;
}

/* Every program has a main, so one counts only where something ties it to this program. A
 * sanitizer's library stands in for half of libc, and defines those names only for that. */
static bool is_plausible(ol_context *context, const struct definition *definition)
{
    const struct place *place = definition->place;
    if (ol_same(definition->name, "main"))
        return place->tier == TIER_SHADOWED || place->uses_program ||
               weigh(context, place)->kinship;
    return place->tier != TIER_SYSTEM || !strstr(basename(place->path), "san.") ||
           strstr(definition->name, "san_");
}

bool ol_suits_link(const ol_context *context, const struct place *place)
{
    const ol_link_input *first = context->resolver->first;
    return !first || !place->header.machine || ol_same_machine(&first->header, &place->header);
}

/* The next after `definition` that could supply the name, or the first after NULL. */
static const struct definition *next_eligible(ol_context *context, const struct missing *missing,
                                              struct search search,
                                              const struct definition *definition)
{
    for (definition = definition ? definition->next_by_name
                                 : ol_definitions_named(context, missing->symbol);
         definition; definition = definition->next_by_name) {
        const struct place *place = definition->place;
        bool has_version =
            missing->version ? definition->version && ol_same(definition->version, missing->version)
                             : definition->is_exported;
        if (place->tier == search.tier && has_version &&
            (search.takes_duplicates || !place->duplicates || place->older_copy) &&
            (search.tier == TIER_SHADOWED || ol_suits_link(context, place)) &&
            is_plausible(context, definition))
            break;
    }
    return definition;
}

struct choice ol_choose(ol_context *context, const struct missing *missing, struct search search)
{
    ol_survey_nearby(context, search.tier);
    const struct definition *first = next_eligible(context, missing, search, NULL), *best = first;
    /* There the linker's own order of search decides. */
    if (!first || search.tier <= TIER_DEPENDENCY)
        return (struct choice){first, NULL};
    for (const struct definition *other = first;
         (other = next_eligible(context, missing, search, other));)
        best = compare(context, missing, other, best) > 0 ? other : best;
    for (const struct definition *other = first; other;
         other = next_eligible(context, missing, search, other))
        if (other != best && compare(context, missing, best, other) <= 0 &&
            !are_alike(context, best->place, other->place))
            return (struct choice){best, other->place};
    return (struct choice){best, NULL};
}

/* An archive gives up only what is still missing, so it takes a shared library to define twice. */
static const struct place *find_conflict(ol_context *context, const struct place *place)
{
    const struct candidate *candidate = weigh(context, place);
    for (size_t i = candidate->first_definition; i < candidate->end_definition; i++) {
        const struct definition *own = context->definitions->all.items[i];
        for (const struct definition *other = ol_definitions_named(context, own->name);
             other && own->is_exported && !own->is_weak; other = other->next_by_name)
            if (other->place->candidate && other->place->candidate->is_taken &&
                other->is_exported && !other->is_weak &&
                (place->is_shared || other->place->is_shared) &&
                !(candidate->usual_rank && other->place->candidate->usual_rank))
                return other->place;
    }
    return NULL;
}

const struct place *ol_take_candidate(ol_context *context, const struct place *place)
{
    struct candidate *candidate = place->candidate;
    if (!candidate->is_taken && !candidate->conflict) {
        candidate->conflict = find_conflict(context, place);
        candidate->is_taken = !candidate->conflict;
    }
    return candidate->conflict;
}
