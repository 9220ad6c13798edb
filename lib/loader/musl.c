/* What is musl's own in finding libraries. Its loader is its C library, and has no cache. */
#include "loader/state.h"

#include "base/text.h"

static const char interpreter_prefix[] = "ld-musl-";

/* A library does not name its interpreter. Android's libc.so has versions, and musl's has none. */
static bool needs_musl(const ol_elf_dynamic *dynamic)
{
    OL_EACH (entry, &dynamic->entries) {
        const char *name =
            entry->d_tag == DT_NEEDED ? ol_string_at(dynamic->strings, entry->d_un.d_val) : NULL;
        if (name && (ol_starts_with(name, "libc.musl-") ||
                     (ol_same(name, "libc.so") && !ol_elf_dynamic_find(dynamic, DT_VERNEED))))
            return true;
    }
    return false;
}

static const char *machine_name(const ol_loader *loader)
{
    const ol_arch *arch = program_of(loader)->loaded.object->arch;
    return arch ? arch->loader.musl_name : NULL;
}

const char *ol_musl_interpreter(ol_loader *loader, const char *own)
{
    if (own)
        return ol_starts_with(basename(own), interpreter_prefix) ||
                       ol_same(basename(own), "libc.so")
                   ? own
                   : NULL;
    return machine_name(loader) && needs_musl(&program_of(loader)->dynamic)
               ? ol_arena_printf(&loader->arena, "/lib/%s%s.so.1", interpreter_prefix,
                                 machine_name(loader))
               : NULL;
}

bool ol_musl_is_libc(const char *name)
{
    static const char *const parts[] = {"libc.",  "libdl.",   "libm.",    "libpthread.",
                                        "librt.", "libutil.", "libxnet.", NULL};
    return ol_starts_with_any(name, parts);
}

/* The list of /opt/lib/ld-musl-x86_64.so.1 is /opt/etc/ld-musl-x86_64.path. */
const char *ol_musl_system_path(ol_loader *loader, const char *interpreter)
{
    ol_arena *arena = &loader->arena;
    const char *name = basename(interpreter);
    const char *machine = ol_starts_with(name, interpreter_prefix)
                              ? name + strlen(interpreter_prefix)
                              : machine_name(loader);
    const char *lib = *interpreter == '/' ? ol_directory_of(arena, interpreter) : "/";
    const char *list =
        machine ? ol_loader_read_text(loader, ol_arena_printf(arena, "%.*setc/%s%.*s.path",
                                                              ol_directory_length(lib), lib,
                                                              interpreter_prefix,
                                                              (int)strcspn(machine, "."), machine))
                : NULL;
    return list ? list : "/lib:/usr/local/lib:/usr/lib";
}

bool ol_musl_can_expand(const char *list)
{
    static const char *const tokens[] = {"$ORIGIN", "${ORIGIN}", NULL};
    while ((list = strchr(list, '$')))
        if (!ol_starts_with_any(list++, tokens))
            return false;
    return true;
}
