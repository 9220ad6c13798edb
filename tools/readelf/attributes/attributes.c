/* -A: the build attributes. */
#include "readelf/attributes/attributes.h"

struct listing {
    struct view *view;
    const struct attribute_name *names; /* of the current vendor; may be NULL */
};

void out_attribute_value(struct out *out, const char *const *values, uint64_t number)
{
    for (uint64_t i = 0; values[i]; i++) {
        if (i == number) {
            out_text(out, values[i]);
            return;
        }
    }
    out_printf(out, "??? (%ju)", (uintmax_t)number);
}

static void describe_stack_alignment(struct out *out, const ol_elf_attribute *attribute)
{
    out_printf(out, "%ju-bytes", (uintmax_t)attribute->number);
}

static const struct attribute_name riscv_attributes[] = {
    {4, "RISCV_stack_align", .describe = describe_stack_alignment},
    {5, "RISCV_arch", .values = NULL},
    {6, "RISCV_unaligned_access", .values = VALUES("No unaligned access", "Unaligned access")},
    {8, "RISCV_priv_spec", .values = NULL},
    {10, "RISCV_priv_spec_minor", .values = NULL},
    {12, "RISCV_priv_spec_revision", .values = NULL},
    {0},
};

static void describe_power_floats(struct out *out, const ol_elf_attribute *attribute)
{
    static const char *const floats[] = {"unspecified hard/soft", "hard", "soft",
                                         "single-precision hard"};
    static const char *const long_doubles[] = {"unspecified", "128-bit IBM", "64-bit",
                                               "128-bit IEEE"};
    if (attribute->number > 0xf)
        out_printf(out, "(%#jx), ", (uintmax_t)attribute->number);
    out_printf(out, "%s float, %s long double", floats[attribute->number & 3],
               long_doubles[attribute->number >> 2 & 3]);
}

static const struct attribute_name power_attributes[] = {
    {4, "GNU_Power_ABI_FP", .describe = describe_power_floats},
    {8, "GNU_Power_ABI_Vector", .values = VALUES("unspecified", "generic", "AltiVec", "SPE")},
    {12, "GNU_Power_ABI_Struct_Return", .values = VALUES("unspecified", "r3/r4", "memory")},
    {0},
};

static const struct attribute_name s390_attributes[] = {
    {8, "GNU_S390_ABI_Vector", .values = VALUES("any", "software", "hardware")},
    {0},
};

/* GNU passes over the bits that it has no name for. */
static void describe_sparc_capabilities(struct out *out, const ol_elf_attribute *attribute)
{
    static const char *const first[] = {"mul32",  "div32",      "fsmuld", "v8plus", "popc",  "vis",
                                        "vis2",   "ASIBlkInit", "fmaf",   NULL,     "vis3",  "hpc",
                                        "random", "trans",      "fjfmau", "ima",    "cspare"};
    static const char *const second[] = {
        "fjathplus", "vis3b",           "adp",   "sparc5",      "mwait", "xmpmul", "xmont2",
        "nsec",      [12] = "fjathhpc", "fjdes", [16] = "fjaes"};
    const char *separator = "";
    for (size_t bit = 0; bit < OL_COUNT(first); bit++) {
        const char *name = attribute->tag == 4 ? first[bit] : OL_LOOKUP(second, bit);
        if (name && attribute->number >> bit & 1) {
            out_printf(out, "%s%s", separator, name);
            separator = "|";
        }
    }
    if (!attribute->number)
        out_char(out, '0');
}

static const struct attribute_name sparc_attributes[] = {
    {4, "GNU_Sparc_HWCAPS", .describe = describe_sparc_capabilities},
    {8, "GNU_Sparc_HWCAPS2", .describe = describe_sparc_capabilities},
    {0},
};

static const struct {
    enum ol_elf_vendor vendor;
    uint16_t machine;
    const struct attribute_name *names;
} vendors[] = {
    {OL_VENDOR_ARM, EM_ARM, arm_attributes},
    {OL_VENDOR_RISCV, EM_RISCV, riscv_attributes},
    {OL_VENDOR_GNU, EM_PPC, power_attributes},
    {OL_VENDOR_GNU, EM_PPC64, power_attributes},
    {OL_VENDOR_GNU, EM_S390, s390_attributes},
    {OL_VENDOR_GNU, EM_MIPS, mips_attributes},
    {OL_VENDOR_GNU, EM_SPARC, sparc_attributes},
    {OL_VENDOR_GNU, EM_SPARC32PLUS, sparc_attributes},
    {OL_VENDOR_GNU, EM_SPARCV9, sparc_attributes},
};

static void show_vendor(void *context, const char *name, enum ol_elf_vendor vendor)
{
    struct listing *listing = context;
    struct view *view = listing->view;
    listing->names = NULL;
    for (size_t i = 0; i < OL_COUNT(vendors); i++)
        if (vendors[i].vendor == vendor && vendors[i].machine == view->elf.header.e_machine)
            listing->names = vendors[i].names;
    out_text(view->out, "Attribute Section: ");
    out_name(view->out, name);
    out_char(view->out, '\n');
}

static void show_scope(void *context, unsigned scope, const uint64_t *indexes, size_t count)
{
    static const char *const titles[] = {
        [OL_SCOPE_FILE] = "File Attributes",
        [OL_SCOPE_SECTIONS] = "Section Attributes:",
        [OL_SCOPE_SYMBOLS] = "Symbol Attributes:",
    };
    struct out *out = ((struct listing *)context)->view->out;
    if (OL_LOOKUP(titles, scope))
        out_text(out, titles[scope]);
    else
        out_printf(out, "Unknown tag: %u", scope);
    for (size_t i = 0; i < count; i++)
        out_printf(out, " %ju", (uintmax_t)indexes[i]);
    out_char(out, '\n');
}

static void describe_compatibility(struct out *out, const ol_elf_attribute *attribute)
{
    out_printf(out, "flag = %ju, vendor = ", (uintmax_t)attribute->number);
    out_name(out, attribute->text);
}

static const struct attribute_name *name_for(const struct attribute_name *names,
                                             const ol_elf_attribute *attribute)
{
    static const struct attribute_name compatibility = {OL_TAG_COMPATIBILITY, "compatibility",
                                                        .describe = describe_compatibility};
    if (attribute->tag == compatibility.tag && attribute->text)
        return &compatibility;
    for (; names && names->name; names++)
        if (names->tag == attribute->tag)
            return names;
    return NULL;
}

static void show_attribute(void *context, const ol_elf_attribute *attribute)
{
    const struct listing *listing = context;
    struct out *out = listing->view->out;
    const struct attribute_name *name = name_for(listing->names, attribute);
    uintmax_t number = attribute->number;
    if (name)
        out_printf(out, "  Tag_%s: ", name->name);
    else
        out_printf(out, "  Tag_unknown_%ju: ", (uintmax_t)attribute->tag);

    if (name && name->describe) {
        name->describe(out, attribute);
    } else if (name && name->values) {
        out_attribute_value(out, name->values, number);
    } else if (attribute->text) {
        out_char(out, '"');
        out_name(out, attribute->text);
        out_char(out, '"');
    } else {
        out_printf(out, name ? "%ju" : "%ju (0x%jx)", number, number);
    }
    out_char(out, '\n');
}

static void show_opaque(void *context, ol_bytes list)
{
    struct out *out = ((struct listing *)context)->view->out;
    out_text(out, "  Unknown attribute:\n");
    out_hex_dump(out, list, 0);
}

void show_attributes(struct view *view)
{
    static const ol_elf_attribute_visitor visitor = {show_vendor, show_scope, show_attribute,
                                                     show_opaque};
    struct listing listing = {.view = view};
    ol_error error;
    for (size_t i = 1; i < view->elf.section_count; i++)
        if (ol_elf_holds_attributes(&view->elf, i) &&
            !ol_elf_visit_attributes(&view->elf, i, &visitor, &listing, &error))
            fault(view, &error);
    if (view->elf.header.e_machine == EM_MIPS) {
        show_mips_abi_flags(view);
        show_mips_gots(view);
    }
}
