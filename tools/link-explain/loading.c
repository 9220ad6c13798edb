/* Linked files as operands: why each would not start, or binds wrongly. */
#include "link-explain/settings.h"

#include "base/file.h"
#include "diagnose/loading.h"
#include "link-explain/build/hook.h"

/* A script among programs is a slip that should not keep the others from being examined. */
bool are_linked_files(char *const *paths)
{
    bool has_linked = false, has_input = false;
    for (; *paths && !has_input; paths++) {
        ol_error error = {0};
        ol_file *file = ol_file_open_regular(*paths, &error);
        enum ol_file_kind kind = file ? ol_file_kind(file) : OL_FILE_UNKNOWN;
        ol_object *object = kind == OL_FILE_ELF ? ol_object_open(file, &error) : NULL;
        bool is_linked =
            kind == OL_FILE_PE || (object && object->header.kind != OL_OBJECT_RELOCATABLE);
        has_linked |= is_linked;
        has_input = (object && !is_linked) || kind == OL_FILE_ARCHIVE || kind == OL_FILE_COFF ||
                    kind == OL_FILE_LLVM_BITCODE;
        ol_object_close(object);
        ol_file_close(file);
    }
    return has_linked && !has_input;
}

static size_t count_left_to_host(const ol_loader *loader)
{
    size_t count = 0;
    for (size_t i = 0; i < ol_loader_file_count(loader); i++)
        OL_EACH (reference, &ol_loader_file(loader, i)->references)
            count += ol_reference_fails(reference);
    return count;
}

static void print_all_well(struct link_view *view, const char *path)
{
    size_t libraries = ol_loader_file_count(view->loader) - 1;
    size_t left = count_left_to_host(view->loader);
    if (ol_loader_is_static(view->loader))
        out_sentence(view->out, _("%s is static, so the loader has nothing to find for it."), path);
    else if (left)
        out_sentence(
            view->out,
            PLURAL(
                "%s finds its libraries, and leaves %zu symbol for its host to supply. To check "
                "that, name the host, and this file with --dlopen.",
                "%s finds its libraries, and leaves %zu symbols for its host to supply. To check "
                "those, name the host, and this file with --dlopen.",
                left),
            path, left);
    else
        out_sentence(view->out,
                     PLURAL("%s finds %zu library, and every symbol and version that it needs.",
                            "%s finds %zu libraries, and every symbol and version that they need.",
                            libraries),
                     path, libraries);
    out_char(view->out, '\n');
}

static void note_doubts(struct link_view *view, const char *path)
{
    for (size_t i = 0; i < ol_loader_file_count(view->loader); i++) {
        const ol_loaded *file = ol_loader_file(view->loader, i);
        if (file->rival)
            report_note(view->out, path, _("some processors would load %s, which was not checked"),
                        file->rival);
    }
    for (size_t i = 0; i < ol_loader_plugin_count(view->loader); i++) {
        const ol_plugin *plugin = ol_loader_plugin(view->loader, i);
        if (plugin->static_tls_fit == OL_TLS_MAY_FIT)
            report_note(view->out, path, _("the static TLS of %s may or may not fit"),
                        plugin->name);
    }
}

static void print_verdict(struct settings *settings, const ol_diagnosis *diagnosis,
                          const char *path)
{
    struct link_view *view = &settings->view;
    size_t count = ol_diagnosis_finding_count(diagnosis);
    bool has_own_view = settings->question != FINDINGS;
    if (count && has_own_view && (view->as_records || settings->name)) {
        link_note_faults(view, diagnosis);
    } else if (count || (view->as_records && !has_own_view)) {
        out_text(view->out, has_own_view ? "\n" : "");
        link_print_findings(view, diagnosis, NULL);
    } else if (!has_own_view) {
        print_all_well(view, path);
    }
}

static bool examine(struct settings *settings, const char *path, bool is_one_of_many)
{
    struct link_view *view = &settings->view;
    ol_error error;
    ol_file *file = ol_file_open(path, &error);
    ol_diagnosis *diagnosis = file ? ol_diagnose_loading(file, &settings->loading, &error) : NULL;
    ol_file_close(file);
    if (!diagnosis) {
        report_error(view->out, path, &error);
        return false;
    }
    bool has_findings = ol_diagnosis_finding_count(diagnosis);
    bool is_set_off =
        is_one_of_many && !view->as_records && (has_findings || settings->question != FINDINGS);
    view->loader = ol_diagnosis_loader(diagnosis);
    if (is_set_off && settings->question != LIBRARIES) {
        out_sentence(view->out, "%s:", path);
        out_char(view->out, '\n');
    }
    if (settings->question == LIBRARIES)
        link_print_libraries(view);
    else if (settings->name)
        link_print_why(view, settings->name);
    print_verdict(settings, diagnosis, path);
    note_doubts(view, path);
    out_text(view->out, is_set_off ? "\n" : "");
    view->loader = NULL;
    ol_diagnosis_free(diagnosis);
    return has_findings;
}

bool examine_loading(struct settings *settings, char *const *paths)
{
    ol_layout_options *options = &settings->loading;
    unhook();
    options->size = sizeof *options;
    options->library_path =
        options->library_path ? options->library_path : getenv("LD_LIBRARY_PATH");
    options->preload = options->preload ? options->preload : getenv("LD_PRELOAD");
    options->plugins = settings->plugins.items;
    options->plugin_count = settings->plugins.count;
    bool has_findings = false;
    for (char *const *path = paths; *path; path++) {
        report_working_on(*path);
        has_findings |= examine(settings, *path, paths[1]);
    }
    return has_findings;
}
