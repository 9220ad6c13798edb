/* What the layouts of load time share. */
#pragma once

#include "layout/layout.h"
#include "loader/loader.h"
#include "read/elf/by_address.h"

typedef struct ol_load_request {
    ol_file *program;
    ol_layout_options options;
} ol_load_request;

/* Where the relocations of one class against one symbol lead. */
struct binding {
    const ol_reference *reference;
    ol_symbol definition;
};

struct module {
    const ol_loaded *file;
    ol_object *object; /* the file's, or `image.program` */
    ol_fact base;
    ol_tls_block tls;

    /* Only of an input. */
    bool is_input;
    const ol_elf_by_address *relocations;
    struct binding *bindings;
    uint32_t *binding_numbers; /* by symbol and class, from 1 */
    size_t place_count;        /* of those */
};

struct image {
    ol_layout layout;
    /* NULL where a process has it. Opened twice, since a libelf handle is for one thread. */
    ol_object *program, *for_loader;
    ol_loader *loader;
    struct module *modules; /* as the loader numbers its files */
};

static inline const struct image *image_of(const ol_layout *layout)
{
    return (const struct image *)layout;
}

static inline const struct module *module_of(const ol_input *input)
{
    return input->state;
}

/* loaded.c: the parts of its ol_layout_kind, and the steps after the loader's. */
bool ol_loaded_read(const ol_layout *layout, const ol_input *input, size_t section,
                    ol_bytes *contents, ol_relocations *list, ol_error *error);
void ol_loaded_resolve(const ol_layout *layout, ol_site *site);
ol_fact ol_loaded_term(const ol_layout *layout, const ol_site *site, enum ol_letter letter,
                       size_t choice);
void ol_loaded_bind(const struct image *image, const ol_loaded *file, const ol_symbol *symbol,
                    ol_target *target);
void ol_loaded_place_modules(struct image *image, const uint64_t *base);
/* Those modules that are marked `is_input`. */
void ol_loaded_add_inputs(struct image *image);

/* pe.c */
extern const ol_layout_kind ol_moved_image;
