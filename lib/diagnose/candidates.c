/* Which of several files that define a missing name is the one that was left off the line. Any of
 * them would make it link, so linking proves nothing. For a line of LLVM's archives without
 * libLLVMSupport.a:
 *
 *     libLLVM-19.so       defines again what the linked archives have: it would run twice
 *     libLLVM-14.so       the same, and it supplies fewer of the missing names
 *     libLLVMSupport.a    lies beside the others, is named like them, and supplies all
 *
 * Where the evidence does not separate two different files, neither is chosen. */
#include "diagnose/inquiry.h"

#include "base/file.h"

#include <limits.h>
#include <zlib.h>

enum { FAMILY_PREFIX = 3 }; /* letters that the names of one project's libraries share */

/* An input that the user chose, even if it is installed with the system. */
static bool is_chosen_input(struct inquiry *inquiry, const ol_link_input *input)
{
    return ol_input_is_own(inquiry, input) || ol_is_written(inquiry, ol_mention_of(inquiry, input));
}

/* A program may well replace a system library's function with one of its own. */
static bool is_second_copy(struct inquiry *inquiry, const struct place *place,
                           const ol_link_input *definer)
{
    return !place->is_shared ||
           (definer->holder ? is_chosen_input(inquiry, definer)
                            : place->is_own && ol_input_is_own(inquiry, definer));
}

void ol_compare_with_link(struct inquiry *inquiry, struct place *place, const ol_link_input *input)
{
    for (size_t i = 0; i < input->symbol_count; i++) {
        const ol_symbol *symbol = &input->symbols[i];
        const ol_global *global =
            symbol->binding == OL_BIND_GLOBAL ? ol_link_find(inquiry->link, symbol->name) : NULL;
        if (!global || !global->input)
            continue;
        if (symbol->place == OL_SYMBOL_UNDEFINED)
            place->uses_program |= ol_input_is_own(inquiry, global->input);
        else if (!place->duplicates && global->state == OL_GLOBAL_STRONG &&
                 symbol->place != OL_SYMBOL_COMMON && symbol->place != OL_SYMBOL_ABSOLUTE &&
                 ol_input_exports(input, symbol) && is_second_copy(inquiry, place, global->input))
            place->duplicates = global;
    }
}

static const char *real_folder(struct inquiry *inquiry, const char *path)
{
    char real[PATH_MAX];
    const char *folder = ol_inquiry_folder(inquiry, path);
    return realpath(folder, real) ? TEXT(inquiry, "%s", real) : folder;
}

static const char *folder_of_input(struct inquiry *inquiry, const ol_link_input *input)
{
    if (!inquiry->real_folders)
        inquiry->real_folders = NEW(inquiry, const char *, inquiry->link->inputs.count);
    const char **folder = &inquiry->real_folders[ol_input_on_line(input)->number];
    if (!*folder)
        *folder = real_folder(inquiry, ol_input_on_line(input)->name);
    return *folder;
}

/* "foo" for libfoo.a, libfoo.so.1 and foo.lib. */
static const char *stem_of(struct inquiry *inquiry, const char *path)
{
    const char *name = basename(path), *end = strstr(name, ".so");
    name += ol_starts_with(name, "lib") ? strlen("lib") : 0;
    end = end ? end : strstr(name, ".dll");
    end = end ? end : strrchr(name, '.');
    return end && end > name ? TEXT(inquiry, "%.*s", (int)(end - name), name) : name;
}

static void note_relatives(struct inquiry *inquiry, const struct place *place)
{
    struct candidate *candidate = place->candidate;
    OL_EACH (folder, &inquiry->replay->folders)
        if (ol_map_get(&inquiry->replay->line->user_words, *folder, strlen(*folder)))
            candidate->is_among_inputs |=
                same(candidate->folder, real_folder(inquiry, TEXT(inquiry, "%s/.", *folder)));
    OL_EACH (mention, &inquiry->replay->mentions) {
        const ol_link_input *input = mention->input;
        if (!input || !is_chosen_input(inquiry, input))
            continue;
        candidate->is_among_inputs |= same(candidate->folder, folder_of_input(inquiry, input));
        if (input->kind == OL_INPUT_OBJECT || input->kind == OL_INPUT_BITCODE || !is_library(place))
            continue;
        const char *stem = stem_of(inquiry, input->name);
        if (strlen(stem) >= FAMILY_PREFIX && strncmp(stem, candidate->stem, FAMILY_PREFIX) == 0)
            candidate->kinship =
                OL_MAX(candidate->kinship,
                       place->is_shared == (input->kind == OL_INPUT_SHARED) ? KIN_IN_KIND : KIN);
    }
}

/* Works out, once for each file, what tells it from others. */
static struct candidate *weigh(struct inquiry *inquiry, const struct place *place)
{
    struct candidate *candidate = place->candidate;
    if (candidate->folder)
        return candidate;
    candidate->folder = real_folder(inquiry, place->path);
    char real[PATH_MAX];
    candidate->stem =
        TEXT(inquiry, "%s", stem_of(inquiry, realpath(place->path, real) ? real : place->path));
    candidate->usual_rank =
        place->reach == REACH_SYSTEM ? ol_usual_library_rank(stem_of(inquiry, place->path)) : 0;
    note_relatives(inquiry, place);
    for (size_t i = candidate->first_sighting; i < candidate->end_sighting; i++) {
        const struct sighting *sighting = inquiry->sightings.items[i];
        struct missing *missing = ol_find_missing(inquiry, sighting->name);
        if (missing && sighting->is_exported && missing->counted_for != candidate) {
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
static bool is_made_from(struct inquiry *inquiry, const struct place *library,
                         const struct place *object)
{
    return is_library(library) && !is_library(object) &&
           (library->is_shared ||
            ends_with(library->name, TEXT(inquiry, "(%s)", basename(object->path))) ||
            ends_with(library->name, TEXT(inquiry, "/%s)", basename(object->path))));
}

/* The static and the shared form of one library, a library and its object, or two copies. */
static bool are_alike(struct inquiry *inquiry, const struct place *a, const struct place *b)
{
    const struct candidate *one = a->candidate, *other = b->candidate;
    return one == other || is_made_from(inquiry, a, b) || is_made_from(inquiry, b, a) ||
           (same(one->stem, other->stem) && same(one->folder, other->folder) &&
            (a->is_shared != b->is_shared || !strstr(a->path, ".so."))) ||
           checksum(a) == checksum(b);
}

static unsigned nearness(struct inquiry *inquiry, const struct missing *missing,
                         const struct candidate *candidate)
{
    bool is_beside_user = missing->user && is_chosen_input(inquiry, missing->user) &&
                          same(candidate->folder, folder_of_input(inquiry, missing->user));
    return is_beside_user + candidate->is_among_inputs;
}

/* ncursesw is a variant of ncurses, but LLVM-14 is another version than LLVM. */
static bool is_variant(const struct candidate *variant, const struct candidate *plain)
{
    return ol_starts_with(variant->stem, plain->stem) &&
           !strpbrk(variant->stem + strlen(plain->stem), "0123456789");
}

/* Positive where `a` is the likelier. The first piece of evidence that differs decides. */
static int compare(struct inquiry *inquiry, const struct missing *missing, const struct sighting *a,
                   const struct sighting *b)
{
    const struct candidate *one = weigh(inquiry, a->place), *other = weigh(inquiry, b->place);
    bool are_usual = one->usual_rank && other->usual_rank;
    bool are_of_a_kind = is_library(a->place) == is_library(b->place);
    bool are_installed = a->place->reach == REACH_SYSTEM;
    const int evidence[] = {
        OL_COMPARE(one->usual_rank > 0, other->usual_rank > 0),
        are_usual ? 0 : OL_COMPARE(one->kinship, other->kinship),
        are_usual || !are_of_a_kind
            ? 0
            : OL_COMPARE(nearness(inquiry, missing, one), nearness(inquiry, missing, other)),
        OL_COMPARE(one->supplies, other->supplies),
        OL_COMPARE(other->usual_rank, one->usual_rank),
        OL_COMPARE(b->is_weak, a->is_weak),
        /* A library is meant to be linked, and its objects are not. */
        is_made_from(inquiry, a->place, b->place) - is_made_from(inquiry, b->place, a->place),
        are_installed ? is_variant(other, one) - is_variant(one, other) : 0,
    };
    for (size_t i = 0; i < OL_COUNT(evidence); i++)
        if (evidence[i])
            return evidence[i];
    return 0;
}

/* Every program has a main, so one counts only where something ties it to this program. A
 * sanitizer's library stands in for half of libc, and defines those names only for that. */
static bool is_plausible(struct inquiry *inquiry, const struct sighting *sighting)
{
    const struct place *place = sighting->place;
    if (same(sighting->name, "main"))
        return place->reach == REACH_SHADOWED || place->uses_program ||
               weigh(inquiry, place)->kinship;
    return place->reach != REACH_SYSTEM || !strstr(basename(place->path), "san.") ||
           strstr(sighting->name, "san_");
}

bool ol_suits_link(const struct inquiry *inquiry, const struct place *place)
{
    const ol_link_input *first = inquiry->link->first;
    return !first || !place->header.machine || ol_same_machine(&first->header, &place->header);
}

/* The next after `sighting` that could supply the name, or the first after NULL. */
static const struct sighting *next_eligible(struct inquiry *inquiry, const struct missing *missing,
                                            struct search search, const struct sighting *sighting)
{
    for (sighting = sighting ? sighting->next_by_name
                             : ol_sightings_named(inquiry, missing->symbol);
         sighting; sighting = sighting->next_by_name) {
        const struct place *place = sighting->place;
        bool has_version = missing->version
                               ? sighting->version && same(sighting->version, missing->version)
                               : sighting->is_exported;
        if (place->reach == search.reach && has_version &&
            (search.takes_duplicates || !place->duplicates || place->older_copy) &&
            (search.reach == REACH_SHADOWED || ol_suits_link(inquiry, place)) &&
            is_plausible(inquiry, sighting))
            break;
    }
    return sighting;
}

struct choice ol_choose(struct inquiry *inquiry, const struct missing *missing,
                        struct search search)
{
    ol_survey_nearby(inquiry, search.reach);
    const struct sighting *first = next_eligible(inquiry, missing, search, NULL), *best = first;
    /* There the linker's own order of search decides. */
    if (!first || search.reach <= REACH_DEPENDENCY)
        return (struct choice){first, NULL};
    for (const struct sighting *other = first;
         (other = next_eligible(inquiry, missing, search, other));)
        best = compare(inquiry, missing, other, best) > 0 ? other : best;
    for (const struct sighting *other = first; other;
         other = next_eligible(inquiry, missing, search, other))
        if (other != best && compare(inquiry, missing, best, other) <= 0 &&
            !are_alike(inquiry, best->place, other->place))
            return (struct choice){best, other->place};
    return (struct choice){best, NULL};
}

/* An archive gives up only what is still missing, so it takes a shared library to define twice. */
static const struct place *find_conflict(struct inquiry *inquiry, const struct place *place)
{
    const struct candidate *candidate = weigh(inquiry, place);
    for (size_t i = candidate->first_sighting; i < candidate->end_sighting; i++) {
        const struct sighting *own = inquiry->sightings.items[i];
        for (const struct sighting *other = ol_sightings_named(inquiry, own->name);
             other && own->is_exported && !own->is_weak; other = other->next_by_name)
            if (other->place->candidate && other->place->candidate->is_taken &&
                other->is_exported && !other->is_weak &&
                (place->is_shared || other->place->is_shared) &&
                !(candidate->usual_rank && other->place->candidate->usual_rank))
                return other->place;
    }
    return NULL;
}

const struct place *ol_take_candidate(struct inquiry *inquiry, const struct place *place)
{
    struct candidate *candidate = place->candidate;
    if (!candidate->is_taken && !candidate->conflict) {
        candidate->conflict = find_conflict(inquiry, place);
        candidate->is_taken = !candidate->conflict;
    }
    return candidate->conflict;
}
