/* -p: x86-64's table of functions, and how each is unwound. */
#include "objdump/coff/coff.h"

#include "read/coff/functions.h"

#include <inttypes.h>

enum { DATA_PER_LINE = 16 };

static const char *const registers[] = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi",
                                        "r8",  "r9",  "r10", "r11", "r12", "r13", "r14", "r15"};

static void print_rva(const struct dump *dump, const char *before, uint64_t rva)
{
    out_text(dump->out, before);
    print_address(dump, dump->coff->image_base + rva);
}

static void print_data(struct out *out, ol_bytes data)
{
    for (size_t at = 0; at < data.size; at += DATA_PER_LINE) {
        out_text(out, "\t  ");
        out_hex(out, at, 3);
        out_text(out, ": ");
        out_hex_bytes(out, (ol_bytes){data.data + at, OL_MIN(data.size - at, DATA_PER_LINE)}, ' ');
        out_char(out, '\n');
    }
}

/* Returns whether it saves a register. */
static bool print_operation(struct out *out, const ol_pe_unwind *unwind, ol_pe_unwind_code code)
{
    switch (code.operation) {
    case OL_PE_PUSH:
        out_printf(out, "push %s", registers[code.info]);
        return false;
    case OL_PE_ALLOCATE_LARGE:
    case OL_PE_ALLOCATE_SMALL:
        out_printf(out, "alloc %s area: rsp = rsp - 0x%" PRIx32,
                   code.operation == OL_PE_ALLOCATE_LARGE ? "large" : "small", code.amount);
        return false;
    case OL_PE_SET_FRAME:
        out_printf(out, "FPReg: %s = rsp + 0x%x (info = 0x%x)", registers[unwind->frame_register],
                   unwind->frame_offset * 16U, code.info);
        return false;
    case OL_PE_MACHINE_FRAME:
        out_text(out, "interrupt entry (SS, old RSP, EFLAGS, CS, RIP");
        if (code.info > 1)
            out_printf(out, ", unknown(%u)", code.info);
        out_text(out, code.info == 1 ? ",ErrorCode)" : ")");
        return false;
    case OL_PE_SAVE:
    case OL_PE_SAVE_FAR:
        out_printf(out, "save %s", registers[code.info]);
        break;
    default:
        out_printf(out, "save %s%u", code.operation < OL_PE_SAVE_XMM ? "mm" : "xmm", code.info);
    }
    out_printf(out, " at rsp + 0x%" PRIx32, code.amount);
    return true;
}

/* The first code has the size of them all, and says whether one ends the function. */
static void print_epilogues(struct out *out, ol_pe_unwind *unwind, uint32_t function_size)
{
    ol_pe_unwind ahead = *unwind;
    ol_pe_unwind_code code;
    size_t count = 0;
    for (; ol_pe_take_unwind_code(&ahead, &code) && code.operation == OL_PE_EPILOGUE; count++) {
        *unwind = ahead;
        if (!count)
            out_printf(out, "\tv2 epilog (length: %02x) at pc+:", code.offset);
        if (count && !code.amount)
            out_text(out, " [pad]");
        else if (count || code.info)
            out_printf(out, " 0x%" PRIx32, function_size - (count ? code.amount : code.offset));
    }
    if (count)
        out_char(out, '\n');
}

static void print_codes(struct out *out, ol_pe_unwind *unwind)
{
    bool has_frame = false;
    for (ol_pe_unwind_code code; ol_pe_take_unwind_code(unwind, &code);) {
        out_text(out, "\t  pc+0x");
        out_hex(out, code.offset, 2);
        out_text(out, ": ");
        bool sets_frame = code.operation == OL_PE_SET_FRAME;
        bool saves = print_operation(out, unwind, code);
        bool is_odd = sets_frame ? !unwind->frame_register : saves && has_frame;
        out_text(out, is_odd ? " [Unexpected!]\n" : "\n");
        has_frame |= sets_frame;
    }
}

static void print_record(const struct dump *dump, ol_pe_unwind *unwind, uint32_t function_size)
{
    static const char *const flags[] = {"none", "UNW_FLAG_EHANDLER", "UNW_FLAG_UHANDLER",
                                        "UNW_FLAG_EHANDLER | UNW_FLAG_UHANDLER",
                                        "UNW_FLAG_CHAININFO"};
    struct out *out = dump->out;
    out_printf(out, "\tVersion: %u, Flags: ", unwind->version);
    if (unwind->flags < OL_COUNT(flags))
        out_text(out, flags[unwind->flags]);
    else
        out_printf(out, "unknown flags value 0x%x", unwind->flags);
    out_printf(out, "\n\tNbr codes: %u, Prologue size: 0x%02x, Frame offset: 0x%x, Frame reg: %s\n",
               unwind->slot_count, unwind->prologue_size, unwind->frame_offset,
               unwind->frame_register ? registers[unwind->frame_register] : "none");
    if (unwind->version == 2)
        print_epilogues(out, unwind, function_size);
    print_codes(out, unwind);
    if (unwind->flags == OL_PE_CHAINED) {
        out_printf(out,
                   "\tChain: start: %016" PRIx32 ", end: %016" PRIx32
                   "\n\t unwind data: %016" PRIx32 ".\n",
                   unwind->chained.start, unwind->chained.end, unwind->chained.unwind);
    } else if (unwind->flags && unwind->flags < OL_PE_CHAINED) {
        print_rva(dump, "\tHandler: ", unwind->handler);
        out_text(out, ".\n");
    }
    if (unwind->data.size)
        out_text(out, "\tUser data:\n");
}

static bool print_unwind(const struct dump *dump, ol_pe_functions *functions,
                         const ol_pe_function *function)
{
    struct out *out = dump->out;
    print_rva(dump, " ", function->unwind);
    if (function > functions->list.items && function[-1].unwind == function->unwind) {
        print_rva(dump, " also used for function at ", function->start);
        out_char(out, '\n');
        return true;
    }
    out_printf(out, " (rva: %08" PRIx32 "):", function->unwind);
    print_rva(dump, " ", function->start);
    print_rva(dump, " - ", function->end);
    out_char(out, '\n');
    if (!function->unwind && dump->coff->variant == OL_COFF_IMAGE)
        return true;

    ol_pe_unwind unwind;
    ol_error error = {.code = OL_ERROR_BAD_FUNCTION_TABLE};
    if (!ol_pe_unwind_of(dump->object, functions, function->unwind, &unwind, &error))
        return dump_failed(dump, &error);
    if (function->unwind & 1) {
        out_printf(out, "\t shares information with pdata element at 0x%016" PRIx32 ".\n",
                   unwind.chained.unwind);
        return true;
    }
    if (unwind.version == 1 || unwind.version == 2)
        print_record(dump, &unwind, function->end - function->start);
    else
        out_printf(out, "\tVersion %u (unknown).\n", unwind.version);
    print_data(out, unwind.data);
    return !unwind.codes.failed || dump_failed(dump, &error);
}

/* Returns whether the functions are in order, as Windows needs them to be. */
static bool print_rows(const struct dump *dump, size_t section, const ol_pe_functions *functions)
{
    struct out *out = dump->out;
    uint64_t rva = dump->coff->sections[section].virtual_address;
    bool in_order = true;
    out_text(out, "\nThe Function Table (interpreted ");
    out_name(out, dump->object->sections[section].name);
    out_text(out, " section contents)\nvma:\t\t\tBeginAddress\t EndAddress\t  UnwindData\n");
    OL_EACH (function, &functions->list) {
        print_rva(dump, " ", rva);
        print_rva(dump, ":\t", function->start);
        print_rva(dump, " ", function->end);
        print_rva(dump, " ", function->unwind);
        out_char(out, '\n');
        if (function > functions->list.items && function->start <= function[-1].start) {
            out_printf(out, "  has %s begin address as predecessor\n",
                       function->start < function[-1].start ? "smaller" : "same");
            in_order = false;
        }
        rva += OL_PE_FUNCTION_SIZE;
    }
    return in_order;
}

static bool print_table(const struct dump *dump, size_t section, ol_pe_functions *functions)
{
    ol_pe_functions_of(dump->object, section, functions);
    if (!functions->list.count || !print_rows(dump, section, functions) ||
        !functions->record_section)
        return true;
    out_text(dump->out, "\nDump of ");
    out_name(dump->out, dump->object->sections[functions->record_section].name);
    out_char(dump->out, '\n');
    OL_EACH (function, &functions->list)
        if (!print_unwind(dump, functions, function))
            return false;
    return true;
}

/* Like GNU, it goes to the tables of single functions only where there is no common one. */
void print_functions(const struct dump *dump)
{
    const ol_object *object = dump->object;
    if (object->header.machine != OL_COFF_AMD64)
        return;
    size_t common = ol_object_find_section(object, ".pdata");
    ol_pe_functions functions = {0};
    bool whole = true;
    for (size_t i = 1; whole && i < object->section_count; i++)
        if (common ? i == common : ol_starts_with(object->sections[i].name, ".pdata"))
            whole = print_table(dump, i, &functions);
    ol_pe_functions_free(&functions);
}
