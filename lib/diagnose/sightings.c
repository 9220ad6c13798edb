/* The definitions that have been seen, by name and by the last part of a C++ name. */
#include "diagnose/inquiry.h"

#include "base/limits.h"

enum { SHORT_WALK = 32 };

static void chain(struct inquiry *inquiry, struct sighting_index *index, const char *key,
                  struct sighting *sighting)
{
    uint32_t *number = ol_inquiry_slot(inquiry, &index->by_key, key);
    if (!*number) {
        ADD(inquiry, &index->firsts, sighting);
        ADD(inquiry, &index->lasts, sighting);
        *number = (uint32_t)index->firsts.count;
        return;
    }
    struct sighting **last = &index->lasts.items[*number - 1];
    *(index == &inquiry->names ? &(*last)->next_by_name : &(*last)->next_by_stem) = sighting;
    *last = sighting;
}

static const struct sighting *first_in(const struct sighting_index *index, const char *key)
{
    uint32_t number = ol_map_get(&index->by_key, key, strlen(key));
    return number ? index->firsts.items[number - 1] : NULL;
}

const struct sighting *ol_sightings_named(struct inquiry *inquiry, const char *symbol)
{
    return first_in(&inquiry->names, symbol);
}

const struct sighting *ol_first_alike(struct inquiry *inquiry, const char *stem)
{
    if (!inquiry->indexed_stems) {
        inquiry->indexed_stems = true;
        OL_EACH (entry, &inquiry->sightings) {
            struct sighting *sighting = *entry;
            if (!is_on_line(sighting->place))
                break;
            struct name *name = NEW(inquiry, struct name, 1);
            *name = ol_name_of(inquiry, sighting->name);
            sighting->parts = name;
            chain(inquiry, &inquiry->stems, name->stem, sighting);
        }
    }
    inquiry->walk_start = inquiry->alike_steps;
    return first_in(&inquiry->stems, stem);
}

/* Thousands of classes may share a method's name. Once the budget is spent, walks are short. */
const struct sighting *ol_next_alike(struct inquiry *inquiry, const struct sighting *sighting)
{
    bool is_spent =
        ++inquiry->alike_steps > OL_MAX(OL_LIMIT_LOOKALIKES, inquiry->walk_start + SHORT_WALK);
    return ol_stops_at(inquiry, OL_STOP_LOOKALIKES, is_spent && sighting->next_by_stem)
               ? NULL
               : sighting->next_by_stem;
}

void ol_add_sighting(struct inquiry *inquiry, struct sighting found)
{
    ol_arena *arena = &inquiry->diagnosis->arena;
    struct sighting *sighting = NEW(inquiry, struct sighting, 1);
    /* The compiler names its copies of a static function f.constprop.0, f.isra.0 or f.part.0. */
    size_t length =
        found.is_local && found.is_function ? strcspn(found.name, ".") : strlen(found.name);
    found.name = ol_inquiry_have(inquiry, ol_arena_copy(arena, found.name, length));
    found.version = found.version ? TEXT(inquiry, "%s", found.version) : NULL;
    *sighting = found;
    ADD(inquiry, &inquiry->sightings, sighting);
    chain(inquiry, &inquiry->names, sighting->name, sighting);
}
