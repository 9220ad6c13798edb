#include "diagnose/inquiry.h"

void ol_inquiry_check(struct inquiry *inquiry, bool allocated)
{
    if (!allocated)
        longjmp(inquiry->out_of_memory, 1);
}

void *ol_inquiry_have(struct inquiry *inquiry, const void *memory)
{
    ol_inquiry_check(inquiry, memory);
    return (void *)memory;
}

uint32_t *ol_inquiry_slot(struct inquiry *inquiry, ol_map *map, const char *key)
{
    return ol_inquiry_have(inquiry, ol_map_put(map, key, strlen(key)));
}

bool ol_inquiry_is_new(struct inquiry *inquiry, ol_map *set, const char *key)
{
    return !(*ol_inquiry_slot(inquiry, set, key))++;
}

const char *ol_inquiry_folder(struct inquiry *inquiry, const char *path)
{
    return ol_inquiry_have(inquiry, ol_folder_of(&inquiry->diagnosis->arena, path));
}

bool ol_stops_at(struct inquiry *inquiry, enum ol_stop stop, bool is_reached)
{
    inquiry->diagnosis->stops |= (unsigned)is_reached << stop;
    return is_reached;
}

void ol_report(struct inquiry *inquiry, ol_finding finding, const char *key)
{
    ol_diagnosis *diagnosis = inquiry->diagnosis;
    uint32_t own = 0, *fault = &own;
    if (key)
        fault = ol_inquiry_slot(inquiry, &inquiry->fault_by_key,
                                TEXT(inquiry, "%d %s", (int)finding.form, key));
    inquiry->fault_is_new = !*fault;
    if (!*fault)
        *fault = (uint32_t)++diagnosis->fault_count;
    finding.fault = *fault;
    finding.is_warning |= inquiry->outcome->succeeded;
    ADD(inquiry, &diagnosis->findings, finding);
}

ol_finding ol_finding_for(const struct missing *missing, enum ol_form form, const char *file)
{
    return (ol_finding){
        .form = form,
        .symbol = missing->symbol,
        .user = missing->user ? missing->user->name : NULL,
        .site = missing->site,
        .file = file,
    };
}

void ol_note_place(struct inquiry *inquiry, ol_object *object, size_t section, uint64_t offset,
                   ol_use_site *site)
{
    if (inquiry->lines_of != object) {
        ol_lines_close(inquiry->lines);
        inquiry->lines = ol_lines_open(object);
        inquiry->lines_of = object;
    }
    ol_source_line found;
    if (!(object->sections[section].flags & OL_SECTION_CODE) ||
        !ol_lines_find(ol_inquiry_have(inquiry, inquiry->lines), section, offset, &found))
        return;
    site->function = found.function ? TEXT(inquiry, "%s", found.function) : NULL;
    site->source = found.line ? TEXT(inquiry, "%s", found.file) : NULL;
    site->line = found.line;
}

const ol_mention *ol_mention_of(const struct inquiry *inquiry, const ol_link_input *input)
{
    return input ? inquiry->mention_of[ol_input_on_line(input)->number] : NULL;
}

bool ol_input_is_own(const struct inquiry *inquiry, const ol_link_input *input)
{
    return inquiry->is_own[ol_input_on_line(input)->number];
}

bool ol_starts_with_any(const char *text, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (ol_starts_with(text, *prefixes))
            return true;
    return false;
}
