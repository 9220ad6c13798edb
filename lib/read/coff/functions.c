#include "read/coff/functions.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "read/coff/image.h"

enum { SLOT_SIZE = 2 };

static ol_pe_function take_function(ol_cursor *cursor)
{
    uint32_t start = (uint32_t)ol_take(cursor, 4), end = (uint32_t)ol_take(cursor, 4);
    return (ol_pe_function){start, end, (uint32_t)ol_take(cursor, 4)};
}

static int by_address(const void *a, const void *b)
{
    return OL_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* In an object, .pdata$f goes with .xdata$f. Microsoft's linker merges the records into .rdata. */
static size_t find_records(const ol_object *object, size_t table, ol_pe_functions *functions)
{
    const size_t prefix = strlen(".pdata");
    if (ol_object_image(object))
        return ol_pe_section_at(object, ol_object_coff(object)->image_base +
                                            functions->records.items[functions->records.count - 1]);
    for (size_t i = functions->sections.count ? 0 : object->section_count - 1; i; i--)
        if (ol_starts_with(object->sections[i].name, ".xdata"))
            *ol_dict_at(&functions->sections, object->sections[i].name + prefix) = (uint32_t)i;
    return *ol_dict_at(&functions->sections, object->sections[table].name + prefix);
}

void ol_pe_functions_of(const ol_object *object, size_t section, ol_pe_functions *functions)
{
    functions->list.count = functions->records.count = 0;
    for (ol_cursor table = {.rest = ol_coff_stored(object, section)};;) {
        ol_pe_function function = take_function(&table);
        if (table.failed || !(function.start | function.end | function.unwind))
            break;
        OL_PUSH(&functions->list, function);
        if (!(function.unwind & 1))
            OL_PUSH(&functions->records, function.unwind);
    }
    OL_SORT(&functions->records, by_address);
    functions->record_section =
        functions->records.count ? find_records(object, section, functions) : 0;
}

void ol_pe_functions_free(ol_pe_functions *functions)
{
    free(functions->list.items);
    free(functions->records.items);
    ol_dict_free(&functions->sections);
}

static ol_bytes record_at(const ol_object *object, const ol_pe_functions *functions,
                          uint32_t address)
{
    const ol_coff *coff = ol_object_coff(object);
    ol_bytes bytes = ol_object_image(object)
                         ? ol_pe_bytes_at(object, coff->image_base + address)
                         : ol_skip(ol_coff_stored(object, functions->record_section), address);
    size_t next =
        OL_PARTITION(functions->records.items, functions->records.count, each, *each <= address);
    if (next < functions->records.count)
        bytes.size = OL_MIN(bytes.size, functions->records.items[next] - address);
    return bytes;
}

bool ol_pe_unwind_of(const ol_object *object, ol_pe_functions *functions, uint32_t address,
                     ol_pe_unwind *unwind, ol_error *error)
{
    ol_cursor record = {.rest = record_at(object, functions, address & ~UINT32_C(1))};
    *unwind = (ol_pe_unwind){.data = record.rest};
    if (address & 1) {
        unwind->chained = take_function(&record);
        return !record.failed || OL_FAIL(error, OL_ERROR_BAD_FUNCTION_TABLE);
    }
    functions->read_size += record.rest.size;
    if (functions->read_size / OL_LIMIT_NAME_SHARING > object->file->bytes.size)
        return OL_FAIL(error, OL_ERROR_OVERLAP_LIMIT, OL_LIMIT_NAME_SHARING);

    uint8_t first = (uint8_t)ol_take(&record, 1);
    unwind->version = first & 7;
    if (unwind->version == 1 || unwind->version == 2) {
        unwind->flags = first >> 3;
        unwind->prologue_size = (uint8_t)ol_take(&record, 1);
        unwind->slot_count = (uint8_t)ol_take(&record, 1);
        uint8_t frame = (uint8_t)ol_take(&record, 1);
        unwind->frame_register = frame & 0xf;
        unwind->frame_offset = frame >> 4;
        unwind->codes.rest = ol_take_bytes(&record, (size_t)unwind->slot_count * SLOT_SIZE);
        record.rest = ol_skip(record.rest, unwind->slot_count % 2 ? SLOT_SIZE : 0);
        if (unwind->flags == OL_PE_CHAINED)
            unwind->chained = take_function(&record);
        else if (unwind->flags && unwind->flags < OL_PE_CHAINED)
            unwind->handler = (uint32_t)ol_take(&record, 4);
        unwind->data = record.rest;
    }
    return !record.failed || OL_FAIL(error, OL_ERROR_BAD_FUNCTION_TABLE);
}

bool ol_pe_take_unwind_code(ol_pe_unwind *unwind, ol_pe_unwind_code *code)
{
    /* An operand is one more slot, in these units, or two more, in bytes. */
    static const uint8_t units[OL_PE_MACHINE_FRAME + 1] = {
        [OL_PE_ALLOCATE_LARGE] = 8, [OL_PE_SAVE] = 8,      [OL_PE_SAVE_FAR] = 1,
        [OL_PE_EPILOGUE] = 8,       [OL_PE_SAVE_XMM] = 16, [OL_PE_SAVE_HALF_FAR] = 1,
        [OL_PE_SAVE_XMM_FAR] = 1,
    };
    ol_cursor *codes = &unwind->codes;
    if (!codes->rest.size)
        return false;
    uint64_t slot = ol_take(codes, SLOT_SIZE);
    *code = (ol_pe_unwind_code){(uint8_t)slot, slot >> 8 & 0xf, (uint8_t)(slot >> 12), 0};
    unsigned unit = code->operation == OL_PE_ALLOCATE_LARGE && code->info
                        ? 1
                        : OL_LOOKUP(units, code->operation);
    if (code->operation == OL_PE_EPILOGUE && unwind->version == 2)
        code->amount = (uint32_t)code->info << 8 | code->offset;
    else if (code->operation == OL_PE_ALLOCATE_SMALL)
        code->amount = 8 * (code->info + 1U);
    else if (unit)
        code->amount = (uint32_t)ol_take(codes, unit == 1 ? 2 * SLOT_SIZE : SLOT_SIZE) * unit;
    codes->failed |= code->operation > OL_PE_MACHINE_FRAME;
    return !codes->failed;
}
