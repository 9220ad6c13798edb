#include "objdump/listing.h"

#include "objdump/jumps.h"

enum {
    CODE_PER_LINE = 4,
    DATA_PER_LINE = 16,
    /* Zeros are left out from this many up, or as the few that pad the end of a stretch. */
    MANY_ZEROS = 8,
    PADDING_ZEROS = 2,
    /* The page is sent on between stretches, and inside one only when it is very long. */
    USUAL_PAGE = 64 << 10,
    LARGEST_PAGE = 4 << 20,
    LONGEST_ROW = 256, /* of bytes */
};

struct listing {
    struct out *out;
    /* Lines gather here, as writing to `out` may wait for a thread that needs the disassembler. */
    struct out page;
    struct dump dump;                 /* writes to the page */
    struct out text;                  /* of one instruction */
    struct painter colours, *painter; /* for that text; NULL without colours */
    const struct labels *labels;
    struct source *source;
    struct disassembler *disassembler;
    struct decoded last; /* whose grouping of bytes also holds for the data after it */

    const struct code *code;
    struct mapping mapping;
    size_t next_relocation;
    const ol_relocation *target_relocation; /* that the instruction's target counts from */
    struct jumps jumps;
    bool finds_jumps; /* so that the text is of no use */
    bool follows_relocations;
    bool has_title;
    int address_width;
};

static void print_operand(void *context, uint64_t address)
{
    struct listing *listing = context;
    if (listing->finds_jumps)
        return;
    listing->dump.out = &listing->text;
    listing->dump.painter = listing->painter;
    print_target(&listing->dump, listing->labels, listing->code, listing->target_relocation,
                 address);
    paint_end(listing->painter, &listing->text);
    listing->dump.painter = NULL;
    listing->dump.out = &listing->page;
}

static bool has_symbol_at(void *context, uint64_t address)
{
    const struct listing *listing = context;
    if (!listing->code || address == listing->mapping.since)
        return true;
    const struct label *label =
        nearest_label(labels_in(&listing->labels->names, listing->code->section), address);
    return label && label->address == address;
}

static ol_bytes bytes_at(const struct code *code, uint64_t offset, uint64_t size)
{
    static const uint8_t zeros[LONGEST_ROW];
    size = OL_MIN(size, code->bytes.size - offset);
    return code->bytes.data ? (ol_bytes){code->bytes.data + offset, size}
                            : (ol_bytes){zeros, OL_MIN(size, sizeof zeros)};
}

/* How many zero bytes to leave out at `offset`. Code may resume with a zero, so a run that does
 * not reach `stop` ends at a multiple of four. */
static uint64_t zeros_to_skip(const struct listing *listing, uint64_t offset, uint64_t stop)
{
    const uint8_t *data = listing->code->bytes.data;
    if (listing->dump.settings->zeroes || listing->last.has_delay_slot)
        return 0;
    uint64_t end = data ? offset : stop;
    while (end < stop && !data[end])
        end++;
    uint64_t count = end - offset;
    if (end == stop)
        return count >= MANY_ZEROS || count <= PADDING_ZEROS ? count : 0;
    return count >= MANY_ZEROS ? count & ~UINT64_C(3) : 0;
}

static void print_skip(struct listing *listing, uint64_t offset, uint64_t count, uint64_t stop)
{
    out_text(&listing->page, "\t...");
    if (listing->dump.settings->file_offsets && offset + count < stop) {
        out_text(&listing->page, " (skipping ");
        out_decimal(&listing->page, count, 0);
        print_file_offset(&listing->dump, listing->code, " zeroes, resuming at file offset: 0x",
                          listing->code->address + offset + count);
    }
    out_char(&listing->page, '\n');
}

static void print_margin(struct listing *listing, const struct stretch *stretch, uint64_t offset)
{
    const struct objdump_settings *settings = listing->dump.settings;
    uint64_t address = listing->code->address + offset;
    if (settings->no_addresses) {
        out_char(&listing->page, '\t');
    } else if (settings->prefix_addresses) {
        print_prefix(&listing->dump, listing->labels, listing->code, stretch->label, address);
    } else {
        uint64_t shown = wrap_address(&listing->dump, address);
        out_spaces(&listing->page, listing->address_width - digit_count(shown, 16));
        out_hex(&listing->page, shown, 0);
        out_text(&listing->page, ":\t");
    }
    if (settings->jumps && stretch->label)
        print_jumps(&listing->page, &listing->jumps, settings->jump_palette, address);
}

/* A group that would reach past `stop` is left blank. */
static void print_groups(struct listing *listing, uint64_t offset, uint64_t size, uint64_t stop)
{
    static const char digits[] = "0123456789abcdef";
    unsigned group = listing->last.bytes_per_group;
    bool big_endian = listing->last.big_endian;
    offset = OL_MIN(offset, stop);
    ol_bytes bytes = bytes_at(listing->code, offset, stop - offset);
    if (group == 1 && size && size <= bytes.size) {
        out_hex_bytes(&listing->page, (ol_bytes){bytes.data, size}, ' ');
        out_char(&listing->page, ' ');
        return;
    }
    if (group == 4 && size == 4 && size <= bytes.size) {
        out_hex(&listing->page, ol_load(bytes.data, 4, big_endian), 8);
        out_char(&listing->page, ' ');
        return;
    }
    char *at = out_reserve(&listing->page, 3 * (size + group));
    for (size_t i = 0; i < size; i += group) {
        for (size_t j = 0; j < group && i + group <= bytes.size; j++) {
            uint8_t byte = bytes.data[i + (big_endian ? j : group - 1 - j)];
            *at++ = digits[byte >> 4];
            *at++ = digits[byte & 0xf];
        }
        *at++ = ' ';
    }
    listing->page.next = at;
}

/* The bytes, then the text, then on further lines the bytes that did not fit. */
static void print_row(struct listing *listing, const struct stretch *stretch, uint64_t offset,
                      uint64_t size, unsigned per_line)
{
    const struct objdump_settings *settings = listing->dump.settings;
    struct out *page = &listing->page;
    bool folds = !settings->wide && !settings->no_bytes && !settings->prefix_addresses;
    uint64_t shown = folds ? OL_MIN(size, per_line) : size;
    if (!settings->no_bytes) {
        unsigned group = listing->last.bytes_per_group;
        print_groups(listing, offset, shown, stretch->stop);
        unsigned spare = shown < per_line ? per_line - (unsigned)shown : 0;
        out_spaces(page, (spare + group - 1) / group * (2 * group + 1));
        out_text(page, stretch->is_data ? "    " : "\t");
    }
    out_bytes(page, listing->text.start, out_size(&listing->text));
    for (; shown < size; shown += per_line) {
        out_char(page, '\n');
        print_margin(listing, stretch, offset + shown);
        print_groups(listing, offset + shown, OL_MIN(size - shown, per_line), stretch->stop);
    }
}

static const ol_relocation *relocation_before(const struct listing *listing, uint64_t end)
{
    const struct code *code = listing->code;
    if (listing->next_relocation == code->relocations->count)
        return NULL;
    const ol_relocation *relocation = &code->relocations->items[listing->next_relocation];
    return relocation->offset - code->relocation_base < end ? relocation : NULL;
}

/* With -w the first relocation goes on the instruction's line, which is then `unfinished`. */
static void print_relocations(struct listing *listing, uint64_t end, bool unfinished)
{
    struct dump *dump = &listing->dump;
    const struct code *code = listing->code;
    bool shown = dump->settings->views & (SHOW_RELOCATIONS | SHOW_DYNAMIC_RELOCATIONS);
    for (const ol_relocation *relocation; (relocation = relocation_before(listing, end));) {
        listing->next_relocation++;
        if (!shown)
            continue;
        out_text(dump->out, dump->settings->wide ? "\t" : "\t\t\t");
        if (!dump->settings->no_addresses) {
            uint64_t address = code->address + relocation->offset - code->relocation_base;
            out_hex(dump->out, wrap_address(dump, address), 0);
            out_text(dump->out, ": ");
        }
        print_relocation_type(dump, relocation->type);
        out_char(dump->out, '\t');
        print_relocation_value(dump, code->table, relocation, true);
        out_char(dump->out, '\n');
        unfinished = false;
    }
    if (unfinished)
        out_char(dump->out, '\n');
}

/* A literal pool or a jump table among the code. */
static struct decoded decode_data(struct listing *listing, uint64_t offset, uint64_t stop)
{
    static const char *const directives[] = {[1] = ".byte", [2] = ".short", [4] = ".word"};
    const ol_header *header = &listing->dump.object->header;
    const struct code *code = listing->code;
    uint64_t left = (header->machine == EM_RISCV ? code->bytes.size : stop) - offset;
    unsigned size = mapping_data_size(&listing->mapping, code->address + offset, left);
    paint(listing->painter, &listing->text, SYNTAX_MNEMONIC);
    out_text(&listing->text, directives[size]);
    paint_end(listing->painter, &listing->text);
    out_char(&listing->text, '\t');
    paint(listing->painter, &listing->text, SYNTAX_NUMBER);
    out_text(&listing->text, "0x");
    out_hex(&listing->text, ol_load(bytes_at(code, offset, size).data, size, header->big_endian),
            2 * (int)size);
    paint_end(listing->painter, &listing->text);
    uint8_t per_line = header->machine != EM_RISCV ? 4 : size == 1 ? 6 : 8;
    return (struct decoded){(int)size, per_line, (uint8_t)size, .big_endian = header->big_endian};
}

static struct decoded decode(struct listing *listing, uint64_t offset, uint64_t stop)
{
    const struct code *code = listing->code;
    const struct dump *dump = &listing->dump;
    uint64_t address = code->address + offset;
    struct mapping *mapping = &listing->mapping;
    const char *extensions = mapping->extensions;
    listing->colours.in_comment = false;
    mapping_advance(mapping, address);
    if (mapping->extensions != extensions)
        disassembler_set_extensions(listing->disassembler, mapping->extensions);
    if (mapping->is_data && !dump->settings->all_sections)
        return decode_data(listing, offset, stop);
    disassembler_set_thumb(listing->disassembler, mapping->is_thumb);
    if (!code->bytes.data)
        disassembler_set_code(listing->disassembler, bytes_at(code, offset, LONGEST_ROW), address);

    const ol_relocation *relocation =
        listing->follows_relocations ? relocation_before(listing, offset + 1) : NULL;
    listing->target_relocation = relocation && relocation->offset == offset ? relocation : NULL;
    /* Where the bytes are meant as code, an instruction ends before the next label. */
    bool bounded = !dump->settings->all_sections &&
                   dump->object->sections[code->section].flags & OL_SECTION_CODE;
    return disassemble(listing->disassembler, address, bounded ? code->address + stop : 0,
                       listing->target_relocation);
}

bool targets_follow_relocations(const struct dump *dump)
{
    const ol_header *header = &dump->object->header;
    return header->kind == OL_OBJECT_RELOCATABLE && disassembler_needs_relocations(dump->object);
}

/* Returns how many bytes the line took; 0 where they end inside an instruction. */
static uint64_t print_line(struct listing *listing, const struct stretch *stretch, uint64_t offset)
{
    unsigned chosen = listing->dump.settings->bytes_per_line;
    if (listing->source)
        print_source(listing->source, &listing->dump, listing->code->section, offset);
    print_margin(listing, stretch, offset);
    out_clear(&listing->text);
    if (stretch->is_data) {
        unsigned per_line = chosen ? chosen : DATA_PER_LINE;
        ol_bytes bytes = bytes_at(listing->code, offset, OL_MIN(per_line, stretch->stop - offset));
        print_as_text(&listing->text, bytes);
        print_row(listing, stretch, offset, bytes.size, per_line);
        return bytes.size;
    }
    struct decoded decoded = decode(listing, offset, stretch->stop);
    decoded.bytes_per_group = OL_MAX(decoded.bytes_per_group, 1);
    if (!decoded.bytes_per_line)
        decoded.bytes_per_line = listing->last.bytes_per_line;
    listing->last = decoded;
    if (decoded.length <= 0) {
        out_text(&listing->page, out_string(&listing->text));
        out_char(&listing->page, '\n');
        return 0;
    }
    print_row(listing, stretch, offset, (uint64_t)decoded.length,
              chosen ? chosen : decoded.bytes_per_line);
    return (uint64_t)decoded.length;
}

void listing_flush(struct listing *listing)
{
    disassembler_pause(listing->disassembler);
    out_bytes(listing->out, out_string(&listing->page), out_size(&listing->page));
    out_clear(&listing->page);
}

/* Decodes the stretch once ahead of its listing. */
static void find_jumps(struct listing *listing, const struct stretch *stretch)
{
    const struct mapping mapping = listing->mapping;
    uint64_t base = listing->code->address;
    listing->finds_jumps = true;
    listing->jumps.branches.count = 0;
    for (uint64_t offset = stretch->start; listing->code->bytes.data && offset < stretch->stop;) {
        out_clear(&listing->text);
        struct decoded decoded = decode(listing, offset, stretch->stop);
        if (decoded.length <= 0)
            break;
        uint64_t target = decoded.target - base;
        if (decoded.is_branch && target >= stretch->start && target < stretch->stop)
            OL_PUSH(&listing->jumps.branches, (struct branch){base + offset, decoded.target});
        offset += (uint64_t)decoded.length;
    }
    listing->finds_jumps = false;
    if (mapping.extensions && mapping.extensions != listing->mapping.extensions)
        disassembler_set_extensions(listing->disassembler, mapping.extensions);
    listing->mapping = mapping;
    if (!jumps_arrange(&listing->jumps)) {
        listing_flush(listing);
        report_note(
            listing->out, listing->dump.input->file->name,
            _("the code at 0x%llx has more than %d jumps side by side; the longest get no arrow"),
            (unsigned long long)(base + stretch->start), MOST_LANES);
    }
}

static void print_stretch(struct listing *listing, const struct stretch *stretch)
{
    const struct code *code = listing->code;
    bool wide = listing->dump.settings->wide;
    if (listing->dump.settings->jumps && stretch->label)
        find_jumps(listing, stretch);
    if (!listing->dump.settings->prefix_addresses) {
        out_char(&listing->page, '\n');
        print_labelled(&listing->dump, code, stretch->label ? *stretch->label : (struct label){0},
                       code->address + stretch->start, listing->dump.digits);
        out_text(&listing->page, ":\n");
    }
    listing->last.has_delay_slot = false;
    listing->last.bytes_per_line = CODE_PER_LINE;

    for (uint64_t offset = stretch->start, size; offset < stretch->stop; offset += size) {
        size = zeros_to_skip(listing, offset, stretch->stop);
        bool skipped = size;
        if (skipped)
            print_skip(listing, offset, size, stretch->stop);
        else if (!(size = print_line(listing, stretch, offset)))
            break;
        if (!skipped && !wide)
            out_char(&listing->page, '\n');
        print_relocations(listing, offset + size, !skipped && wide);
        if (out_size(&listing->page) > LARGEST_PAGE)
            listing_flush(listing);
    }
}

/* Leading zeros go in fours, as far as the section's last address allows, and one stays. */
static int address_width(const struct dump *dump, const struct code *code)
{
    uint64_t end = wrap_address(dump, code->address + code->bytes.size);
    int zeros = end ? dump->digits - digit_count(end, 16) : 0;
    return dump->digits - (zeros ? (zeros - 1) & ~3 : 0);
}

void list_stretches(struct listing *listing, const struct code *code,
                    const struct stretch *stretches, size_t count)
{
    listing->code = code;
    listing->mapping = mapping_start(&listing->dump, listing->labels, code->section);
    listing->address_width = address_width(&listing->dump, code);
    disassembler_set_code(listing->disassembler, code->bytes, code->address);
    for (size_t i = 0; i < count; i++) {
        if (!i || stretches[i].start != stretches[i - 1].stop)
            listing->next_relocation =
                ol_relocations_from(code->relocations, code->relocation_base + stretches[i].start);
        print_stretch(listing, &stretches[i]);
        if (out_size(&listing->page) > USUAL_PAGE)
            listing_flush(listing);
    }
    listing->code = NULL;
}

void list_title(struct listing *listing, size_t section)
{
    listing->has_title = true;
    out_text(&listing->page, "\nDisassembly of section ");
    out_name(&listing->page, listing->dump.object->sections[section].name);
    out_text(&listing->page, ":\n");
}

static const ol_symbol *global_pointer(const struct dump *dump, const struct labels *labels)
{
    if (dump->object->header.machine == EM_RISCV)
        OL_EACH (label, &labels->names.all)
            if (ol_same(label->symbol->name, "__global_pointer$"))
                return label->symbol;
    return NULL;
}

struct listing *listing_open(struct out *out, const struct dump *dump, const struct labels *labels,
                             struct source *source, uint64_t code_size)
{
    struct listing *listing = ol_allocated(malloc(sizeof *listing));
    *listing = (struct listing){
        .out = out, .dump = *dump, .labels = labels, .source = source, .last.bytes_per_group = 1};
    listing->follows_relocations = targets_follow_relocations(dump);
    listing->dump.out = &listing->page;
    listing->dump.demangled = (ol_text){0};
    listing->colours.palette = dump->settings->palette;
    listing->painter = dump->settings->palette == NO_COLOURS ? NULL : &listing->colours;
    out_string(&listing->text); /* gives it memory, even if it stays empty */
    struct disassembler_client client = {
        .text = &listing->text,
        .options = dump->settings->disassembler_options.start,
        .painter = listing->painter,
        .print_address = print_operand,
        .has_symbol_at = has_symbol_at,
        .context = listing,
        .global_pointer = global_pointer(dump, labels),
        .code_size = code_size,
    };
    listing->disassembler = disassembler_open(dump->object, &client);
    return listing;
}

void listing_close(struct listing *listing)
{
    listing_flush(listing);
    const char *warning = disassembler_warning(listing->disassembler);
    /* No failure: hardening-check, for one, passes -M intel whatever the machine. */
    if (warning && listing->has_title)
        report_note(listing->out, listing->dump.input->file->name, "%s", warning);
    disassembler_close(listing->disassembler);
    jumps_free(&listing->jumps);
    out_free(&listing->page);
    out_free(&listing->text);
    free(listing->dump.demangled.items);
    free(listing);
}
