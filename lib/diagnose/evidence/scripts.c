#include "diagnose/evidence/scripts.h"

#include "base/file.h"
#include "base/limits.h"

#include <ctype.h>

const char *ol_main_script(const ol_context *context)
{
    const ol_item *last = ol_link_line_last(context->line, OL_ITEM_SCRIPT);
    OL_EACH (spec, &context->replay->specs)
        if (last && spec->item == last)
            return spec->path;
    return NULL;
}

ol_names ol_list_scripts(const ol_context *context)
{
    ol_names paths = {0};
    OL_EACH (spec, &context->replay->specs)
        if (spec->path && !spec->input &&
            (!spec->error.code || spec->item->kind == OL_ITEM_SCRIPT ||
             spec->error.code == OL_ERROR_BAD_SCRIPT))
            OL_PUSH(&paths, spec->path);
    OL_EACH (item, &context->line->items)
        if (item->kind == OL_ITEM_SYMBOL_LIST)
            OL_PUSH(&paths, item->value);
    return paths;
}

const char *ol_text_of(ol_arena *arena, const char *path)
{
    ol_file *file = ol_file_open_regular(path, &(ol_error){0});
    const char *text =
        file && file->bytes.size
            ? ol_arena_copy(arena, file->bytes.data,
                            OL_MIN(file->bytes.size, (size_t)OL_LIMIT_INCLUDED_MIB << 20))
            : "";
    ol_file_close(file);
    return text;
}

const char *ol_script_naming(ol_context *context, const char *name)
{
    OL_LOCAL ol_names scripts = ol_list_scripts(context);
    OL_EACH (path, &scripts) {
        ol_arena scratch = {0};
        bool is_named = ol_find_name(ol_text_of(&scratch, *path), name);
        ol_arena_free(&scratch);
        if (is_named)
            return *path;
    }
    return NULL;
}

const char *ol_script_for(ol_context *context, const char *section)
{
    const char *script = ol_script_naming(context, section);
    return script ? script : ol_main_script(context);
}

uint32_t ol_line_named(const char *text, const char *path)
{
    const char *at = ol_find_name(text, basename(path));
    at = at ? at + strlen(basename(path)) : "";
    return at[0] == ':' && isdigit((unsigned char)at[1]) ? (uint32_t)strtoul(at + 1, NULL, 10) : 0;
}
