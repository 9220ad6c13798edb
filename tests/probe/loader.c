/* probe-loader FILE [SYSROOT]: prints what would be loaded, then each file's bindings. The loader's
 * variables are read from PROBE_LIBRARY_PATH, PROBE_PRELOAD and PROBE_PLATFORM. */
#include "loader/loader.h"

#include "common/error_text.h"
#include "common/report.h"

static void print_file(struct out *out, const ol_loader *loader, const ol_loaded *file)
{
    static const char *const places[] = {"nowhere", "program", "interpreter", "path",  "rpath",
                                         "env",     "runpath", "cache",       "system"};
    out_printf(out, "load|%s|%s|%s|%s", file->name, file->path ? file->path : "-",
               places[file->found_by], ol_loader_file(loader, file->needed_by)->name);
    if (file->error.code) {
        out_char(out, '|');
        describe_error(out, &file->error);
    }
    out_char(out, '\n');
}

static void print_bindings(struct out *out, const ol_loader *loader, size_t index)
{
    const ol_loaded *file = ol_loader_file(loader, index);
    ol_relocations list = {0};
    ol_error error;
    if (file->object && !ol_object_dynamic_relocations(file->object, &list, &error))
        report_error(out, file->path, &error);
    OL_EACH (relocation, &list) {
        const ol_symbol *reference =
            ol_object_symbol(file->object, OL_SYMBOLS_DYNAMIC, relocation->symbol);
        if (!reference || reference->binding == OL_BIND_LOCAL)
            continue;
        ol_binding binding =
            ol_loader_bind(loader, index, relocation->symbol,
                           ol_lookup_class_of(file->object->arch, relocation->type));
        out_printf(out, "bind|%s|%s|%s|%s%s\n", file->path, reference->name,
                   binding.file ? binding.file->path : "-",
                   binding.file && binding.symbol->version ? binding.symbol->version : "-",
                   binding.doubt ? "|doubt" : "");
    }
    ol_relocations_free(&list);
}

int main(int argc, char **argv)
{
    if (argc < 2)
        fatal("usage: probe-loader FILE [SYSROOT]");
    ol_loader_options options = {argv[2], getenv("PROBE_LIBRARY_PATH"), getenv("PROBE_PRELOAD"),
                                 getenv("PROBE_PLATFORM")};
    struct out out = out_standard();
    ol_error error;
    ol_file *file = ol_file_open(argv[1], &error);
    ol_object *program = file ? ol_object_open(file, &error) : NULL;
    ol_arena arena = {0};
    ol_loader *loader = program ? ol_loader_open(&arena, program, &options, &error) : NULL;
    if (!loader)
        report_error(&out, argv[1], &error);
    for (size_t i = 0; loader && i < ol_loader_file_count(loader); i++)
        print_file(&out, loader, ol_loader_file(loader, i));
    for (size_t i = 0; loader && i < ol_loader_file_count(loader); i++)
        print_bindings(&out, loader, i);
    ol_arena_free(&arena);
    ol_object_close(program);
    ol_file_close(file);
    return finish_output(&out);
}
