/* -p: the tables that a PE image's data directory points to. */
#include "objdump/coff/coff.h"

#include "arch/based.h"
#include "read/coff/debug.h"
#include "read/coff/image.h"

#include <inttypes.h>

static void print_holder(const struct dump *dump, uint64_t address)
{
    out_name(dump->out, dump->object->sections[ol_pe_section_at(dump->object, address)].name);
}

/* False, and nothing, in a file without the table. */
static bool announce(const struct dump *dump, enum ol_pe_directory which, const char *what,
                     const char *title)
{
    uint64_t address = ol_pe_table_of(dump->object, which).address;
    if (!address)
        return false;
    out_printf(dump->out, "\nThere is %s in ", what);
    print_holder(dump, address);
    out_printf(dump->out, " at 0x%" PRIx64 "\n\n", address);
    if (title) {
        out_printf(dump->out, "The %s Tables (interpreted ", title);
        print_holder(dump, address);
        out_text(dump->out, " section contents)\n");
    }
    return true;
}

static void print_import(const struct dump *dump, const ol_pe_dll *dll, const ol_pe_import *import)
{
    struct out *out = dump->out;
    out_printf(out, "\t%" PRIx64 "\t ", import->lookup);
    if (!import->name && dump->object->header.word_size == 8)
        out_printf(out, "   %09x", import->number);
    else
        out_decimal(out, import->number, 4);
    out_spaces(out, 2);
    out_name(out, import->name ? import->name : "<none>");
    if (dll->timestamp && dll->lookups && dll->lookups != dll->slots)
        out_printf(out, "\t%04" PRIx32, (uint32_t)import->bound);
    out_char(out, '\n');
}

void print_imports(const struct dump *dump)
{
    struct out *out = dump->out;
    if (!announce(dump, OL_PE_IMPORTS, "an import table", "Import"))
        return;
    out_text(out, " vma:            Hint    Time      Forward  DLL       First\n"
                  "                 Table   Stamp     Chain    Name      Thunk\n");
    OL_LOCAL ol_pe_dlls dlls = {0};
    OL_LOCAL ol_pe_imports imports = {0};
    ol_error error;
    bool whole = ol_pe_dlls_of(dump->object, &dlls, &imports, &error);
    size_t next = 0;
    OL_EACH (dll, &dlls) {
        out_printf(out,
                   " %08" PRIx32 "\t%08" PRIx32 " %08" PRIx32 " %08" PRIx32 " %08" PRIx32
                   " %08" PRIx32 "\n",
                   dll->rva, dll->lookups, dll->timestamp, dll->forwarders, dll->name_rva,
                   dll->slots);
        if (!dll->name)
            break;
        out_text(out, "\n\tDLL Name: ");
        out_name(out, dll->name);
        out_text(out, "\n\tvma:  Hint/Ord Member-Name Bound-To\n");
        for (; next < dll->imports_end; next++)
            print_import(dump, dll, &imports.items[next]);
        out_char(out, '\n');
    }
    if (!whole)
        dump_failed(dump, &error);
}

static void print_export_header(const struct dump *dump, const ol_pe_export_table *table)
{
    struct out *out = dump->out;
    out_printf(out,
               "\nExport Flags \t\t\t%" PRIx32 "\nTime/Date stamp \t\t%" PRIx32
               "\nMajor/Minor \t\t\t%u/%u\nName \t\t\t\t%0*" PRIx32 " ",
               table->flags, table->timestamp, table->major, table->minor, dump->digits,
               table->name_rva);
    out_name(out, table->name);
    out_printf(out,
               "\nOrdinal Base \t\t\t%" PRIu32 "\nNumber in:\n"
               "\tExport Address Table \t\t%08zx\n"
               "\t[Name Pointer/Ordinal] Table\t%08zx\n"
               "Table Addresses\n"
               "\tExport Address Table \t\t%0*" PRIx32 "\n"
               "\tName Pointer Table \t\t%0*" PRIx32 "\n"
               "\tOrdinal Table \t\t\t%0*" PRIx32 "\n",
               table->first_ordinal, table->exports.count, table->names.count, dump->digits,
               table->addresses_rva, dump->digits, table->names_rva, dump->digits,
               table->ordinals_rva);
}

static void print_export_lists(const struct dump *dump, const ol_pe_export_table *table)
{
    struct out *out = dump->out;
    out_printf(out, "\nExport Address Table -- Ordinal Base %" PRIu32 "\n", table->first_ordinal);
    for (size_t i = 0; i < table->exports.count; i++) {
        const ol_pe_export *export = &table->exports.items[i];
        if (!export->address)
            continue;
        out_printf(out, "\t[%4zu] +base[%4zu] %04" PRIx64 " %s", i, i + table->first_ordinal,
                   export->address - dump->coff->image_base,
                   export->forwarder ? "Forwarder RVA -- " : "Export RVA");
        if (export->forwarder)
            out_name(out, export->forwarder);
        out_char(out, '\n');
    }
    out_text(out, "\n[Ordinal/Name Pointer] Table\n");
    OL_EACH (name, &table->names) {
        out_printf(out, "\t[%4u] ", name->index);
        out_name(out, name->text);
        out_char(out, '\n');
    }
}

void print_exports(const struct dump *dump)
{
    if (!announce(dump, OL_PE_EXPORTS, "an export table", "Export"))
        return;
    ol_pe_export_table table = {0};
    ol_error error;
    if (ol_pe_export_table_of(dump->object, &table, &error) || dump_failed(dump, &error)) {
        print_export_header(dump, &table);
        print_export_lists(dump, &table);
    }
    free(table.exports.items);
    free(table.names.items);
}

static void print_block(struct out *out, ol_pe_block *block)
{
    static const char *const types[] = {
        "ABSOLUTE", "HIGH",  "LOW",       "HIGHLOW",        "HIGHADJ", "MIPS_JMPADDR",
        "SECTION",  "REL32", "RESERVED1", "MIPS_JMPADDR16", "DIR64",   "HIGH3ADJ",
    };
    out_printf(out,
               "\nVirtual Address: %08" PRIx32 " Chunk size %" PRIu32 " (0x%" PRIx32
               ") Number of fixups %zu\n",
               block->page, block->size, block->size, block->entries.rest.size / 2);
    for (ol_pe_fixup fixup; ol_pe_take_fixup(block, &fixup);) {
        out_printf(out, "\treloc %4" PRIu32 " offset %4x [%4" PRIx64 "] %s", fixup.number,
                   fixup.offset, (uint64_t)block->page + fixup.offset,
                   fixup.type < OL_COUNT(types) ? types[fixup.type] : "UNKNOWN");
        if (fixup.type == OL_BASED_HIGHADJ)
            out_printf(out, " (%4x)", fixup.low_half);
        out_char(out, '\n');
    }
}

void print_base_relocations(const struct dump *dump)
{
    ol_cursor blocks = ol_pe_blocks_of(dump->object);
    if (blocks.rest.size)
        out_text(dump->out, "\n\nPE File Base Relocations (interpreted .reloc section contents)\n");
    for (ol_pe_block block; ol_pe_take_block(&blocks, &block);) {
        print_block(dump->out, &block);
        blocks.failed |= block.entries.failed;
    }
    if (blocks.failed)
        dump_failed(dump, &(ol_error){.code = OL_ERROR_BAD_BASE_RELOCATIONS});
}

bool is_reproducible(const struct dump *dump)
{
    OL_LOCAL ol_pe_debug_entries entries = {0};
    ol_pe_debug_entries_of(dump->object, &entries, &(ol_error){0});
    OL_EACH (entry, &entries)
        if (entry->type == OL_PE_DEBUG_REPRO)
            return true;
    return false;
}

void print_debug_directory(const struct dump *dump)
{
    static const char *const types[] = {
        "Unknown", "COFF",        "CodeView",      "FPO",     "Misc",     "Exception",
        "Fixup",   "OMAP-to-SRC", "OMAP-from-SRC", "Borland", "Reserved", "CLSID",
        "Feature", "CoffGrp",     "ILTCG",         "MPX",     "Repro",
    };
    struct out *out = dump->out;
    OL_LOCAL ol_pe_debug_entries entries = {0};
    ol_error error;
    if (!announce(dump, OL_PE_DEBUG, "a debug directory", NULL))
        return;
    out_text(out, "Type                Size     Rva      Offset\n");
    if (!ol_pe_debug_entries_of(dump->object, &entries, &error))
        dump_failed(dump, &error);
    OL_EACH (entry, &entries) {
        out_printf(out, " %2" PRIu32 "  %14s %08" PRIx32 " %08" PRIx32 " %08" PRIx32 "\n",
                   entry->type, types[entry->type < OL_COUNT(types) ? entry->type : 0], entry->size,
                   entry->rva, entry->file_offset);
        if (!entry->format)
            continue;
        out_printf(out, "(format %s signature ", entry->format);
        out_hex_bytes(out, (ol_bytes){entry->signature, entry->signature_size}, 0);
        out_printf(out, " age %" PRIu32 " pdb ", entry->age);
        out_name(out, *entry->pdb ? entry->pdb : "(none)");
        out_text(out, ")\n");
    }
}
