/* The members of a C++ library name the same templates and callees again and again, so demangled
 * names are kept. Threads share the table without a lock: a slot is filled once and never changes.
 */
#include "nm/nm.h"

#include <stdalign.h>
#include <stdatomic.h>

enum { SLOT_COUNT = 1 << 18, PROBES = 4, STORE_SIZE = 24 << 20 };

struct known_name {
    uint32_t length, demangled_length;
    char text[]; /* the name, then the demangled one and its NUL */
};

/* A slot has the hash in its high half, and in its low half the place in `store`, plus 1. */
struct nm_names {
    atomic_size_t used;
    _Atomic uint64_t slots[SLOT_COUNT];
    alignas(struct known_name) char store[STORE_SIZE];
};

struct nm_names *nm_names_new(void)
{
    return memset(nm_allocate(1, sizeof(struct nm_names)), 0, offsetof(struct nm_names, store));
}

void nm_names_prefetch(struct nm_names *names, uint32_t later, uint32_t sooner)
{
    __builtin_prefetch(&names->slots[later % SLOT_COUNT]);
    uint64_t held = atomic_load_explicit(&names->slots[sooner % SLOT_COUNT], memory_order_relaxed);
    nm_prefetch(names->store + (uint32_t)held);
    nm_prefetch(names->store + (uint32_t)held + 128);
}

static void remember(struct nm_names *names, _Atomic uint64_t *slot, uint64_t tag,
                     struct nm_name name, struct nm_name demangled)
{
    size_t size = ol_align_up(sizeof(struct known_name) + name.length + demangled.length + 1,
                              alignof(struct known_name));
    if (atomic_load_explicit(&names->used, memory_order_relaxed) + size > STORE_SIZE)
        return;
    size_t place = atomic_fetch_add_explicit(&names->used, size, memory_order_relaxed);
    if (place + size > STORE_SIZE)
        return;
    struct known_name *known = (struct known_name *)(names->store + place);
    *known = (struct known_name){(uint32_t)name.length, (uint32_t)demangled.length};
    memcpy(mempcpy(known->text, name.text, name.length), demangled.text, demangled.length + 1);
    uint64_t empty = 0;
    atomic_compare_exchange_strong(slot, &empty, tag | (place + 1));
}

static struct nm_name demangle(const struct nm_settings *settings, struct nm_name name,
                               ol_text *buffer)
{
    const char *text = ol_demangle(name.text, settings->demangle_flags, buffer);
    return text == name.text ? name : (struct nm_name){text, buffer->count - 1};
}

struct nm_name nm_demangle(const struct nm_settings *settings, struct nm_name name, uint32_t hash,
                           ol_text *buffer)
{
    if (!hash)
        return demangle(settings, name, buffer);
    struct nm_names *names = settings->names;
    uint64_t tag = (uint64_t)hash << 32;
    for (size_t i = 0; i < PROBES; i++) {
        _Atomic uint64_t *slot = &names->slots[(hash + i) % SLOT_COUNT];
        uint64_t held = atomic_load_explicit(slot, memory_order_acquire);
        if (!held) {
            struct nm_name demangled = demangle(settings, name, buffer);
            remember(names, slot, tag, name, demangled);
            return demangled;
        }
        const struct known_name *known = (void *)(names->store + (uint32_t)held - 1);
        if ((held ^ tag) <= UINT32_MAX && known->length == name.length &&
            memcmp(known->text, name.text, name.length) == 0)
            return (struct nm_name){known->text + known->length, known->demangled_length};
    }
    return demangle(settings, name, buffer);
}
