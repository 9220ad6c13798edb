/* Reads the output's unwind tables. */
#include "layout/linked/unwind/index.h"

#include "layout/linked/treatment.h"
#include "read/elf/object.h"

#include <dwarf.h>

bool ol_read_frame(const ol_layout *layout, ol_bytes section, uint64_t offset, struct frame *frame)
{
    Elf_Data data = {(void *)section.data, ELF_T_BYTE, EV_CURRENT, .d_size = section.size};
    Dwarf_Off next = offset;
    *frame = (struct frame){WORD_SIZE, offset, .is_cie = true};
    if (!ol_fits(section, offset, WORD_SIZE))
        return false;
    Dwarf_CFI_Entry entry;
    const ol_header *header = &layout->output->header;
    const unsigned char ident[EI_NIDENT] = {
        [EI_CLASS] = header->word_size == 8 ? ELFCLASS64 : ELFCLASS32,
        [EI_DATA] = header->big_endian ? ELFDATA2MSB : ELFDATA2LSB};
    int status = dwarf_next_cfi(ident, &data, true, offset, &next, &entry);
    /* More may follow a terminator. */
    if (status > 0)
        return true;
    frame->size = next - offset;
    if (status == 0) {
        frame->entry = entry;
        frame->is_cie = dwarf_cfi_cie_p(&entry);
        frame->cie = frame->is_cie ? offset : entry.fde.CIE_pointer;
    }
    return frame->size && ol_fits(section, offset, frame->size);
}

static uint64_t take_pointer(ol_cursor *cursor, uint8_t encoding, uint8_t word_size)
{
    enum { SIZE_BITS = 7 };
    static const uint8_t sizes[SIZE_BITS + 1] = {
        [DW_EH_PE_udata2] = 2, [DW_EH_PE_udata4] = 4, [DW_EH_PE_udata8] = 8};
    unsigned size = sizes[encoding & SIZE_BITS] ? sizes[encoding & SIZE_BITS] : word_size;
    uint64_t value = ol_take(cursor, size);
    return encoding & DW_EH_PE_signed ? (uint64_t)ol_sign_extend(value, 8 * size) : value;
}

/* How the FDEs of a CIE give their function's address. */
static uint8_t read_encoding(const ol_layout *layout, ol_bytes section, uint64_t offset)
{
    const ol_header *header = &layout->output->header;
    struct frame frame;
    const Dwarf_CIE *cie = &frame.entry.cie;
    if (!ol_read_frame(layout, section, offset, &frame) || !frame.is_cie || !cie->augmentation)
        return DW_EH_PE_absptr;
    ol_cursor cursor = {
        {cie->augmentation_data, cie->augmentation_data_size}, header->big_endian, false};
    for (const char *augmentation = cie->augmentation; *augmentation; augmentation++) {
        uint8_t encoding = strchr("LPR", *augmentation) ? (uint8_t)ol_take(&cursor, 1) : 0;
        if (*augmentation == 'R')
            return encoding;
        if (*augmentation == 'P')
            take_pointer(&cursor, encoding, header->word_size);
    }
    return DW_EH_PE_absptr;
}

static void add_record(struct table *table, uint64_t function, struct record record)
{
    OL_PUSH(&table->by_address, record);
    OL_PUSH(&table->by_function, (struct naming){function, record});
}

/* In an object it is still a relocation that names the function. */
static uint64_t function_to_be(const ol_layout *layout, const ol_output_section *output,
                               uint64_t offset)
{
    OL_EACH_RELOCATION_AT (record, &output->carried, offset) {
        const ol_symbol *symbol =
            ol_object_symbol(layout->output, OL_SYMBOLS_STATIC, record->symbol);
        if (symbol && symbol->section)
            return ol_function_at(
                layout, symbol->section,
                symbol->value + (uint64_t)ol_addend_of(layout->output, record, output->bytes));
    }
    return 0;
}

static void list_frames(const ol_layout *layout, struct table *table)
{
    const ol_header *header = &layout->output->header;
    ol_bytes bytes = table->output->bytes;
    struct frame frame;
    for (uint64_t at = 0; ol_read_frame(layout, bytes, at, &frame); at += frame.size) {
        if (frame.is_cie)
            continue;
        uint64_t address = table->output->address + at;
        uint8_t encoding = read_encoding(layout, bytes, frame.cie);
        ol_cursor cursor = {ol_skip(bytes, at + FRAME_HEADER_SIZE), header->big_endian, false};
        uint64_t function = take_pointer(&cursor, encoding, header->word_size) +
                            (encoding & DW_EH_PE_pcrel ? address + FRAME_HEADER_SIZE : 0);
        add_record(table,
                   ol_layout_is_partial(layout)
                       ? function_to_be(layout, table->output, at + FRAME_HEADER_SIZE)
                       : function & ol_mask(8U * header->word_size),
                   (struct record){address, frame.size, frame.cie});
    }
}

static void list_exidx(const ol_layout *layout, struct table *table)
{
    ol_bytes bytes = table->output->bytes;
    for (uint64_t at = 0; ol_fits(bytes, at, EXIDX_ENTRY_SIZE); at += EXIDX_ENTRY_SIZE) {
        uint64_t address = table->output->address + at;
        uint64_t word = ol_load(bytes.data + at, WORD_SIZE, layout->output->header.big_endian);
        /* A 31-bit offset, whose lowest bit marks Thumb code. */
        uint32_t function = (uint32_t)(address + (uint64_t)ol_sign_extend(word, 31));
        add_record(table, function & ~1U, (struct record){address, .size = EXIDX_ENTRY_SIZE});
    }
}

bool ol_read_sframe(ol_bytes section, bool big_endian, struct sframe *sframe)
{
    enum { MAGIC = 0xdee2, HEADER_SIZE = 28, FUNC_START_PCREL = 4 };
    static const struct {
        uint8_t record, address;
    } sizes[] = {[1] = {17, 4}, [2] = {20, 4}, [3] = {16, 8}};
    ol_cursor header = {section, big_endian, false};
    uint64_t magic = ol_take(&header, 2), version = ol_take(&header, 1),
             flags = ol_take(&header, 1);
    ol_take_bytes(&header, 3); /* the ABI, and where it keeps two registers */
    uint64_t body = HEADER_SIZE + ol_take(&header, 1), count = ol_take(&header, WORD_SIZE);
    ol_take(&header, WORD_SIZE); /* the number of rows */
    uint64_t rows_size = ol_take(&header, WORD_SIZE), records = ol_take(&header, WORD_SIZE);
    uint64_t rows = ol_take(&header, WORD_SIZE);
    if (magic != MAGIC || !version || version >= OL_COUNT(sizes))
        return false;
    *sframe = (struct sframe){
        .first = body + records,
        .count = count,
        .end = body + rows + rows_size,
        .record_size = sizes[version].record,
        .address_size = sizes[version].address,
        .counts_from_start = !(flags & FUNC_START_PCREL),
    };
    return ol_fits(section, sframe->first, sframe->count * sframe->record_size);
}

static void list_sframe(const ol_layout *layout, struct table *table)
{
    const ol_output_section *output = ol_output_named(layout, ".sframe");
    bool big_endian = layout->output->header.big_endian;
    struct sframe sframe;
    if (!output || !ol_read_sframe(output->bytes, big_endian, &sframe))
        return;
    /* GNU ld too puts tables end to end, if they are of a version that it cannot merge. */
    ol_bytes rest = ol_skip(output->bytes, sframe.end);
    if (rest.size && memmem(rest.data, rest.size, output->bytes.data, sizeof(uint16_t)))
        return;
    table->output = output;
    table->counts_from_start = sframe.counts_from_start;
    for (uint64_t i = 0; i < sframe.count; i++) {
        uint64_t at = sframe.first + i * sframe.record_size;
        int64_t distance =
            ol_sign_extend(ol_load(output->bytes.data + at, sframe.address_size, big_endian),
                           8U * sframe.address_size);
        uint64_t origin = output->address + (sframe.counts_from_start ? 0 : at);
        add_record(table, origin + (uint64_t)distance,
                   (struct record){output->address + at, .size = sframe.record_size});
    }
}

static int compare_functions(const void *left, const void *right)
{
    const struct naming *a = left, *b = right;
    return a->function != b->function ? OL_COMPARE(a->function, b->function)
                                      : OL_COMPARE(a->record.address, b->record.address);
}

/* A script may put a table inside another section. Where the map shows it there in one piece, that
 * part stands for a section. */
static const ol_output_section *find_inside(ol_linked *linked, const char *name)
{
    const ol_map_piece *first = NULL, *last = NULL, *stranger = NULL;
    for (size_t i = 0; linked->map && i < linked->map->pieces.count; i++) {
        const ol_map_piece *piece = &linked->map->pieces.items[i];
        if (!piece->size || piece->kind == OL_PIECE_FILL)
            continue;
        if (!ol_bytes_start_with((ol_bytes){(const uint8_t *)piece->name, piece->name_length},
                                 name) ||
            ol_piece_is_named(piece, ".eh_frame_hdr")) {
            stranger = first ? piece : NULL;
        } else if (stranger) {
            return NULL;
        } else {
            first = first && first->address <= piece->address ? first : piece;
            last = last && last->address >= piece->address ? last : piece;
        }
    }
    const ol_output_section *whole = first && !ol_layout_is_partial(&linked->layout)
                                         ? ol_output_at(&linked->layout, first->address)
                                         : NULL;
    if (!whole)
        return NULL;
    ol_output_section *part = OL_NEW(&linked->layout.arena, ol_output_section, 1);
    *part = *whole;
    part->flags &= ~OL_SECTION_CODE;
    part->address = first->address;
    part->bytes = ol_output_bytes(whole, first->address);
    part->size = part->bytes.size =
        OL_MIN(part->bytes.size, last->address + last->size - first->address);
    return part;
}

void ol_linked_index_unwind_tables(ol_linked *linked)
{
    static const uint8_t usual[] = {1, DW_EH_PE_pcrel | DW_EH_PE_sdata4, DW_EH_PE_udata4,
                                    DW_EH_PE_datarel | DW_EH_PE_sdata4};
    ol_layout *layout = &linked->layout;
    struct ol_unwind *unwind = linked->unwind = OL_NEW(&layout->arena, struct ol_unwind, 1);
    OL_KEEP(&layout->arena, &unwind->frames.by_address, &unwind->exidx.by_address,
            &unwind->sframe.by_address, &unwind->frames.by_function, &unwind->exidx.by_function,
            &unwind->sframe.by_function);
    const ol_output_section *header = ol_output_named(layout, ".eh_frame_hdr");
    if (header && header->bytes.size >= sizeof usual &&
        !memcmp(header->bytes.data, usual, sizeof usual))
        unwind->header = header;
    uint32_t type = layout->arch->elf.unwind_index;
    const ol_elf *elf = ol_object_elf(layout->output);
    size_t exidx = type && elf ? ol_elf_find_section(elf, type) : 0;
    unwind->exidx.output = exidx  ? &layout->outputs[exidx]
                           : type ? find_inside(linked, ".ARM.exidx")
                                  : NULL;
    unwind->frames.output = ol_output_named(layout, ".eh_frame");
    if (!unwind->frames.output)
        unwind->frames.output = find_inside(linked, ".eh_frame");
    if (unwind->frames.output)
        list_frames(layout, &unwind->frames);
    if (unwind->exidx.output)
        list_exidx(layout, &unwind->exidx);
    list_sframe(layout, &unwind->sframe);
    OL_SORT(&unwind->frames.by_function, compare_functions);
    OL_SORT(&unwind->exidx.by_function, compare_functions);
    OL_SORT(&unwind->sframe.by_function, compare_functions);
}

/* Only some linkers merge .sframe. Where the tables lie end to end, a search finds them. */
bool ol_linked_has_records(const ol_linked *linked, const ol_input *input, size_t section)
{
    enum ol_treatment treatment = ol_treatment_of(input, section);
    if (ol_layout_is_partial(&linked->layout))
        return treatment == OL_TREAT_FRAMES;
    return treatment == OL_TREAT_FRAMES || treatment == OL_TREAT_EXIDX ||
           (treatment == OL_TREAT_SFRAME && linked->unwind->sframe.output &&
            (linked->map ? linked->linker->merges_sframe
                         : !input->placements[section].start.is_known));
}

const struct record *ol_record_from(const struct table *table, ol_fact address)
{
    const record_list *list = &table->by_address;
    size_t index = OL_PARTITION(list->items, list->count, record, record->address < address.value);
    return address.is_known && index < list->count ? &list->items[index] : NULL;
}

const struct record *ol_record_naming(const struct table *table, uint64_t function, size_t turn)
{
    const struct naming *all = table->by_function.items;
    size_t index =
        OL_PARTITION(all, table->by_function.count, naming, naming->function < function) + turn;
    return index < table->by_function.count && all[index].function == function ? &all[index].record
                                                                               : NULL;
}

const struct record *ol_record_covering(const struct table *table, uint64_t function)
{
    const struct naming *all = table->by_function.items;
    size_t after =
        OL_PARTITION(all, table->by_function.count, naming, naming->function <= function);
    return after ? &all[after - 1].record : NULL;
}

/* A row of .eh_frame_hdr's table. Both count from the start of that section. */
struct header_row {
    uint8_t function[WORD_SIZE], record[WORD_SIZE];
};

static int64_t offset_in(const uint8_t word[WORD_SIZE], const ol_linked *linked)
{
    return (int32_t)ol_load(word, WORD_SIZE, linked->layout.output->header.big_endian);
}

const struct record *ol_record_in_header(const ol_linked *linked, uint64_t function)
{
    enum { TABLE_START = 3 * WORD_SIZE }; /* after the encodings, a pointer and the count */
    const ol_output_section *header = linked->unwind->header;
    if (!header)
        return NULL;
    ol_bytes table = ol_skip(header->bytes, TABLE_START);
    const struct header_row *rows = (const struct header_row *)table.data;
    size_t count = table.size / sizeof *rows;
    int64_t wanted = (int32_t)(function - header->address);
    size_t index = OL_PARTITION(rows, count, row, offset_in(row->function, linked) < wanted);
    if (index == count || offset_in(rows[index].function, linked) != wanted)
        return NULL;
    uint64_t address = header->address + (uint64_t)offset_in(rows[index].record, linked);
    return ol_record_from(&linked->unwind->frames, ol_known(address, OL_DERIVED));
}
