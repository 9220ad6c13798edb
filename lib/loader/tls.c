/* Whether a plugin's initial-exec TLS fits. Such code has its variables at a fixed distance from
 * the thread pointer, in a block that is sized as the program starts. glibc adds a reserve for
 * dlopen, and rounds the whole up to the block's alignment:
 *
 *     a plugin with 1664 bytes fits, one with 1700 may, and one with 1728 does not
 *
 * The reserve is the same on x86, ARM, AArch64 and RISC-V. musl has none. */
#include "loader/state.h"

enum {
    RESERVE = 1664,
    USUAL_ALIGNMENT = 64, /* x86's, and no other machine's is stricter */
};

static GElf_Phdr block_of(const struct library *library)
{
    const ol_elf *elf = library->loaded.object ? library->view.elf : NULL;
    for (size_t i = 0; elf && i < elf->segment_count; i++)
        if (elf->segments[i].p_type == PT_TLS)
            return elf->segments[i];
    return (GElf_Phdr){0};
}

void ol_loader_want_static_tls(const struct library *from, struct library *owner)
{
    if (!owner->loaded.plugin || owner->loaded.static_tls_size)
        return;
    ol_plugin *plugin = (ol_plugin *)from->loaded.plugin;
    GElf_Phdr block = block_of(owner);
    owner->loaded.static_tls_size = block.p_memsz;
    plugin->static_tls_size = ol_extent(plugin->static_tls_size, block.p_memsz, 1);
    plugin->static_tls_alignment = OL_MAX(plugin->static_tls_alignment, block.p_align);
}

/* `used` is what the plugins before it took. */
static enum ol_tls_fit fit_of(const ol_plugin *plugin, uint64_t used, uint64_t reserve,
                              uint64_t alignment)
{
    uint64_t total = ol_extent(used, plugin->static_tls_size, 1);
    if (!plugin->static_tls_size)
        return OL_TLS_FITS;
    if (!reserve || (total > reserve && total - reserve >= alignment))
        return OL_TLS_TOO_LARGE;
    if (plugin->static_tls_alignment > alignment)
        return OL_TLS_TOO_ALIGNED;
    return total > reserve ? OL_TLS_MAY_FIT : OL_TLS_FITS;
}

void ol_loader_fit_static_tls(ol_loader *loader)
{
    uint64_t reserve = loader->is_musl ? 0 : RESERVE, alignment = USUAL_ALIGNMENT, used = 0;
    OL_EACH (library, &loader->global)
        alignment = OL_MAX(alignment, block_of(*library).p_align);
    for (size_t i = 0; i < loader->options.plugin_count; i++) {
        ol_plugin *plugin = &loader->plugins[i].shown;
        plugin->static_tls_room = reserve - OL_MIN(used, reserve);
        plugin->static_tls_fit = fit_of(plugin, used, reserve, alignment);
        if (plugin->static_tls_fit <= OL_TLS_MAY_FIT)
            used += plugin->static_tls_size;
    }
}
