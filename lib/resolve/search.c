/* Which members leave an archive.
 *
 * GNU ld and gold walk the index from the top, pull each member that defines a wanted name, and
 * walk it again until nothing changes. That is quadratic, so here a name that becomes wanted queues
 * its index entries instead, under the pass and the position at which the walk would meet them.
 * With the index `b: b.o, a: a.o, c: c.o`, where a is wanted and a.o needs b and c:
 *
 *     pass 0, entry 1    a.o    queues c for this pass, and b, which is behind, for the next
 *     pass 0, entry 2    c.o
 *     pass 1, entry 0    b.o
 *
 * lld and mold remember every offer, and take the first whenever its name is wanted. mold looks
 * for a strong definition before a weak one, and for that before a common one. */
#include "resolve/steps.h"

#include "base/file.h"
#include "read/archive/archive.h"

struct ol_search {
    size_t first_offer, end_offer;
    bool in_view;              /* being searched, or in a group that is still open */
    uint64_t now;              /* the pass, above the index of the next offer */
    OL_VECTOR(uint64_t) queue; /* a heap of such times */
};

static void enqueue(struct ol_search *search, uint32_t offer)
{
    uint64_t time = (search->now >> 32 << 32) + offer;
    if (time < search->now)
        time += UINT64_C(1) << 32;
    OL_RESERVE(&search->queue, 1);
    size_t at = search->queue.count++;
    for (; at && search->queue.items[(at - 1) / 2] > time; at = (at - 1) / 2)
        search->queue.items[at] = search->queue.items[(at - 1) / 2];
    search->queue.items[at] = time;
}

static uint32_t dequeue(struct ol_search *search)
{
    uint64_t *heap = search->queue.items;
    size_t count = --search->queue.count, at = 0;
    uint64_t first = heap[0], last = heap[count];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    search->now = first + 1;
    return (uint32_t)first;
}

static void take(ol_resolver *resolver, ol_offer offer)
{
    if (resolver->linker->queues_members) {
        offer.global->flags |= OL_GLOBAL_PROMISED;
        OL_PUSH(&resolver->queued, offer);
    } else {
        ol_resolver_pull(resolver, resolver->inputs.items[offer.archive], offer.member,
                         offer.global);
    }
}

void ol_resolver_read_queue(ol_resolver *resolver)
{
    for (size_t i = 0; i < resolver->queued.count; i++) {
        ol_offer offer = resolver->queued.items[i];
        ol_link_input *archive = resolver->inputs.items[offer.archive];
        offer.global->flags &= ~OL_GLOBAL_PROMISED;
        if (!archive->pulled[offer.member])
            ol_resolver_pull(resolver, archive, offer.member, offer.global);
        ol_resolver_read_references(resolver);
    }
    resolver->queued.count = 0;
}

const ol_offer *ol_resolver_first_offer(const ol_resolver *resolver, const ol_global *global)
{
    const ol_offer *offers = resolver->offers.items;
    return global->last_offer ? &offers[offers[global->last_offer - 1].next - 1] : NULL;
}

static bool outranks(const ol_offer *offer, const ol_global *global)
{
    if (global->state == OL_GLOBAL_COMMON)
        return offer->rank > OL_RANK_COMMON && !(global->flags & OL_GLOBAL_SHADOWED);
    return global->state == OL_GLOBAL_SHARED && global->flags & OL_GLOBAL_NEEDED &&
           offer->rank > ol_rank_of(ol_global_definition(global));
}

void ol_resolver_outbid(ol_resolver *resolver, const ol_global *global)
{
    if (resolver->linker->archives != OL_PULLS_AT_END || !resolver->extracts_at_once)
        return;
    const ol_offer *offer = ol_resolver_first_offer(resolver, global);
    if (offer && outranks(offer, global) &&
        !resolver->inputs.items[offer->archive]->pulled[offer->member])
        take(resolver, *offer);
}

void ol_resolver_want(ol_resolver *resolver, ol_global *global)
{
    for (uint32_t at = global->last_offer; at;) {
        at = resolver->offers.items[at - 1].next;
        const ol_offer *offer = &resolver->offers.items[at - 1];
        ol_link_input *archive = resolver->inputs.items[offer->archive];
        if (resolver->extracts_at_once && at <= resolver->offers_reached &&
            !archive->pulled[offer->member]) {
            take(resolver, *offer);
            return;
        }
        if (archive->search->in_view)
            enqueue(archive->search, at - 1);
        if (at == global->last_offer)
            return;
    }
}

const ol_link_input *ol_resolver_next_offer(const ol_resolver *resolver, const ol_global *global,
                                            size_t *cursor, size_t *member)
{
    if (*cursor == global->last_offer)
        return NULL;
    const ol_offer *offers = resolver->offers.items;
    *cursor = offers[(*cursor ? *cursor : global->last_offer) - 1].next;
    *member = offers[*cursor - 1].member;
    return resolver->inputs.items[offers[*cursor - 1].archive];
}

static void add_offer(ol_resolver *resolver, const ol_link_input *archive, ol_index_entry entry,
                      enum ol_rank rank)
{
    ol_global *global = ol_resolver_intern_symbol(resolver, entry.name, archive->file->bytes);
    OL_RESERVE(&resolver->offers, 1);
    uint32_t self = (uint32_t)++resolver->offers.count;
    ol_offer *offer = &resolver->offers.items[self - 1];
    *offer = (ol_offer){global, archive->number, (uint32_t)entry.member, self, rank};
    const ol_offer *first = ol_resolver_first_offer(resolver, global);
    if (first) {
        offer->next = resolver->offers.items[global->last_offer - 1].next;
        resolver->offers.items[global->last_offer - 1].next = self;
    }
    if (!first || rank <= first->rank || resolver->linker->archives != OL_PULLS_AT_END)
        global->last_offer = self;
}

static bool peek(const ol_resolver *resolver, const ol_link_input *archive, size_t member,
                 ol_link_input *into, ol_arena *arena)
{
    *into = (ol_link_input){0};
    into->file = ol_archive_extract(archive->archive, member, &into->error);
    return into->file && ol_link_input_open(into, resolver->readable, arena);
}

static void offer_members(ol_resolver *resolver, const ol_link_input *archive)
{
    for (size_t i = 0; i < ol_archive_member_count(archive->archive); i++) {
        ol_link_input member;
        ol_arena arena = {0};
        if (peek(resolver, archive, i, &member, &arena))
            for (size_t j = 0; j < member.symbol_count; j++)
                if (ol_input_exports(&member, &member.symbols[j]))
                    add_offer(resolver, archive, (ol_index_entry){member.symbols[j].name, i},
                              ol_rank_of(&member.symbols[j]));
        ol_link_input_close(&member);
        ol_arena_free(&arena);
    }
}

/* lld and mold never trust the index. The others refuse an archive that has none, which is for a
 * diagnosis to point out; here its members speak for themselves. */
static void read_offers(ol_resolver *resolver, ol_link_input *archive)
{
    archive->search->first_offer = resolver->offers.count;
    if (archive->archive->index.width && resolver->linker->archives == OL_PULLS_IN_ORDER) {
        OL_LOCAL ol_index index = {0};
        if (!ol_archive_index(archive->archive, &index, &archive->error))
            ol_resolver_refuse(resolver, archive);
        OL_EACH (entry, &index)
            add_offer(resolver, archive, *entry, OL_RANK_STRONG);
    } else {
        offer_members(resolver, archive);
    }
    archive->search->end_offer = resolver->offers.count;
}

static bool replaces_common(const ol_resolver *resolver, const ol_link_input *archive,
                            ol_offer offer)
{
    bool takes_any = resolver->linker->trades == OL_TRADES_FOR_ANY;
    if (offer.global->state != OL_GLOBAL_COMMON || !resolver->trades_commons ||
        (offer.global->flags & OL_GLOBAL_SHADOWED && !takes_any))
        return false;
    ol_link_input member;
    ol_arena arena = {0};
    bool replaces = false;
    if (peek(resolver, archive, offer.member, &member, &arena) &&
        member.header.format == OL_FORMAT_ELF)
        for (size_t i = 0; !replaces && i < member.symbol_count; i++) {
            const ol_symbol *symbol = &member.symbols[i];
            replaces = symbol->binding == OL_BIND_GLOBAL && symbol->place == OL_SYMBOL_IN_SECTION &&
                       (symbol->kind != OL_KIND_FUNCTION || takes_any) &&
                       ol_same(symbol->name, offer.global->name);
        }
    ol_link_input_close(&member);
    ol_arena_free(&arena);
    return replaces;
}

static void consider(ol_resolver *resolver, ol_link_input *archive, ol_offer offer)
{
    if (archive->pulled[offer.member] ||
        !(ol_global_is_wanted(offer.global) || replaces_common(resolver, archive, offer)))
        return;
    take(resolver, offer);
    ol_resolver_read_references(resolver);
}

void ol_resolver_search(ol_resolver *resolver, ol_link_input *archive)
{
    ol_resolver_log(resolver, (ol_event){.kind = OL_EVENT_SEARCH, .input = archive});
    if (!archive->search) {
        archive->search = OL_NEW(&resolver->arena, struct ol_search, 1);
        OL_KEEP(&resolver->arena, &archive->search->queue);
        read_offers(resolver, archive);
    }
    struct ol_search *search = archive->search;
    bool in_order = resolver->linker->archives == OL_PULLS_IN_ORDER;
    for (size_t i = search->first_offer; !search->in_view && i < search->end_offer; i++) {
        ol_offer offer = resolver->offers.items[i];
        resolver->offers_reached = OL_MAX(resolver->offers_reached, i + 1);
        if (resolver->extracts_at_once)
            consider(resolver, archive, offer);
        else if (in_order &&
                 (ol_global_is_wanted(offer.global) || offer.global->state == OL_GLOBAL_COMMON))
            enqueue(search, (uint32_t)i);
    }
    search->in_view = in_order;
    while (search->queue.count)
        consider(resolver, archive, resolver->offers.items[dequeue(search)]);
    search->now = 0;
}

bool ol_search_has_work(const ol_link_input *archive)
{
    return archive->search && archive->search->queue.count;
}

void ol_search_leave(ol_link_input *archive)
{
    archive->search->in_view = false;
    archive->search->queue.count = 0;
}
