/* Rules for a library that is loaded too late to get what it needs. */
#include "diagnose/rules/startup.h"

#include "diagnose/evidence/load_time.h"
#include "diagnose/evidence/supplied.h"
#include "diagnose/report.h"

void ol_check_static_tls(ol_context *context)
{
    const ol_load_time *process = context->process;
    for (size_t i = 0; i < ol_loader_plugin_count(process->loader); i++) {
        const ol_plugin *plugin = ol_loader_plugin(process->loader, i);
        if (plugin->static_tls_fit < OL_TLS_TOO_LARGE)
            continue;
        const ol_loaded *largest = plugin->file;
        for (size_t k = 0; k < process->count; k++)
            if (process->files[k]->plugin == plugin &&
                process->files[k]->static_tls_size > largest->static_tls_size)
                largest = process->files[k];
        bool is_aligned = plugin->static_tls_fit == OL_TLS_TOO_ALIGNED;
        ol_report(context,
                  (ol_finding){ol_loader_is_musl(process->loader) ? OL_STATIC_TLS_MUSL
                               : is_aligned                       ? OL_STATIC_TLS_ALIGNMENT
                                                                  : OL_STATIC_TLS_SIZE,
                               .user = plugin->name, .file = largest->path,
                               .size = plugin->static_tls_size,
                               .number = is_aligned ? plugin->static_tls_alignment
                                                    : plugin->static_tls_room},
                  NULL);
    }
}

/* AddressSanitizer has to replace malloc for every library, and ends the program if it cannot. */
void ol_check_load_order(ol_context *context)
{
    const ol_load_time *process = context->process;
    const struct supplied *sanitizer = ol_supplied("__asan_init");
    const ol_loaded *first = NULL;
    for (size_t i = 1; ol_loader_has_program(process->loader) && i < process->count; i++) {
        const ol_loaded *file = process->files[i];
        if (!file->object)
            continue;
        first = first ? first : file;
        if (!ol_is_runtime(sanitizer->runtime, file->path))
            continue;
        if (file != first)
            ol_report(context,
                      (ol_finding){file->needed_by || file->plugin ? OL_LOAD_ORDER_INDIRECT
                                                                   : OL_LOAD_ORDER_BEHIND,
                                   .user = process->files[file->needed_by]->path,
                                   .file = file->path, .other_file = first->path,
                                   .detail = file->name, .option = sanitizer->option},
                      NULL);
        return;
    }
}
