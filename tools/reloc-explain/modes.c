/* From the command line to layouts: a model link, a finished link, a link line, load time or a
 * process. */
#include "reloc-explain/reloc.h"

#include "base/file.h"
#include "common/escape.h"
#include "common/link.h"
#include "common/parallel.h"
#include "common/progress.h"
#include "common/walk.h"

typedef OL_VECTOR(ol_file *) file_list;

static ol_file *open_file(struct out *out, const char *path)
{
    ol_error error;
    ol_file *file = ol_file_open(path, &error);
    if (!file)
        report_error(out, path, &error);
    return file;
}

static void close_files(file_list *files)
{
    OL_EACH (file, files)
        ol_file_close(*file);
    free(files->items);
}

static ol_layout_options options_from(const struct reloc_settings *settings)
{
    return (ol_layout_options){
        .size = sizeof(ol_layout_options),
        .base = settings->has_base ? &settings->base : NULL,
        .section_starts = settings->section_starts.items,
        .section_start_count = settings->section_starts.count,
        .symbols = settings->symbols.items,
        .symbol_count = settings->symbols.count,
        .sysroot = settings->sysroot,
        .library_path = settings->library_path ? settings->library_path : getenv("LD_LIBRARY_PATH"),
        .preload = settings->preload ? settings->preload : getenv("LD_PRELOAD"),
        .plugins = settings->plugins.items,
        .plugin_count = settings->plugins.count,
    };
}

/* An option that would be ignored is an error. */
static void enter_mode(struct run *run, enum mode mode)
{
    const struct reloc_settings *settings = run->settings;
    run->mode = mode;
    if (mode != MODE_MODEL && mode != MODE_MEMBERS &&
        (settings->section_starts.count || settings->symbols.count))
        usage_error(_("--section-start and --defsym are for a model link of object files"));
    if (mode == MODE_LINKED && settings->has_base)
        usage_error(
            _("--base is for a model link or for load time; a finished link has its addresses"));
    const char *for_loader = settings->sysroot         ? "--sysroot"
                             : settings->library_path  ? "--library-path"
                             : settings->preload       ? "--preload"
                             : settings->plugins.count ? "--dlopen"
                                                       : NULL;
    if (mode != MODE_LOADED && for_loader)
        usage_error(_("%s is for load time, which takes a linked program or library"), for_loader);
}

static void print_heading(struct out *out, const struct run *run, const ol_layout *layout,
                          const char *format, const char *name)
{
    if (!is_for_people(run->settings) || (layout && !ol_layout_input_count(layout)))
        return;
    out_sentence(out, format, name);
    out_char(out, '\n');
}

static void list_model(struct out *out, struct run *run, ol_layout *layout)
{
    if (run->mode == MODE_MODEL)
        print_heading(out, run, layout,
                      _("Model link: the addresses are a model's, not those of a real link."),
                      NULL);
    list_layout(out, run, layout);
}

static void explain_model(struct out *out, struct run *run, const file_list *files)
{
    ol_layout_options options = options_from(run->settings);
    list_model(out, run, ol_allocated(ol_layout_model(files->items, files->count, &options)));
}

static void explain_member(struct out *out, const struct input *input, const void *context)
{
    ol_file *file = input->file;
    explain_model(out, *(struct run *const *)context, &(file_list){&file, 1, 1});
}

static void explain_loaded(struct out *out, struct run *run, ol_file *program)
{
    ol_layout_options options = options_from(run->settings);
    ol_layout *layout = ol_allocated(ol_layout_loaded(program, &options));
    bool is_assumed = layout->base.certainty == OL_ASSUMED;
    static const char *const headings[2][2] = {
        {N_("Load time of %s. The load addresses of its libraries are assumed."),
         N_("Load time of %s. All load addresses are assumed; --base gives its own.")},
        {N_("The base relocations of %s."),
         N_("The base relocations of %s, at its preferred base; --base moves it.")}};
    print_heading(out, run, layout, _(headings[ol_file_kind(program) == OL_FILE_PE][is_assumed]),
                  ol_file_name(program));
    if (layout->inputs.count && ol_object_keeps_relocations(layout->inputs.items[0]->object))
        report_note(out, ol_file_name(program),
                    _("it has also kept the relocations of its objects; --linked shows those"));
    list_layout(out, run, layout);
}

static bool is_linked(ol_file *file)
{
    ol_object *object = ol_object_open(file, &(ol_error){0});
    bool linked = object && ol_object_header(object)->kind != OL_OBJECT_RELOCATABLE;
    ol_object_close(object);
    return linked;
}

static bool is_object(ol_file *file)
{
    enum ol_file_kind kind = ol_file_kind(file);
    return kind == OL_FILE_ELF || kind == OL_FILE_COFF || kind == OL_FILE_PE ||
           kind == OL_FILE_COFF_IMPORT;
}

/* Looks at each file. A pipe can be read only once, so it stays open in `pipes`. */
static enum mode choose_mode(struct operands names, ol_file **pipes)
{
    bool has_objects = false, has_linked = false, has_archives = false;
    for (size_t i = 0; i < names.count; i++) {
        ol_file *file = ol_file_open(names.words[i], &(ol_error){0});
        if (!file)
            continue;
        has_archives |= ol_file_kind(file) == OL_FILE_ARCHIVE;
        if (is_object(file))
            *(is_linked(file) ? &has_linked : &has_objects) = true;
        if (file->storage == OL_STORAGE_MAPPED)
            ol_file_close(file);
        else
            pipes[i] = file;
    }
    return has_objects || has_linked == has_archives ? MODE_MODEL
           : has_linked                              ? MODE_LOADED
                                                     : MODE_MEMBERS;
}

static void explain_files(struct out *out, struct run *run, struct operands names)
{
    ol_file **pipes = OL_ALLOCATE(ol_file *, names.count);
    enter_mode(run, choose_mode(names, pipes));
    file_list files = {0};
    for (size_t i = 0; run->mode != MODE_MEMBERS && i < names.count; i++) {
        ol_file *file = pipes[i] ? pipes[i] : open_file(out, names.words[i]);
        if (file && run->mode == MODE_LOADED) {
            explain_loaded(out, run, file);
            ol_file_close(file);
        } else if (file) {
            OL_PUSH(&files, file);
        }
    }
    if (run->mode == MODE_MODEL) {
        progress_stage(_("Resolving symbols"), 0);
        explain_model(out, run, &files);
    } else if (run->mode == MODE_MEMBERS) {
        print_heading(out, run, NULL,
                      _("Each member is linked on its own: the addresses are a model's, not those "
                        "of a real link."),
                      NULL);
        progress_stage(_("Explaining the members"), 0);
        walk_inputs(out, names,
                    &(struct visitor){.file = explain_member, .settings = &run, .pipes = pipes});
    }
    close_files(&files);
    free(pipes);
}

static void list_linked(struct out *out, struct run *run, ol_layout *layout, const char *output)
{
    print_heading(
        out, run, layout,
        layout->link_failed
            ? _("The link of %s fails. These are the addresses that it would have used.")
        : ol_layout_is_partial(layout)
            ? _("The partial link of %s. S and P are offsets, and each value is a new addend.")
            : _("The link of %s. Each row is computed, then compared with the output."),
        output);
    list_layout(out, run, layout);
}

static void explain_linked(struct out *out, struct run *run, struct operands names)
{
    const struct reloc_settings *settings = run->settings;
    progress_stage(_("Placing the sections"), 0);
    ol_file *output = open_file(out, settings->linked);
    ol_file *map = settings->map ? open_file(out, settings->map) : NULL;
    file_list files = {0};
    for (size_t i = 0; i < names.count; i++) {
        ol_file *file = open_file(out, names.words[i]);
        if (file)
            OL_PUSH(&files, file);
    }
    if (output && (map || !settings->map) && (files.count || !names.count))
        list_linked(out, run, ol_allocated(ol_layout_linked(output, map, files.items, files.count)),
                    settings->linked);
    close_files(&files);
    ol_file_close(map);
    ol_file_close(output);
}

static void explain_command(struct out *out, struct run *run, ol_link *link)
{
    progress_stage(_("Running the link"), 0);
    const ol_outcome *outcome = ol_link_run(link);
    bool has_output = ol_link_output(link);
    progress_stage(NULL, 0);
    check_link(link);
    show_messages(outcome->messages, outcome->program, outcome->signal);
    run->would_fail = !outcome->succeeded || ol_link_is_obstructed(link);
    if (outcome->succeeded && run->would_fail)
        report_note(out, NULL, _("the command itself would fail; link-explain can say why"));
    if (!has_output)
        report(run->would_fail ? SEVERITY_NOTE : SEVERITY_FAILURE, out, NULL,
               _("the linker wrote no output to check; link-explain can say why"));
    else if (outcome->lacks_map)
        report_note(
            out, NULL,
            _("this mold crashes when it writes a map of this link, so only your own objects "
              "are explained; another linker would show archive members too"));
    progress_stage(_("Placing the sections"), 0);
    ol_layout *layout = ol_layout_of_link(link);
    check_link(link);
    if (!has_output) {
        run->mode = MODE_MODEL;
        run->shown = SHOW_ALL;
        list_model(out, run, layout);
        return;
    }
    if (!outcome->succeeded && run->shown == SHOW_OWN && filter_is_empty(&run->settings->filter))
        run->shown = SHOW_FAULTS;
    list_linked(out, run, layout, outcome->output);
}

static void explain_process(struct out *out, struct run *run, struct operands names)
{
    const struct reloc_settings *settings = run->settings;
    const char *const *files = (const char *const *)names.words;
    ol_layout_options options = options_from(settings);
    ol_file *core = settings->core ? open_file(out, settings->core) : NULL;
    if (settings->core && !core)
        return;
    ol_layout *layout = ol_allocated(core ? ol_layout_of_core(core, files, &options)
                                          : ol_layout_of_process(settings->pid, files, &options));
    OL_LOCAL struct out pid = {0};
    out_decimal(&pid, (uint64_t)settings->pid, 0);
    print_heading(out, run, layout,
                  core ? _("The core %s. Each row is computed, then compared with its memory.")
                       : _("Process %s. Each row is computed, then compared with its memory."),
                  core ? settings->core : out_string(&pid));
    list_layout(out, run, layout);
    ol_file_close(core);
}

static void enter_process(struct run *run, struct operands operands)
{
    const struct reloc_settings *settings = run->settings;
    if ((settings->pid && settings->core) || settings->linked || operands.has_dashes ||
        settings->has_base || settings->library_path || settings->preload ||
        settings->plugins.count)
        usage_error(_("--pid and --core take the files and their addresses from the process; of "
                      "the options for those, only --sysroot applies"));
    enter_mode(run, MODE_LOADED);
}

bool explain_operands(struct out *out, const struct reloc_settings *settings,
                      struct operands operands)
{
    const struct filter *filter = &settings->filter;
    struct run run = {.settings = settings};
    bool has_command = operands.has_dashes && !settings->linked;
    if (settings->map && !settings->linked)
        usage_error(_("--map needs --linked OUTPUT"));
    if (has_command && (operands.before_dashes || !operands.count))
        usage_error(_("a link line, and nothing else, follows \"--\""));
    if (settings->pid || settings->core)
        enter_process(&run, operands);
    else if (!operands.count && !settings->linked)
        usage_error(_("no file is named"));
    if (has_command || settings->linked) {
        enter_mode(&run, MODE_LINKED);
        bool asks_for_all = settings->all || filter->addresses.count || filter->objects.count ||
                            (settings->linked && (operands.count || !settings->map));
        run.shown = is_for_people(settings) && !asks_for_all ? SHOW_OWN : SHOW_ALL;
    }
    ol_link *link = has_command ? start_link(operands.words, (ol_link_options){0}) : NULL;
    run.link = link;
    lend_threads();
    progress_start(out);
    if (!settings->summary)
        print_record_header(out, settings->format);
    if (has_command)
        explain_command(out, &run, link);
    else if (settings->linked)
        explain_linked(out, &run, operands);
    else if (settings->pid || settings->core)
        explain_process(out, &run, operands);
    else
        explain_files(out, &run, operands);
    progress_stop(out);
    ol_link_free(link);
    return finish_listing(out, &run) || run.would_fail;
}
