/* -p: the file's flags, the optional header and the data directory, then the tables. */
#include "objdump/coff/coff.h"

#include "read/coff/image.h"

#include <inttypes.h>
#include <time.h>

enum { DIRECTORY_COUNT = 16, PE32_MAGIC = 0x10b, PE32_PLUS_MAGIC = 0x20b };

enum form { DECIMAL, HEX, ADDRESS, ADDRESS_OF_PE32, MAGIC, SUBSYSTEM, DLL_FLAGS };

// clang-format off
static const struct {
    const char *title;
    enum form form;
} fields[OL_PE_FIELD_COUNT] = {
    {"Magic\t\t\t", MAGIC},
    {"MajorLinkerVersion\t", DECIMAL},    {"MinorLinkerVersion\t", DECIMAL},
    {"SizeOfCode\t\t", ADDRESS},          {"SizeOfInitializedData\t", ADDRESS},
    {"SizeOfUninitializedData\t", ADDRESS},
    {"AddressOfEntryPoint\t", ADDRESS},   {"BaseOfCode\t\t", ADDRESS},
    {"BaseOfData\t\t", ADDRESS_OF_PE32},  {"ImageBase\t\t", ADDRESS},
    {"SectionAlignment\t", HEX},          {"FileAlignment\t\t", HEX},
    {"MajorOSystemVersion\t", DECIMAL},   {"MinorOSystemVersion\t", DECIMAL},
    {"MajorImageVersion\t", DECIMAL},     {"MinorImageVersion\t", DECIMAL},
    {"MajorSubsystemVersion\t", DECIMAL}, {"MinorSubsystemVersion\t", DECIMAL},
    {"Win32Version\t\t", HEX},
    {"SizeOfImage\t\t", HEX},             {"SizeOfHeaders\t\t", HEX},
    {"CheckSum\t\t", HEX},
    {"Subsystem\t\t", SUBSYSTEM},         {"DllCharacteristics\t", DLL_FLAGS},
    {"SizeOfStackReserve\t", ADDRESS},    {"SizeOfStackCommit\t", ADDRESS},
    {"SizeOfHeapReserve\t", ADDRESS},     {"SizeOfHeapCommit\t", ADDRESS},
    {"LoaderFlags\t\t", HEX},             {"NumberOfRvaAndSizes\t", HEX},
};

/* These two go by bit number. */
static const char *const file_flags[16] = {
    "relocations stripped", "executable", "line numbers stripped", "symbols stripped",
    [5] = "large address aware", [7] = "little endian", "32 bit words",
    "debugging information removed", "copy to swap file if on removable media",
    "copy to swap file if on network media", "system file", "DLL",
    "run only on uniprocessor machine", "big endian",
};

static const char *const dll_flags[16] = {
    [5] = "HIGH_ENTROPY_VA", "DYNAMIC_BASE", "FORCE_INTEGRITY", "NX_COMPAT", "NO_ISOLATION",
    "NO_SEH", "NO_BIND", "APPCONTAINER", "WDM_DRIVER", "GUARD_CF", "TERMINAL_SERVICE_AWARE",
};

static const char *const subsystems[] = {
    "unspecified", "NT native", "Windows GUI", "Windows CUI", [7] = "POSIX CUI", [9] = "Wince CUI",
    "EFI application", "EFI boot service driver", "EFI runtime driver", "SAL runtime driver",
    "XBOX",
};

static const char *const directories[DIRECTORY_COUNT] = {
    "Export Directory [.edata (or where ever we found it)]", "Import Directory [parts of .idata]",
    "Resource Directory [.rsrc]", "Exception Directory [.pdata]", "Security Directory",
    "Base Relocation Directory [.reloc]", "Debug Directory", "Description Directory",
    "Special Directory", "Thread Storage Directory [.tls]", "Load Configuration Directory",
    "Bound Import Directory", "Import Address Table Directory", "Delay Import Directory",
    "CLR Runtime Header", "Reserved",
};
// clang-format on

static void print_flags(struct out *out, uint64_t flags, const char *const names[16],
                        const char *indent)
{
    for (unsigned bit = 0; bit < 16; bit++)
        if (flags >> bit & 1 && names[bit])
            out_printf(out, "%s%s\n", indent, names[bit]);
}

static void print_time(const struct dump *dump)
{
    char text[sizeof "Thu Jan  1 00:00:00 1970\n"];
    out_text(dump->out, "\nTime/Date\t\t");
    if (is_reproducible(dump))
        out_printf(dump->out,
                   "%08" PRIx32 "\t(This is a reproducible build file hash, not a timestamp)\n",
                   dump->coff->timestamp);
    else if (ctime_r(&(time_t){dump->coff->timestamp}, text))
        out_text(dump->out, text);
}

static const char *remark_on(enum form form, uint64_t value)
{
    if (form == MAGIC)
        return value == PE32_MAGIC ? "PE32" : value == PE32_PLUS_MAGIC ? "PE32+" : NULL;
    return form == SUBSYSTEM ? OL_LOOKUP(subsystems, value) : NULL;
}

static void print_field(const struct dump *dump, const char *title, enum form form, uint64_t value)
{
    struct out *out = dump->out;
    if (form == ADDRESS_OF_PE32 && dump->object->header.word_size == 8)
        return;
    out_text(out, title);
    if (form == DECIMAL)
        out_decimal(out, value, 0);
    else
        out_hex(out, value, form == ADDRESS ? dump->digits : form == MAGIC ? 4 : 8);
    if (remark_on(form, value))
        out_printf(out, "\t(%s)", remark_on(form, value));
    out_char(out, '\n');
    if (form == DLL_FLAGS)
        print_flags(out, value, dll_flags, "\t\t\t\t\t");
}

/* An object has no optional header, for which GNU shows zeros. */
void print_coff_headers(struct dump *dump)
{
    struct out *out = dump->out;
    out_printf(out, "\nCharacteristics 0x%x\n", dump->coff->characteristics);
    print_flags(out, dump->coff->characteristics, file_flags, "\t");
    print_time(dump);
    uint64_t values[OL_PE_FIELD_COUNT];
    ol_pe_header_of(dump->object, values);
    for (size_t i = 0; i < OL_PE_FIELD_COUNT; i++)
        print_field(dump, fields[i].title, fields[i].form, values[i]);

    out_text(out, "\nThe Data Directory\n");
    for (unsigned i = 0; i < DIRECTORY_COUNT; i++) {
        ol_pe_table entry = ol_pe_directory_entry(dump->object, i);
        out_printf(out, "Entry %x %0*" PRIx64 " %08" PRIx64 " %s\n", i, dump->digits,
                   entry.size ? entry.address : 0, entry.size, directories[i]);
    }
    print_imports(dump);
    print_exports(dump);
    print_functions(dump);
    print_base_relocations(dump);
    print_debug_directory(dump);
    print_resources(dump);
}
