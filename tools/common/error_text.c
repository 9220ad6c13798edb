#include "common/error_text.h"

#include "arch/arch.h"
#include "common/report.h"

static const char *const kind_texts[] = {
    [OL_FILE_UNKNOWN] = N_("file format not recognized: it is not ELF, COFF or an archive"),
    [OL_FILE_EMPTY] = N_("is empty"),
    [OL_FILE_ELF] = N_("is an ELF file, which cannot be used here"),
    [OL_FILE_COFF] = N_("is a Windows COFF object, which cannot be used here"),
    [OL_FILE_COFF_IMPORT] = N_("is a Windows import record, which cannot be used here"),
    [OL_FILE_PE] = N_("is a Windows program or DLL, which cannot be used here"),
    [OL_FILE_ARCHIVE] = N_("is an archive, which cannot be used here"),
    [OL_FILE_LINKER_SCRIPT] = N_("is a linker script, not an object file"),
    [OL_FILE_LLVM_BITCODE] = N_("is LLVM bitcode, not an object file; compile it without -flto"),
    [OL_FILE_MACH_O] = N_("is a Mach-O file, which objlens does not read"),
    [OL_FILE_WASM] = N_("is a WebAssembly module, which objlens does not read"),
    [OL_FILE_COMPRESSED] = N_("is compressed; unpack it first"),
    [OL_FILE_INTEL_HEX] = N_("is Intel hex, which has no symbols; use the ELF file instead"),
    [OL_FILE_S_RECORDS] = N_("holds S-records, which have no symbols; use the ELF file instead"),
    [OL_FILE_TEXT] = N_("is text, not an object file"),
};

/* Each takes the error's details in order. */
static const char *const error_texts[] = {
    [OL_ERROR_NO_MEMORY] = N_("out of memory"),
    [OL_ERROR_NOT_REGULAR] = N_("is not an ordinary file"),
    [OL_ERROR_STREAM_LIMIT] = N_("is longer than the limit of %ju bytes for a pipe"),
    [OL_ERROR_NESTING_LIMIT] = N_("includes itself, or is nested past the limit of %ju levels"),
    [OL_ERROR_INCLUSION_LIMIT] = N_("includes more than the limit of %ju files"),
    [OL_ERROR_INFLATE_LIMIT] = N_("section %ju would expand to %ju bytes, past the limit of %ju"),
    [OL_ERROR_HEADER_CUT] = N_("is truncated: its header needs %ju bytes, but it has %ju"),
    [OL_ERROR_SECTION_TABLE_CUT] =
        N_("is truncated: its section headers end at byte %ju, but it has %ju"),
    [OL_ERROR_SEGMENT_TABLE_CUT] =
        N_("is truncated: its program headers end at byte %ju, but it has %ju"),
    [OL_ERROR_SYMBOL_TABLE_CUT] = N_("is truncated: its symbols end at byte %ju, but it has %ju"),
    [OL_ERROR_SECTION_CUT] =
        N_("is truncated: section %3$ju ends at byte %1$ju, but the file has %2$ju"),
    [OL_ERROR_SEGMENT_CUT] =
        N_("is truncated: segment %3$ju ends at byte %1$ju, but the file has %2$ju"),
    [OL_ERROR_ARCHIVE_CUT] = N_("is truncated: the archive runs to byte %ju, but it has %ju"),
    [OL_ERROR_ANONYMOUS_OBJECT] =
        N_("is intermediate code from Microsoft's compiler; compile it without /GL"),
    [OL_ERROR_BAD_HEADER] = N_("is damaged: its file header is not valid"),
    [OL_ERROR_BAD_SECTION] = N_("is damaged: section %ju is not valid"),
    [OL_ERROR_BAD_SECTION_NAME] = N_("is damaged: the name of section %ju is outside its table"),
    [OL_ERROR_BAD_SECTION_LINK] = N_("is damaged: section %ju refers to a table that is not there"),
    [OL_ERROR_BAD_COMPRESSION] = N_("is damaged: section %ju cannot be decompressed"),
    [OL_ERROR_BAD_SYMBOL] = N_("is damaged: symbol %ju has no valid name, section or version"),
    [OL_ERROR_BAD_RELOCATION] = N_("is damaged: in section %ju, relocation %ju is not valid"),
    [OL_ERROR_BAD_DYNAMIC] = N_("is damaged: its dynamic section is not valid"),
    [OL_ERROR_BAD_SEGMENT] = N_("is damaged: segment %ju is not valid"),
    [OL_ERROR_BAD_HASH_TABLE] = N_("is damaged: the hash table of its symbols is not valid"),
    [OL_ERROR_BAD_BASE_RELOCATIONS] = N_("is damaged: its table of base relocations is not valid"),
    [OL_ERROR_BAD_IMPORTS] = N_("is damaged: its table of imports is not valid"),
    [OL_ERROR_BAD_EXPORTS] = N_("is damaged: its table of exports is not valid"),
    [OL_ERROR_BAD_FUNCTION_TABLE] = N_("is damaged: its table of functions is not valid"),
    [OL_ERROR_BAD_DEBUG_DIRECTORY] = N_("is damaged: its debug directory is not valid"),
    [OL_ERROR_BAD_RESOURCES] = N_("is damaged: its tree of resources is not valid"),
    [OL_ERROR_BAD_RECORD] = N_("is damaged: the record on line %ju is not valid"),
    [OL_ERROR_BAD_CHECKSUM] = N_("is damaged: the checksum on line %ju is wrong"),
    [OL_ERROR_BAD_MEMBER] = N_("is damaged: the member header at byte %ju is not valid"),
    [OL_ERROR_BAD_THIN_MEMBER] =
        N_("the thin member at byte %ju is in another archive that has changed or is gone"),
    [OL_ERROR_NESTED_THIN_ARCHIVE] = N_("is a thin archive inside another archive"),
    [OL_ERROR_BAD_ARCHIVE_INDEX] = N_("is damaged: its symbol index is not valid; run ranlib"),
    [OL_ERROR_NUL_IN_TEXT] = N_("holds NUL bytes; if it is UTF-16 text, save it as UTF-8"),
    [OL_ERROR_BAD_DEBUG_INFO] = N_("is damaged: its debug information cannot be read"),
    [OL_ERROR_DEBUG_RELOCATION] =
        N_("its source lines need relocation type %ju of machine %ju, which objlens cannot apply"),
    [OL_ERROR_BAD_SCRIPT] = N_("line %ju of this linker script cannot be understood"),
    [OL_ERROR_BAD_MAP] = N_("is not a link map from GNU ld, gold, lld or mold"),
    [OL_ERROR_MAP_OF_SYMBOLS] =
        N_("is from /map, which lists no input sections; link with lld-link and /lldmap:FILE"),
    [OL_ERROR_DEMANGLED_MAP] =
        N_("has demangled names and the image has none, so some rows stay unknown; link with "
           "/demangle:no or --no-demangle, or give the link line after \"--\""),
    [OL_ERROR_OTHER_BASE] =
        N_("GNU ld derives a DLL's base from its absolute path, so your own link has other "
           "addresses; a relative -o or --image-base gives the same"),
    [OL_ERROR_BAD_SYSROOT] = N_("its libraries cannot be looked for: the sysroot does not exist"),
    [OL_ERROR_NOT_SHARED] = N_("is not a shared library"),
    [OL_ERROR_NO_SECTION_HEADERS] = N_("has no section headers, so its symbols cannot be read"),
    [OL_ERROR_DEFINITION_LIMIT] =
        N_("it or a library has more than the limit of %ju symbols in one hash chain"),
    [OL_ERROR_SEARCH_LIMIT] = N_("its libraries have more than the limit of %ju paths to try"),
    [OL_ERROR_BAD_BITCODE] = N_("is LLVM bitcode without a readable symbol table"),
    [OL_ERROR_ALREADY_LINKED] = N_("is already linked, so it cannot be an input of a link"),
    [OL_ERROR_MIXED_MACHINES] = N_("is for another machine than the files before it"),
    [OL_ERROR_ONLY_LTO] = N_("holds only GCC's intermediate code, which has no relocations yet; "
                             "compile it without -flto, or add -ffat-lto-objects"),
    [OL_ERROR_OVERLAP_LIMIT] =
        N_("is damaged: its parts overlap, past the limit of %ju times the file's size"),
    [OL_ERROR_TOTAL_INFLATE_LIMIT] = N_("its sections would expand past the limit of %ju GiB"),
    [OL_ERROR_SYMBOL_TABLE_LIMIT] = N_("has more than the limit of %ju symbol tables"),
    [OL_ERROR_MAPPING_LIMIT] =
        N_("its sections and segments make more than the limit of %ju pairs to compare"),
    [OL_ERROR_NAME_LIMIT] =
        N_("the name of the member at byte %ju is longer than the limit of %ju bytes"),
    [OL_ERROR_NAME_SHARING_LIMIT] =
        N_("its names overlap, past the limit of %ju times the file's size"),
    [OL_ERROR_TEXT_LIMIT] = N_("brings the included text past the limit of %ju MiB"),
    [OL_ERROR_COMPRESSED_TABLE] =
        N_("section %ju is a compressed table of symbols, names or relocations; decompress it "
           "first"),
    [OL_ERROR_NOT_LINKED] = N_("is not a linked program or shared library"),
    [OL_ERROR_NO_KEPT_RECORDS] = N_(
        "was not linked with --emit-relocs, so --linked needs --map, or the objects to look for"),
    [OL_ERROR_NOT_IMAGE] = N_("is not ELF, PE or a raw image of the sections that the map lists"),
    [OL_ERROR_NO_FORMULAS] = N_("is for machine %ju, whose relocations objlens cannot compute"),
    [OL_ERROR_SWAPPED_CODE] =
        N_("is BE8: the linker reversed the bytes of its code, which objlens cannot check"),
    [OL_ERROR_BASE_TOO_HIGH] = N_("has 32-bit addresses, so --base cannot put it there"),
    [OL_ERROR_FIXED_ADDRESS] = N_("is not position-independent, so --base cannot move it"),
    [OL_ERROR_NO_PROCESS] = N_("there is no such process, or it has exited"),
    [OL_ERROR_PROCESS_DENIED] =
        N_("no permission to read this process; that takes the right to trace it, as root has and, "
           "unless kernel.yama.ptrace_scope forbids it, its own user"),
    [OL_ERROR_NOT_CORE] = N_("is not an ELF core dump"),
    [OL_ERROR_BAD_CORE] = N_("is a core dump that does not say which files the process had loaded"),
    [OL_ERROR_STILL_LOADING] = N_("the loader has not finished loading the process's libraries"),
    [OL_ERROR_BAD_LINK_MAP] = N_("the loader's list of files is damaged, or is not in the dump"),
    [OL_ERROR_FILE_CHANGED] = N_("has changed since the process loaded it"),
    [OL_ERROR_FILE_GONE] = N_("is gone since the process loaded it; name a copy, or try --sysroot"),
    [OL_ERROR_NO_BUILD_ID] = N_("the core has no build ID for it, so the rows are right only if it "
                                "has not changed since the process loaded it"),
    [OL_ERROR_INPUT_GONE] = N_(
        "is in the map but is gone; run this in the link's directory, or give the link line after "
        "\"--\""),
};

void describe_error(struct out *out, const ol_error *error)
{
    const uint64_t *detail = error->detail;
    if (error->code == OL_ERROR_SYSTEM)
        out_text(out, strerror((int)detail[0]));
    else if (error->code == OL_ERROR_WRONG_KIND)
        out_text(out, _(kind_texts[detail[0]]));
    else
        out_printf(out, _(error_texts[error->code]), (uintmax_t)detail[0], (uintmax_t)detail[1],
                   (uintmax_t)detail[2]);
}

void describe_machine(struct out *out, const ol_header *header)
{
    const ol_arch *arch = ol_arch_find(header->format, header->machine, header->word_size);
    if (arch)
        out_text(out, arch->name);
    else
        out_printf(out, _("machine %u"), header->machine);
    out_char(out, ' ');
    out_printf(out, header->big_endian ? _("(%d-bit big-endian %s)") : _("(%d-bit %s)"),
               8 * header->word_size, header->format == OL_FORMAT_ELF ? "ELF" : "COFF");
}

/* What follows the name of a file that is for another machine than `other_name`. */
static void describe_mixed_machines(struct out *out, const ol_header *header,
                                    const char *other_name, const ol_header *other_header)
{
    OL_LOCAL struct out machine = {0}, other = {0};
    describe_machine(&machine, header);
    describe_machine(&other, other_header);
    out_printf(out, _("is for %s, but %s is for %s"), out_string(&machine), other_name,
               out_string(&other));
}

/* Each takes the problem's subject and its first detail. */
static const char *const subject_texts[] = {
    [OL_ERROR_NO_SUCH_SECTION] = N_("the model link has no output section %s to place"),
    [OL_ERROR_PINS_OVERLAP] =
        N_("section %s overlaps another that --section-start places, so a linker would fail"),
    [OL_ERROR_PAST_ADDRESSES] =
        N_("section %s does not fit in %ju-bit addresses, so a linker would fail"),
    [OL_ERROR_MISSING_LIBRARY] =
        N_("needs %s, which the loader would not find; try --library-path or --sysroot"),
    [OL_ERROR_MISSING_INTERPRETER] = N_("needs the interpreter %s, which does not exist; for "
                                        "another system's program, try --sysroot"),
    [OL_ERROR_UNBOUND_SYMBOL] = N_("needs the symbol %s, which no loaded file defines"),
    [OL_ERROR_MEMBERS_UNFOUND] =
        N_("%2$ju of its files, such as %1$s, were not found, and so are not checked. lld names a "
           "member without its archive; name the archives too, or give the link line after \"--\""),
    [OL_ERROR_FIELD_OUTSIDE] = N_("is damaged: the relocation at %s+0x%jx is past its end"),
};

/* Each takes the other file before those. */
static const char *const other_file_texts[] = {
    [OL_ERROR_DUPLICATE_SYMBOL] =
        N_("defines %2$s again, so a linker would fail; the model uses the one in %1$s"),
    [OL_ERROR_FOREIGN_MAP] = N_("is not the map of %s: they disagree about section %s"),
    [OL_ERROR_MAP_CUT] =
        N_("is cut short, or is not the map of %s: it lacks all or part of section %s"),
    [OL_ERROR_DEPENDS_ON_PROCESSOR] =
        N_("needs %2$s, and only some processors would take that from %1$s"),
    [OL_ERROR_MISSING_VERSION] = N_("needs the version %2$s, which %1$s lacks"),
    [OL_ERROR_NOT_LOADED] = N_("is not among the files that %s has loaded"),
    [OL_ERROR_NOT_IN_LINK] = N_("is not among the files that %s was linked from"),
    [OL_ERROR_OTHER_SECTIONS] =
        N_("is not the file that %s was linked from: the map has another section %s"),
    [OL_ERROR_OTHER_BYTES] =
        N_("is not the file that %s was linked from: their bytes differ at %s+0x%jx"),
};

void describe_problem(struct out *out, const ol_problem *problem)
{
    const char *about_subject = OL_LOOKUP(subject_texts, problem->error.code);
    const char *about_other_file = OL_LOOKUP(other_file_texts, problem->error.code);
    const char *subject = problem->subject ? problem->subject : "";
    uintmax_t detail = problem->error.detail[0];
    if (problem->other_header)
        describe_mixed_machines(out, problem->header, problem->other_file, problem->other_header);
    else if (about_other_file && (problem->other_file || !about_subject))
        out_printf(out, _(about_other_file), problem->other_file, subject, detail);
    else if (about_subject)
        out_printf(out, _(about_subject), subject, detail);
    else
        describe_error(out, &problem->error);
}
