/* Which of a script's patterns, such as *crt0.o(.init), takes an input section. */
#include "link/link.h"

#include "base/text.h"

#include <fnmatch.h>

/* A member goes by its own name, or as "archive:member". */
static bool takes_file(const char *pattern, const char *file)
{
    const char *open = ol_ends_with(file, ")") ? strrchr(file, '(') : NULL;
    if (!open)
        return fnmatch(pattern, file, 0) == 0;
    OL_LOCAL ol_text name = {0};
    ol_text_append(&name, file, strlen(file) - 1);
    name.items[open - file] = ':';
    if (ol_ends_with(pattern, ":"))
        name.items[open - file + 1] = '\0';
    return fnmatch(pattern, name.items + (strchr(pattern, ':') ? 0 : open - file + 1), 0) == 0;
}

const ol_item *ol_rule_for_section(const ol_replay *replay, const char *file, const char *section,
                                   enum ol_item_kind kind)
{
    OL_EACH (rule, &replay->rules) {
        bool counts = kind == OL_ITEM_KEEP
                          ? rule->kind == kind
                          : rule->kind == OL_ITEM_PLACE || rule->kind == OL_ITEM_DROP;
        const char *sections = counts ? strrchr(rule->value, ' ') + 1 : NULL;
        if (!sections || fnmatch(sections, section, 0) != 0)
            continue;
        char *files = ol_allocated(strndup(rule->value, (size_t)(sections - 1 - rule->value)));
        bool takes = takes_file(files, file);
        free(files);
        if (takes)
            return rule->kind == kind ? rule : NULL;
    }
    return NULL;
}
