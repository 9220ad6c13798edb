#include "read/raw/raw.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "read/raw/records.h"

static const uint32_t loaded = OL_SECTION_ALLOC | OL_SECTION_WRITE | OL_SECTION_STORED;

static bool no_symbols(ol_object *object, enum ol_symbol_table table, ol_symbols *symbols,
                       ol_error *error)
{
    (void)object, (void)table, (void)symbols, (void)error;
    return true;
}

static ol_section_list *start(ol_object *object, const char *format_name)
{
    object->header = (ol_header){OL_FORMAT_RAW, OL_OBJECT_OTHER, .word_size = 4};
    object->format_state = (void *)format_name;
    return ol_section_list_start(object);
}

const char *ol_raw_format_name(const ol_object *object)
{
    return object->format_state;
}

bool ol_raw_open_binary(ol_object *object, ol_error *error)
{
    static const ol_reader reader = {.symbols = no_symbols};
    uint64_t size = object->file->bytes.size;
    object->reader = &reader;
    ol_section_list_add(
        start(object, "binary"),
        (ol_section){".data", .size = size, .expanded_size = size, .flags = loaded});
    return size || OL_FAIL(error, OL_ERROR_WRONG_KIND, OL_FILE_EMPTY);
}

static bool decode(ol_object *object, size_t index, uint8_t *into, ol_error *error)
{
    const ol_section *section = &object->sections[index];
    ol_records records = {.rest = ol_skip(object->file->bytes, section->file_offset)};
    for (uint64_t done = 0; done < section->size; done += records.data.size) {
        if (!ol_records_next(&records) || records.data.size > section->size - done)
            return OL_FAIL(error, OL_ERROR_BAD_SECTION, index);
        memcpy(into + done, records.data.data, records.data.size);
    }
    return true;
}

static uint64_t line_of(ol_bytes text, const uint8_t *place)
{
    uint64_t line = 1;
    for (const uint8_t *at = text.data; at < place; at++)
        line += *at == '\n';
    return line;
}

/* A section is a run of records whose addresses follow each other. */
bool ol_raw_open_records(ol_object *object, ol_error *error)
{
    static const ol_reader reader = {.symbols = no_symbols, .inflate = decode};
    const ol_bytes text = object->file->bytes;
    object->reader = &reader;
    ol_records records = {.rest = ol_text_start(text)};
    ol_section_list *list = start(object, ol_bytes_start_with(records.rest, ":") ? "ihex" : "srec");
    for (ol_section *run = NULL; ol_records_next(&records);) {
        if (!run || records.is_detached || records.address != run->address + run->size)
            run = ol_section_list_add(
                list, (ol_section){
                          .name = ol_arena_printf(&object->arena, ".sec%zu", object->section_count),
                          .address = records.address,
                          .file_offset = (uint64_t)(records.start - text.data),
                          .flags = loaded | OL_SECTION_COMPRESSED,
                      });
        run->expanded_size = run->size += records.data.size;
    }
    object->header.entry = records.entry;
    return !records.failure || OL_FAIL(error, records.failure, line_of(text, records.start));
}
