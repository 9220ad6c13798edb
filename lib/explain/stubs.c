/* Code that the linker added between a branch and its target. Nothing says where that is but the
 * branch itself, so its address is read back; where it leads is then computed and compared:
 *
 *     bl 0x9000                      the field says that the thunk is at 0x9000
 *     0x9000: adrp x16; add; br      a stub's pattern, whose fields must hold S + A */
#include "explain/steps.h"

enum { MOST_HOPS = 3 };

enum verdict { NO_STUB, ASTRAY, ARRIVES };

struct destination {
    uint64_t address;
    bool is_thumb;
};

static bool leads_to(const ol_row *row, const ol_stub *stub, uint64_t address,
                     struct destination destination)
{
    const ol_layout *layout = row->layout;
    for (size_t i = 0; i < OL_COUNT(stub->parts) && stub->parts[i].type; i++) {
        const struct ol_stub_part *part = &stub->parts[i];
        const ol_reloc_type *type = ol_arch_type(layout->arch, part->type);
        const uint64_t values[OL_LETTER_COUNT] = {
            [OL_LETTER_S] = destination.address,
            [OL_LETTER_A] = (uint64_t)(int64_t)part->addend,
            [OL_LETTER_P] = address + part->offset,
            [OL_LETTER_T] = destination.is_thumb,
        };
        ol_patch found;
        if (!ol_patch_read(&found, type->field, &layout->output->header,
                           ol_output_stub(row, values[OL_LETTER_P])))
            return false;
        ol_patch wanted = found;
        uint64_t value = ol_formula_value(&type->formula, values);
        ol_patch_insert(&wanted, value);
        if (memcmp(wanted.bytes, found.bytes, found.size) != 0 ||
            ol_range_excess(type->range, value))
            return false;
    }
    return true;
}

static const ol_stub *stub_at(const ol_row *row, struct destination at, ol_match *match)
{
    const ol_layout *layout = row->layout;
    ol_bytes code = ol_output_stub(row, at.address);
    for (size_t i = 0; i < layout->arch->stub_count; i++) {
        const ol_stub *stub = &layout->arch->stubs[i];
        if (stub->is_thumb == at.is_thumb &&
            ol_pattern_match(stub->pattern, code, &(ol_captures){0}, match))
            return stub;
    }
    return NULL;
}

static enum verdict follow(const ol_row *row, struct destination at, struct destination destination)
{
    for (unsigned hops = 0; hops < MOST_HOPS; hops++) {
        ol_match match;
        const ol_stub *stub = stub_at(row, at, &match);
        if (!stub)
            break;
        if (stub->parts[0].type)
            return leads_to(row, stub, at.address, destination) ? ARRIVES : ASTRAY;
        at = (struct destination){at.address + match.size, false};
        if (at.address == destination.address && !destination.is_thumb)
            return ARRIVES;
    }
    return NO_STUB;
}

static enum verdict follow_route(const ol_row *row, struct destination thunk, enum ol_route route)
{
    const ol_layout *layout = row->layout;
    enum verdict verdict = NO_STUB;
    ol_fact end = {.has_more = true};
    for (size_t choice = 0; end.has_more && verdict != ARRIVES; choice++) {
        end = layout->kind->term(layout, &row->site,
                                 route == OL_ROUTE_PLT ? OL_LETTER_L : OL_LETTER_S, choice);
        uint64_t address = end.value + (uint64_t)row->site.addend +
                           ol_arch_pc_lead(row->layout->arch, row->type->field);
        if (end.is_known)
            verdict = follow(row, thunk,
                             (struct destination){address & ol_mask(layout->arch->arithmetic_bits),
                                                  ol_route_ends_in_thumb(row, route)});
    }
    return verdict;
}

static enum ol_note judge(const ol_row *row, struct destination thunk)
{
    const ol_layout *layout = row->layout;
    const char *trampoline = layout->arch->descriptor_trampoline;
    if (trampoline && row->type->flags & OL_TYPE_STUB &&
        ol_pattern_fits(trampoline, ol_output_stub(row, thunk.address)))
        return OL_NOTE_TRAMPOLINE;
    enum verdict verdict = follow_route(row, thunk, OL_ROUTE_DIRECT);
    if (verdict != ARRIVES && row->site.target.has_plt)
        verdict = follow_route(row, thunk, OL_ROUTE_PLT);
    ol_fact entry = row->site.target.has_plt
                        ? layout->kind->term(layout, &row->site, OL_LETTER_L, 0)
                        : (ol_fact){0};
    return verdict == ARRIVES  ? OL_MAX(OL_NOTE_THUNK, entry.note)
           : verdict == ASTRAY ? OL_NOTE_THUNK_ASTRAY
                               : OL_NOTE_NONE;
}

bool ol_check_shortcut(ol_row *row)
{
    const ol_layout *layout = row->layout;
    const ol_stub *jump = layout->arch->jump;
    if (!jump || !(row->type->flags & OL_TYPE_BRANCH) || row->site.target.has_plt ||
        !row->site.target.place.address.is_known)
        return false;
    const struct ol_stub_part *part = &jump->parts[0];
    ol_attempt attempt = {row->type, OL_ROUTE_THUNK, .thunk = row->site.target.place.address.value};
    for (unsigned hops = 0; hops < MOST_HOPS; hops++) {
        ol_bytes code = ol_output_stub(row, attempt.thunk);
        ol_patch field;
        if (row->site.addend != part->addend ||
            attempt.thunk + part->offset == row->site.place.address.value ||
            !ol_pattern_fits(jump->pattern, code) ||
            !ol_patch_read(&field, ol_arch_type(layout->arch, part->type)->field,
                           &layout->output->header, ol_skip(code, part->offset)))
            break;
        attempt.thunk += part->offset + (uint64_t)(ol_patch_stored(&field) - part->addend);
        if (ol_find_match(row, attempt, &row->before, row->site.place.address.value)) {
            row->detail = attempt.thunk;
            row->note = OL_MAX(row->note, OL_NOTE_SHORTCUT);
            return true;
        }
    }
    return false;
}

bool ol_check_thunk(ol_row *row)
{
    const ol_layout *layout = row->layout;
    uint64_t place = row->site.place.address.value, stored;
    ol_attempt attempt = {row->type, .route = OL_ROUTE_THUNK};
    ol_patch branch;
    if (!(row->type->flags & OL_TYPE_THUNK) ||
        !ol_output_opcode(row, place, row->type->field, &branch))
        return false;
    /* BL or BLX, as the thunk's instruction set made it. */
    if (layout->arch->refine)
        attempt.type = layout->arch->refine(
            row->type, &(ol_code_site){ol_patch_bytes(&branch), 0,
                                       layout->output->header.big_endian, .is_code = true});
    if (!ol_output_tells(row, place, attempt.type->field, OL_READ_BACK, &stored))
        return false;
    ol_evaluate(row, &attempt);
    /* Only a branch to Thumb code can reach every halfword. */
    struct destination thunk = {(stored - row->working.value.value) &
                                    ol_mask(layout->arch->arithmetic_bits),
                                attempt.type->field->alignment == 2};
    attempt.thunk = thunk.address | thunk.is_thumb;
    enum ol_note note = judge(row, thunk);
    if (!note || !ol_find_match(row, attempt, &branch, place))
        return false;
    row->detail = thunk.address;
    row->note = note;
    return true;
}

bool ol_check_veneer(ol_row *row)
{
    const ol_arch *arch = row->layout->arch;
    const ol_stub *branch = arch->veneer_branches[0];
    if (!branch || row->type->flags & OL_TYPE_BRANCH || !ol_site_is_code(&row->site))
        return false;
    const ol_field *field = ol_arch_type(arch, branch->parts[0].type)->field;
    uint64_t place = row->site.place.address.value, distance;
    ol_patch jump;
    if (!ol_output_opcode(row, place, field, &jump) ||
        !ol_pattern_fits(branch->pattern, ol_patch_bytes(&jump)) ||
        !ol_output_tells(row, place, field, OL_READ_BACK, &distance))
        return false;

    uint64_t veneer = place + distance - (uint64_t)(int64_t)branch->parts[0].addend;
    if (follow(row, (struct destination){veneer + jump.size, false},
               (struct destination){place + jump.size, false}) != ARRIVES ||
        !ol_find_match(row, ol_first_attempt(row), &row->before, veneer))
        return false;
    ol_patch_insert(&jump, distance);
    memcpy(row->bytes, jump.bytes, jump.size);
    row->detail = veneer;
    row->note = OL_MAX(row->note, OL_NOTE_VENEER);
    return true;
}
