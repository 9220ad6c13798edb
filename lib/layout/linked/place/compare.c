/* Compares an input section with the output, apart from what a linker may have changed: a
 * relocation's field, the opcodes that a known rewrite replaces, and a few cures of its own.
 *
 *     input    48 8b 05 00 00 00 00    mov g@GOTPCREL(%rip), %rax
 *     output   48 8d 05 d9 2e 00 00    lea g(%rip), %rax
 *
 * The field is passed over, and a rewrite accounts for 8b becoming 8d. Another opcode there would
 * make the relocation strange; a change far from any shows that this is not the linked file. */
#include "layout/linked/place/compare.h"

#include "arch/rewrite.h"
#include "layout/linked/pe/pe.h"

enum { INSTRUCTION_SIZE = 4 };

bool ol_comparison_load(ol_comparison *comparison, const ol_linked *linked, const ol_input *input,
                        size_t section, ol_error *error)
{
    comparison->arch = linked->layout.arch;
    comparison->header = &input->object->header;
    comparison->image = linked->pe ? linked->layout.output : NULL;
    comparison->may_lose_bytes =
        ol_arch_deletes_code(comparison->arch) && input->sections[section].flags & OL_SECTION_CODE;
    return ol_layout_read(&linked->layout, input, section, &comparison->contents,
                          &comparison->relocations, error);
}

uint64_t ol_field_size(const ol_comparison *comparison, const ol_relocation *relocation)
{
    const ol_reloc_type *type = ol_arch_type(comparison->arch, relocation->type);
    ol_patch patch;
    if (!type || !type->field)
        return sizeof(uint64_t);
    if (ol_arch_is_padding(comparison->arch, type->number))
        return (uint64_t)relocation->addend;
    if (type->field->size)
        return type->field->size;
    return ol_patch_read(&patch, type->field, comparison->header,
                         ol_skip(comparison->contents, relocation->offset))
               ? patch.size
               : 0;
}

/* Whether the instruction at `offset` became such a branch, to somewhere outside its section. */
static bool leaves_for_veneer(const ol_comparison *comparison, const ol_stub *branch,
                              uint64_t offset, ol_bytes found)
{
    ol_patch jump;
    return ol_pattern_fits(branch->pattern, found) &&
           ol_patch_read(&jump, ol_arch_type(comparison->arch, branch->parts[0].type)->field,
                         comparison->header, found) &&
           offset + (uint64_t)(ol_patch_stored(&jump) - branch->parts[0].addend) >=
               comparison->contents.size;
}

/* Whether a change that has no relocation can account for a byte that differs: one of the
 * machine's cures, or a branch that avoids an erratum. */
static bool is_linkers_own(const ol_comparison *comparison, uint64_t offset,
                           const ol_output_section *output, uint64_t address)
{
    enum { PAGE_SIZE = 0x1000, LONGEST_CURE = 9 };
    const ol_arch *arch = comparison->arch;
    if (!(output->flags & OL_SECTION_CODE))
        return comparison->image && ol_pe_may_edit(comparison->image, address);
    for (const struct ol_cure *cure = arch->cures; cure && cure->before; cure++) {
        for (uint64_t back = 0; back < LONGEST_CURE; back++) {
            ol_captures captures = {0};
            ol_match match;
            if (ol_pattern_match(cure->before, ol_skip(comparison->contents, offset - back),
                                 &captures, &match) &&
                back < match.size &&
                ol_pattern_match(cure->after, ol_output_bytes(output, address - back), &captures,
                                 &match))
                return true;
        }
    }
    if (arch->diverts_at_page_end &&
        (address + INSTRUCTION_SIZE / 2) % PAGE_SIZE < INSTRUCTION_SIZE)
        return true;
    for (size_t i = 0; i < OL_COUNT(arch->veneer_branches) && arch->veneer_branches[i]; i++) {
        uint64_t step =
            arch->veneer_branches[i]->is_thumb ? INSTRUCTION_SIZE / 2 : INSTRUCTION_SIZE;
        for (uint64_t back = address % step; back < INSTRUCTION_SIZE; back += step)
            if (leaves_for_veneer(comparison, arch->veneer_branches[i], offset - back,
                                  ol_output_bytes(output, address - back)))
                return true;
    }
    return false;
}

/* As ol_first_difference, but a rewritten instruction counts as one. */
static uint64_t next_change(const ol_comparison *comparison, uint64_t from, uint64_t to,
                            const ol_output_section *output, uint64_t address)
{
    const ol_relocations *list = &comparison->relocations;
    const uint8_t *input = comparison->contents.data;
    ol_bytes found = ol_output_bytes(output, address);
    uint64_t at = from;
    for (size_t next = from ? ol_relocations_from(list, from) : 0; at < to; next++) {
        uint64_t end = next < list->count ? OL_MIN(list->items[next].offset, to) : to;
        bool is_same = at >= end || memcmp(input + at, found.data + (at - from), end - at) == 0;
        for (; !is_same && at < end; at++)
            if (input[at] != found.data[at - from] &&
                !is_linkers_own(comparison, at, output, address + (at - from)))
                return at;
        uint64_t skipped = end < to ? ol_field_size(comparison, &list->items[next]) : 0;
        at = OL_MAX(at, end + OL_MIN(skipped, to - end));
    }
    return to;
}

/* The relocations whose rewrites could reach a byte. */
typedef struct neighbours {
    const ol_relocation *items;
    size_t count;
} neighbours;

static neighbours around(const ol_comparison *comparison, const ol_output_section *output,
                         uint64_t offset)
{
    const ol_relocations *list = &comparison->relocations;
    /* Where bytes are deleted, a rewrite stays inside its own instruction. */
    bool deletes = ol_arch_deletes_code(comparison->arch);
    uint64_t reach = deletes ? INSTRUCTION_SIZE - 1 : OL_REWRITE_MAX_SIZE;
    uint64_t lead = deletes ? 0 : OL_REWRITE_MAX_LEAD;
    if (!(output->flags & OL_SECTION_CODE) || !list->count)
        return (neighbours){0};
    size_t first = ol_relocations_from(list, offset > reach ? offset - reach : 0);
    return (neighbours){list->items + first, ol_relocations_from(list, offset + lead + 1) - first};
}

/* How far before its field a linker may change the instruction of a type. */
static uint64_t lead_of(const ol_arch *arch, const ol_rewrite_set *rewrites)
{
    enum { PREFIX_OPCODE_AND_MODRM = 3 };
    uint64_t lead = ol_arch_has_variable_length(arch) ? PREFIX_OPCODE_AND_MODRM : 0;
    OL_EACH (index, rewrites)
        lead = OL_MAX(lead, arch->rewrites[*index].lead);
    return lead;
}

/* The relocation whose instruction, or whose sequence of them, holds a byte. Unless `of_any_type`,
 * only types that are known to be rewritten count. */
static const ol_relocation *owner_of(const ol_comparison *comparison,
                                     const ol_output_section *output, uint64_t offset,
                                     bool of_any_type)
{
    const ol_relocation *earlier = NULL;
    neighbours near = around(comparison, output, offset);
    OL_EACH (relocation, &near) {
        ol_rewrite_set rewrites = ol_rewrites_of(comparison->arch, relocation->type);
        if (relocation->offset <= offset)
            earlier = rewrites.count ? relocation : earlier;
        else if ((rewrites.count || of_any_type) &&
                 relocation->offset - offset <= lead_of(comparison->arch, &rewrites))
            return relocation;
    }
    return earlier;
}

uint64_t ol_first_difference(const ol_comparison *comparison, uint64_t from, uint64_t to,
                             const ol_output_section *output, uint64_t address)
{
    if (from >= to)
        return to;
    if (to > comparison->contents.size || ol_output_bytes(output, address).size < to - from)
        return from;
    uint64_t at = next_change(comparison, from, to, output, address);
    while (at < to && owner_of(comparison, output, at, false))
        at = next_change(comparison, at + 1, to, output, address + (at + 1 - from));
    return at;
}

/* Where the known rewrite ends that accounts for a changed byte; 0 if there is none. */
static uint64_t end_of_rewrite(const ol_comparison *comparison, const ol_placement *placement,
                               uint64_t offset)
{
    neighbours near = around(comparison, placement->output, offset);
    OL_EACH (relocation, &near) {
        ol_rewrite_set rewrites = ol_rewrites_of(comparison->arch, relocation->type);
        OL_EACH (index, &rewrites) {
            const ol_rewrite *rewrite = &comparison->arch->rewrites[*index];
            uint64_t start = relocation->offset - rewrite->lead;
            ol_rewrite_match match;
            if (start <= offset &&
                ol_rewrite_matches(
                    rewrite, ol_skip(comparison->contents, start),
                    ol_output_bytes(placement->output, placement->start.value + start), &match) &&
                offset - start < match.after.own_size)
                return start + match.after.own_size;
        }
    }
    return 0;
}

void ol_linked_check_bytes(const ol_linked *linked, const ol_input *input, size_t section,
                           const ol_comparison *comparison, ol_placement *placement)
{
    const ol_output_section *output = placement->output;
    const ol_relocations *list = &comparison->relocations;
    uint64_t start = placement->start.value, size = comparison->contents.size, at = 0;
    bool has_room = ol_output_bytes(output, start).size >= size;
    while (has_room && (at = next_change(comparison, at, size, output, start + at)) < size) {
        uint64_t end = end_of_rewrite(comparison, placement, at);
        const ol_relocation *owner = end ? NULL : owner_of(comparison, output, at, true);
        if (!end && !owner)
            break;
        if (owner && !placement->strange)
            placement->strange = OL_NEW(&input->object->arena, bool, list->count);
        if (owner)
            placement->strange[owner - list->items] = true;
        at = OL_MAX(end, at + 1);
    }
    if (at < size)
        ol_linked_reject(linked, input, OL_ERROR_OTHER_BYTES, input->sections[section].name, at);
}

bool ol_comparison_fits(ol_linked *linked, const ol_comparison *comparison, ol_placement *placement)
{
    uint64_t size = comparison->contents.size;
    if (comparison->may_lose_bytes)
        return ol_linked_find_deltas(linked, comparison, placement, UINT64_MAX);
    return ol_first_difference(comparison, 0, size, placement->output, placement->start.value) ==
           size;
}
