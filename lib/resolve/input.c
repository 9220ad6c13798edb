#include "resolve/input.h"

#include "base/error.h"
#include "read/elf/object.h"
#include "read/lto/llvm.h"

static bool use_table(ol_link_input *input, enum ol_symbol_table table)
{
    if (!ol_object_load_symbols(input->object, table, &input->error))
        return false;
    input->symbols = input->object->symbols[table].items;
    input->symbol_count = input->object->symbols[table].count;
    return true;
}

static bool read_dynamic(ol_link_input *input, ol_arena *arena)
{
    OL_LOCAL ol_elf_dynamic dynamic = {0};
    if (!ol_elf_dynamic_of(ol_object_elf(input->object), &dynamic, &input->error))
        return false;
    input->needed = OL_NEW(arena, const char *, dynamic.entries.count);
    OL_EACH (entry, &dynamic.entries)
        if (entry->d_tag == DT_NEEDED && entry->d_un.d_val < dynamic.strings.size)
            input->needed[input->needed_count++] = ol_string_at(dynamic.strings, entry->d_un.d_val);
    input->is_program = ol_elf_dynamic_value(&dynamic, DT_FLAGS_1) & DF_1_PIE;
    input->soname = ol_elf_dynamic_string(&dynamic, DT_SONAME);
    input->run_path = ol_elf_dynamic_string(
        &dynamic, ol_elf_dynamic_find(&dynamic, DT_RUNPATH) ? DT_RUNPATH : DT_RPATH);
    return true;
}

/* GCC marks an object that holds nothing but intermediate code with a common symbol. */
static bool is_slim(const ol_link_input *input)
{
    for (size_t i = 0; i < input->symbol_count; i++)
        if (input->symbols[i].place == OL_SYMBOL_COMMON &&
            strstr(input->symbols[i].name, "__gnu_lto_slim"))
            return true;
    return false;
}

static bool open_object(ol_link_input *input, unsigned readable, ol_arena *arena)
{
    input->object = ol_object_open(input->file, &input->error);
    if (!input->object)
        return false;
    input->header = input->object->header;
    if (input->header.kind == OL_OBJECT_SHARED && input->header.format == OL_FORMAT_ELF) {
        input->kind = OL_INPUT_SHARED;
        return use_table(input, OL_SYMBOLS_DYNAMIC) && read_dynamic(input, arena);
    }
    if (input->header.kind != OL_OBJECT_RELOCATABLE)
        return OL_FAIL(&input->error, OL_ERROR_ALREADY_LINKED);
    if (!use_table(input, OL_SYMBOLS_STATIC))
        return false;
    input->code = is_slim(input) ? OL_CODE_GCC : 0;
    return !(input->code & readable) || use_table(input, OL_SYMBOLS_LTO);
}

static bool open_bitcode(ol_link_input *input, unsigned readable, ol_arena *arena)
{
    input->kind = OL_INPUT_BITCODE;
    input->code = OL_CODE_LLVM;
    if (!(readable & OL_CODE_LLVM))
        return OL_FAIL(&input->error, OL_ERROR_WRONG_KIND, OL_FILE_LLVM_BITCODE);
    ol_symbols symbols;
    if (!ol_bitcode_symbols(ol_file_bytes(input->file), arena, &symbols, &input->error))
        return false;
    input->symbols = symbols.items;
    input->symbol_count = symbols.count;
    return true;
}

static bool open_archive(ol_link_input *input)
{
    input->kind = OL_INPUT_ARCHIVE;
    input->archive = ol_archive_open(input->file, &input->error);
    const ol_error *damage = input->archive ? ol_archive_damage(input->archive) : NULL;
    return input->archive && (!damage || ol_set_error(&input->error, *damage));
}

bool ol_link_input_open(ol_link_input *input, unsigned readable, ol_arena *arena)
{
    enum ol_file_kind kind = ol_file_kind(input->file);
    input->name = ol_file_name(input->file);
    return kind == OL_FILE_ARCHIVE        ? open_archive(input)
           : kind == OL_FILE_LLVM_BITCODE ? open_bitcode(input, readable, arena)
                                          : open_object(input, readable, arena);
}

void ol_link_input_close(ol_link_input *input)
{
    ol_object_close(input->object);
    ol_archive_close(input->archive);
    ol_file_close(input->file);
}
