/* NT_GNU_PROPERTY_TYPE_0: what a program needs of the processor, and what it is fit for. */
#include "readelf/notes/notes.h"

// clang-format off
static const char *const first_isas[] = {
    "i486", "586", "686", "SSE", "SSE2", "SSE3", "SSSE3", "SSE4_1", "SSE4_2", "AVX", "AVX2",
    "AVX512F", "AVX512CD", "AVX512ER", "AVX512PF", "AVX512VL", "AVX512DQ", "AVX512BW", NULL,
};
static const char *const second_isas[] = {
    "CMOV", "SSE", "SSE2", "SSE3", "SSSE3", "SSE4_1", "SSE4_2", "AVX", "AVX2", "FMA", "AVX512F",
    "AVX512CD", "AVX512ER", "AVX512PF", "AVX512VL", "AVX512DQ", "AVX512BW", "AVX512_4FMAPS",
    "AVX512_4VNNIW", "AVX512_BITALG", "AVX512_IFMA", "AVX512_VBMI", "AVX512_VBMI2", "AVX512_VNNI",
    "AVX512_BF16", NULL,
};
static const char *const isa_levels[] = {
    "x86-64-baseline", "x86-64-v2", "x86-64-v3", "x86-64-v4", NULL,
};
static const char *const x86_features[] = {
    "x86", "x87", "MMX", "XMM", "YMM", "ZMM", "FXSR", "XSAVE", "XSAVEOPT", "XSAVEC", "TMM", "MASK",
    NULL,
};
// clang-format on
static const char *const x86_protections[] = {"IBT", "SHSTK", "LAM_U48", "LAM_U57", NULL};
static const char *const aarch64_protections[] = {"BTI", "PAC", NULL};
static const char *const loader_needs[] = {"indirect external access", NULL};

static const struct bit_set {
    uint16_t machine; /* EM_NONE for all; EM_386 also stands for x86-64 */
    uint32_t type;
    const char *label, *when_empty;
    const char *const *names;
} bit_sets[] = {
    {EM_NONE, GNU_PROPERTY_1_NEEDED, "1_needed", "", loader_needs},
    {EM_AARCH64, 0xc0000000, "AArch64 feature", "", aarch64_protections},
    {EM_386, 0xc0000000, "x86 ISA used", "", first_isas},
    {EM_386, 0xc0000001, "x86 ISA needed", "", first_isas},
    {EM_386, 0xc0000002, "x86 feature", "<None>", x86_protections},
    {EM_386, 0xc0008000, "x86 ISA needed", "<None>", second_isas},
    {EM_386, 0xc0008001, "x86 feature needed", "<None>", x86_features},
    {EM_386, 0xc0008002, "x86 ISA needed", "", isa_levels},
    {EM_386, 0xc0010000, "x86 ISA used", "<None>", second_isas},
    {EM_386, 0xc0010001, "x86 feature used", "<None>", x86_features},
    {EM_386, 0xc0010002, "x86 ISA used", "", isa_levels},
};

static const struct bit_set *bit_set_for(uint16_t machine, uint32_t type)
{
    if (machine == EM_X86_64 || machine == EM_IAMCU)
        machine = EM_386;
    for (const struct bit_set *set = bit_sets; set < bit_sets + OL_COUNT(bit_sets); set++)
        if (set->type == type && (set->machine == machine || set->machine == EM_NONE))
            return set;
    return NULL;
}

static bool has_size(struct out *out, const ol_elf_property *property, size_t size)
{
    if (property->data.size != size)
        out_printf(out, "<corrupt length: %#zx> ", property->data.size);
    return property->data.size == size;
}

static void out_bit_set(struct out *out, const struct bit_set *set, const ol_elf_property *property)
{
    out_printf(out, "%s: ", set->label);
    if (!has_size(out, property, 4))
        return;
    if (!property->value)
        out_text(out, set->when_empty);
    uint64_t unnamed = out_bit_names(out, property->value, set->names, ", ");
    for (bool first = unnamed == property->value; unnamed; unnamed &= unnamed - 1, first = false)
        out_printf(out, "%s<unknown: %jx>", first ? "" : ", ", (uintmax_t)(unnamed & -unnamed));
}

static void out_property(struct view *view, const ol_elf_property *property)
{
    struct out *out = view->out;
    uint32_t type = property->type;
    const struct bit_set *set = bit_set_for(view->elf.header.e_machine, type);
    if (set) {
        out_bit_set(out, set, property);
    } else if (type == GNU_PROPERTY_STACK_SIZE) {
        out_text(out, "stack size: ");
        if (has_size(out, property, view->elf.word_size))
            out_printf(out, "%#jx", (uintmax_t)property->value);
    } else if (type == GNU_PROPERTY_NO_COPY_ON_PROTECTED) {
        out_text(out, "no copy on protected ");
        has_size(out, property, 0);
    } else if (type >= GNU_PROPERTY_UINT32_AND_LO && type <= GNU_PROPERTY_UINT32_OR_HI) {
        out_printf(out, "UINT32_%s (%#x): ", type < GNU_PROPERTY_UINT32_OR_LO ? "AND" : "OR", type);
        if (has_size(out, property, 4))
            out_printf(out, "%#jx", (uintmax_t)property->value);
    } else {
        const char *range = type >= GNU_PROPERTY_LOUSER   ? "application-specific"
                            : type >= GNU_PROPERTY_LOPROC ? "processor-specific"
                                                          : "unknown";
        out_printf(out, "<%s type %#x data: ", range, type);
        out_hex_bytes(out, property->data, ' ');
        out_text(out, property->data.size ? " >" : ">");
    }
}

bool show_properties(struct view *view, const ol_elf_note *note)
{
    ol_cursor payload = ol_elf_cursor(&view->elf, note->payload);
    const char *before = "";
    out_text(view->out, "      Properties: ");
    for (ol_elf_property property; ol_elf_take_property(&view->elf, &payload, &property);) {
        out_text(view->out, before);
        out_property(view, &property);
        before = view->settings->wide ? ", " : "\n\t";
    }
    out_char(view->out, '\n');
    return !payload.failed;
}
