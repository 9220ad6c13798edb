/* -d and -D: which sections are listed, and how each is cut at its labels. */
#include "objdump/listing.h"

#include "common/parallel.h"

enum { PART_SIZE = 64 << 10, WORTH_DIVIDING = 512 << 10 };

typedef OL_VECTOR(struct stretch) stretches;

struct disassembly {
    struct dump *dump;
    struct labels labels;
    struct source *source;
    struct listing *listing;
    ol_relocations relocations;
    stretches stretches;
};

static void cut_at_labels(struct disassembly *self, const struct code *code, uint64_t start,
                          uint64_t stop)
{
    const struct dump *dump = self->dump;
    struct label_list labels = labels_in(&self->labels.names, code->section);
    while (start < stop) {
        uint64_t address = code->address + start;
        size_t passed = labels_up_to(labels, address);
        uint64_t next = passed < labels.count ? labels.items[passed].address - code->address : stop;
        const struct label *label = nearest_label(labels, address);
        bool is_data = passed && dump->elf && !dump->settings->all_sections &&
                       label->symbol->kind == OL_KIND_DATA;
        struct stretch stretch = {label, start, next > start ? OL_MIN(next, stop) : stop, is_data};
        OL_PUSH(&self->stretches, stretch);
        start = stretch.stop;
    }
}

/* Whether the code of `symbol`, which has no size, ends at `next`. */
static bool ends_at(const ol_symbol *symbol, const ol_symbol *next)
{
    return symbol->kind == OL_KIND_FUNCTION ? next->kind == OL_KIND_FUNCTION
                                            : !ol_starts_with(next->name, ".L");
}

/* The offset at which the code of a label ends. `end` is that of the section's labels. */
static uint64_t end_of_code(const struct code *code, const struct label *label,
                            const struct label *end)
{
    const ol_symbol *symbol = label->symbol;
    if (symbol->kind == OL_KIND_FUNCTION && symbol->size)
        return ol_extent(label->address - code->address, 1, symbol->size);
    for (const struct label *next = label + 1; next < end; next++)
        if (next->address != next[-1].address && ends_at(symbol, next->symbol))
            return next->address - code->address;
    return UINT64_MAX;
}

/* Only the code of the labels that --disassemble asks for. */
static void cut_wanted(struct disassembly *self, const struct code *code, uint64_t start,
                       uint64_t stop)
{
    struct label_list labels = labels_in(&self->labels.names, code->section);
    const char *wanted = self->dump->settings->symbol;
    const struct label *label = nearest_label(labels, code->address + start);
    for (const struct label *end = labels.items + labels.count; label && label < end; label++) {
        const char *name = label->symbol->name;
        uint64_t offset = label->address > code->address ? label->address - code->address : 0;
        if (offset >= stop || (self->stretches.count && offset < start) ||
            !(ol_same(name, wanted) ||
              (self->dump->settings->demangle && ol_same(demangled(self->dump, name), wanted))))
            continue;
        uint64_t finish = OL_MIN(end_of_code(code, label, end), stop);
        cut_at_labels(self, code, OL_MAX(offset, start), finish);
        start = OL_MAX(start, finish);
    }
}

static bool is_listed(const struct dump *dump, const ol_section *section)
{
    const uint32_t stored_code = OL_SECTION_CODE | OL_SECTION_STORED;
    if (dump->settings->only.count)
        return section_is_chosen(dump, section->name);
    return dump->settings->all_sections || (section->flags & stored_code) == stored_code;
}

static bool read_code(struct disassembly *self, size_t index, struct code *code)
{
    const struct dump *dump = self->dump;
    unsigned views = dump->settings->views;
    *code = (struct code){.section = index, .address = section_address(dump, index)};
    ol_error error;
    if (!ol_object_contents(dump->object, index, &code->bytes, &error))
        return dump_failed(dump, &error);
    code->bytes.size = dump->object->sections[index].expanded_size;

    if (views & SHOW_DYNAMIC_RELOCATIONS && self->labels.dynamic.count) {
        code->relocations = &self->labels.dynamic;
        code->table = OL_SYMBOLS_DYNAMIC;
        code->relocation_base = dump->object->sections[index].address;
        return true;
    }
    code->relocations = &self->relocations;
    code->table = OL_SYMBOLS_STATIC;
    self->relocations.count = 0;
    if ((views & SHOW_RELOCATIONS || targets_follow_relocations(dump)) &&
        !read_relocations(dump, index, &self->relocations))
        return false;
    ol_relocations_sort(&self->relocations);
    return true;
}

/* A long section, in parts of whole stretches for several threads. */
struct parts {
    const struct disassembly *disassembly;
    const struct code *code;
    OL_VECTOR(size_t) starts; /* with one more for the end */
};

static void list_part(struct out *out, size_t part, void *context)
{
    const struct parts *parts = context;
    const struct disassembly *self = parts->disassembly;
    const size_t *start = &parts->starts.items[part];
    const struct stretch *first = &self->stretches.items[start[0]];
    size_t count = start[1] - start[0];
    struct listing *listing =
        listing_open(out, self->dump, &self->labels, NULL, first[count - 1].stop - first->start);
    list_stretches(listing, parts->code, first, count);
    listing_close(listing);
}

static void list_in_parts(const struct disassembly *self, const struct code *code)
{
    struct parts parts = {.disassembly = self, .code = code};
    uint64_t size = 0;
    for (size_t i = 0, filled = PART_SIZE; i < self->stretches.count; i++) {
        if (filled >= PART_SIZE) {
            OL_PUSH(&parts.starts, i);
            filled = 0;
        }
        filled += self->stretches.items[i].stop - self->stretches.items[i].start;
        size += self->stretches.items[i].stop - self->stretches.items[i].start;
    }
    OL_PUSH(&parts.starts, self->stretches.count);
    listing_flush(self->listing);
    run_jobs(self->dump->out, parts.starts.count - 1, size, list_part, &parts);
    free(parts.starts.items);
}

/* Source lines depend on those before, and with -D an instruction may run over the next label. */
static bool can_divide(const struct disassembly *self, const ol_section *section)
{
    return section->size >= WORTH_DIVIDING && section->flags & OL_SECTION_CODE && !self->source &&
           !self->dump->settings->all_sections && !disassembler_takes_turns(self->dump->object);
}

static void list_section(struct disassembly *self, size_t index)
{
    const struct dump *dump = self->dump;
    const ol_section *section = &dump->object->sections[index];
    uint64_t start, stop;
    struct code code;
    if (!is_listed(dump, section) ||
        !chosen_range(dump, index, section->expanded_size, &start, &stop))
        return;
    listing_flush(self->listing);
    if (!read_code(self, index, &code))
        return;
    self->stretches.count = 0;
    (dump->settings->symbol ? cut_wanted : cut_at_labels)(self, &code, start, stop);
    list_title(self->listing, index);
    if (can_divide(self, section))
        list_in_parts(self, &code);
    else
        list_stretches(self->listing, &code, self->stretches.items, self->stretches.count);
}

static uint64_t listed_size(const struct dump *dump)
{
    uint64_t size = 0;
    OL_EACH (index, &dump->order)
        if (is_listed(dump, &dump->object->sections[*index]))
            size += dump->object->sections[*index].size;
    return size;
}

void show_disassembly(struct dump *dump)
{
    const char *missing = disassembler_missing(dump->object);
    if (missing) {
        report_failure(dump->out, dump->input->file->name, "%s", missing);
        return;
    }
    struct disassembly self = {.dump = dump, .source = source_open(dump)};
    if (labels_read(dump, source_symbols(self.source, dump), &self.labels)) {
        self.listing = listing_open(dump->out, dump, &self.labels, self.source, listed_size(dump));
        OL_EACH (index, &dump->order)
            list_section(&self, *index);
        listing_close(self.listing);
    }
    source_close(self.source, dump);
    labels_free(&self.labels);
    ol_relocations_free(&self.relocations);
    free(self.stretches.items);
}
