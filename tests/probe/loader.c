/* probe-loader FILE [SYSROOT]: prints what would be loaded, then each file's facts and bindings.
 *
 *     PROBE_LIBRARY_PATH, PROBE_PRELOAD    stand for the loader's variables
 *     PROBE_DLOPEN                         plugins, with spaces between them
 *     PROBE_TRACE=NAME                     adds the whole search for that library
 *     PROBE_WHY=NAME                       adds the definitions that the last file sees
 *     PROBE_FAULTS                         leaves out the bindings that succeed */
#include "loader/loader.h"

#include "common/error_text.h"
#include "common/report.h"

static const char *const places[] = {"nowhere", "program", "interpreter", "path",  "rpath",
                                     "env",     "runpath", "cache",       "system"};

static const char *or_dash(const char *text)
{
    return text ? text : "-";
}

static const char *path_of(const ol_loaded *file)
{
    return or_dash(file ? file->path : NULL);
}

static void end_line(struct out *out, const ol_error *error)
{
    if (error->code) {
        out_char(out, '|');
        describe_error(out, error);
    }
    out_char(out, '\n');
}

static void print_file(struct out *out, const ol_loader *loader, const ol_loaded *file)
{
    out_printf(out, "load|%s|%s|%s|%s", file->name, path_of(file), places[file->found_by],
               ol_loader_file(loader, file->needed_by)->name);
    end_line(out, &file->error);
}

static void print_run_path(struct out *out, const ol_loaded *file, const ol_run_path *path)
{
    OL_EACH (directory, &path->directories)
        out_printf(out, "%s|%s|%s|%s\n", path == &file->rpath ? "rpath" : "runpath", file->name,
                   directory->written, or_dash(directory->path));
}

static void print_facts(struct out *out, const ol_loaded *file)
{
    out_printf(out, "file|%s|soname=%s|through=%s|plugin=%s|%s\n", file->name,
               or_dash(file->soname), path_of(file->found_through),
               file->plugin ? file->plugin->name : "-", file->binds_now ? "now" : "lazy");
    if (file->rival)
        out_printf(out, "rival|%s|%s\n", file->name, file->rival);
    print_run_path(out, file, &file->rpath);
    print_run_path(out, file, &file->runpath);
    OL_EACH (need, &file->needs)
        out_printf(out, "need|%s|%s|%s\n", file->name, need->name, path_of(need->file));
    OL_EACH (version, &file->missing_versions) {
        out_printf(out, "%s|%s|%s|%s|for", version->only_warns ? "warns" : "lacks", file->path,
                   version->name, version->lacking->path);
        OL_EACH (name, &version->symbols)
            out_printf(out, " %s", *name);
        out_text(out, "|has");
        OL_EACH (name, &version->lacking->versions)
            out_printf(out, " %s", *name);
        out_char(out, '\n');
    }
}

static void print_bindings(struct out *out, const ol_loaded *file, bool only_faults)
{
    OL_EACH (reference, &file->references) {
        if (only_faults && !ol_reference_fails(reference))
            continue;
        ol_symbol symbol = ol_loaded_symbol(file, reference->symbol);
        const ol_loaded *definer = reference->bound_to;
        if (ol_reference_fails(reference))
            out_printf(out, "unbound|%s|%s|%s\n", file->path, symbol.name,
                       reference->is_lazy ? "lazy" : "now");
        if (symbol.binding != OL_BIND_LOCAL)
            out_printf(
                out, "bind|%s|%s|%s|%s%s\n", file->path, symbol.name, path_of(definer),
                or_dash(definer ? ol_loaded_symbol(definer, reference->definition).version : NULL),
                reference->is_doubtful ? "|doubt" : "");
    }
}

static void print_plugin(struct out *out, const ol_plugin *plugin)
{
    static const char *const fits[] = {"fits", "may fit", "too large", "too aligned"};
    out_printf(out, "plugin|%s|%s|%ju|%s\n", plugin->name, path_of(plugin->file),
               (uintmax_t)plugin->static_tls_size, fits[plugin->static_tls_fit]);
}

static void print_trace(struct out *out, ol_loader *loader, const ol_loaded *file)
{
    static const char *const outcomes[] = {"absent",   "dangling", "unopened", "foreign",
                                           "doubtful", "refused",  "taken"};
    OL_LOCAL ol_trials trials = {0};
    ol_loader_trace(loader, file->needed_by, file->name, true, &trials);
    OL_EACH (trial, &trials) {
        out_printf(out, "%s|%s|%s|%s|%s", trial->is_hidden ? "hidden" : "try", trial->path,
                   outcomes[trial->outcome], places[trial->source], path_of(trial->owner));
        if (trial->outcome == OL_TRIAL_FOREIGN) {
            out_char(out, '|');
            describe_machine(out, &trial->header);
        }
        end_line(out, &trial->error);
    }
}

static void print_definitions(struct out *out, const ol_loader *loader, const char *name)
{
    OL_LOCAL ol_definitions list = {0};
    ol_loader_definitions(loader, ol_loader_file_count(loader) - 1, name, &list);
    OL_EACH (definition, &list)
        out_printf(out, "%s|%s|%s\n", definition->is_in_scope ? "defines" : "conceals",
                   definition->file->path, or_dash(definition->symbol.version));
}

static void print_all(struct out *out, ol_loader *loader)
{
    const char *traced = getenv("PROBE_TRACE"), *symbol = getenv("PROBE_WHY");
    size_t count = ol_loader_file_count(loader);
    for (size_t i = 0; i < count; i++)
        print_file(out, loader, ol_loader_file(loader, i));
    for (size_t i = 0; i < count; i++) {
        const ol_loaded *file = ol_loader_file(loader, i);
        print_facts(out, file);
        print_bindings(out, file, getenv("PROBE_FAULTS"));
        if (traced && ol_same(traced, file->name))
            print_trace(out, loader, file);
    }
    for (size_t i = 0; i < ol_loader_plugin_count(loader); i++)
        print_plugin(out, ol_loader_plugin(loader, i));
    if (symbol)
        print_definitions(out, loader, symbol);
}

int main(int argc, char **argv)
{
    if (argc < 2)
        fatal("usage: probe-loader FILE [SYSROOT]");
    ol_arena arena = {0};
    OL_LOCAL ol_names plugins = {0};
    for (char *rest = ol_arena_string(&arena, getenv("PROBE_DLOPEN")); rest && *rest;)
        OL_PUSH(&plugins, strsep(&rest, " "));
    ol_loader_options options = {argv[2], getenv("PROBE_LIBRARY_PATH"), getenv("PROBE_PRELOAD"),
                                 plugins.items, .plugin_count = plugins.count};
    struct out out = out_standard();
    ol_error error;
    ol_file *file = ol_file_open(argv[1], &error);
    ol_object *program = file ? ol_object_open(file, &error) : NULL;
    ol_loader *loader = program ? ol_loader_open(&arena, program, &options, &error) : NULL;
    if (loader)
        print_all(&out, loader);
    else
        report_error(&out, argv[1], &error);
    ol_arena_free(&arena);
    ol_object_close(program);
    ol_file_close(file);
    return finish_output(&out);
}
