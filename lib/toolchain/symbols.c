#include "toolchain/symbols.h"

#include "base/bytes.h"

static const ol_linker_symbol symbols[] = {
    {"_GLOBAL_OFFSET_TABLE_", OL_MARK_START, ".got"},
    {"_TLS_MODULE_BASE_", OL_MARK_TLS_START, NULL},
    {"__global_pointer$", OL_MARK_SMALL_DATA, ".sdata"},
    {"__ehdr_start", OL_MARK_IMAGE_START, NULL},
    {"__executable_start", OL_MARK_IMAGE_START, NULL},
    {"__ImageBase", OL_MARK_IMAGE_START, NULL},
    {"___ImageBase", OL_MARK_IMAGE_START, NULL},
    {"__image_base__", OL_MARK_IMAGE_START, NULL},
    {"___image_base__", OL_MARK_IMAGE_START, NULL},
    {"__CTOR_LIST__", OL_MARK_RUNTIME_LIST, NULL},
    {"___CTOR_LIST__", OL_MARK_RUNTIME_LIST, NULL},
    {"__DTOR_LIST__", OL_MARK_RUNTIME_LIST, NULL},
    {"___DTOR_LIST__", OL_MARK_RUNTIME_LIST, NULL},
    {"__RUNTIME_PSEUDO_RELOC_LIST__", OL_MARK_RUNTIME_LIST, NULL},
    {"___RUNTIME_PSEUDO_RELOC_LIST__", OL_MARK_RUNTIME_LIST, NULL},
    {"__RUNTIME_PSEUDO_RELOC_LIST_END__", OL_MARK_RUNTIME_LIST, NULL},
    {"___RUNTIME_PSEUDO_RELOC_LIST_END__", OL_MARK_RUNTIME_LIST, NULL},
    {"etext", OL_MARK_CODE_END, NULL},
    {"_etext", OL_MARK_CODE_END, NULL},
    {"__etext", OL_MARK_CODE_END, NULL},
    {"edata", OL_MARK_DATA_END, NULL},
    {"_edata", OL_MARK_DATA_END, NULL},
    {"__bss_start", OL_MARK_START, ".bss"},
    {"__bss_start__", OL_MARK_START, ".bss"},
    {"__bss_end__", OL_MARK_END, ".bss"},
    {"end", OL_MARK_IMAGE_END, NULL},
    {"_end", OL_MARK_IMAGE_END, NULL},
    {"__end__", OL_MARK_IMAGE_END, NULL},
    {"__preinit_array_start", OL_MARK_START, ".preinit_array"},
    {"__preinit_array_end", OL_MARK_END, ".preinit_array"},
    {"__init_array_start", OL_MARK_START, ".init_array"},
    {"__init_array_end", OL_MARK_END, ".init_array"},
    {"__fini_array_start", OL_MARK_START, ".fini_array"},
    {"__fini_array_end", OL_MARK_END, ".fini_array"},
    {"__exidx_start", OL_MARK_START, ".ARM.exidx"},
    {"__exidx_end", OL_MARK_END, ".ARM.exidx"},
    {"__rela_iplt_start", OL_MARK_IRELATIVE_START, NULL},
    {"__rela_iplt_end", OL_MARK_IRELATIVE_END, NULL},
    {"__rel_iplt_start", OL_MARK_IRELATIVE_START, NULL},
    {"__rel_iplt_end", OL_MARK_IRELATIVE_END, NULL},
    {"_PROCEDURE_LINKAGE_TABLE_", OL_MARK_UNPLACED, NULL},
    {"_DYNAMIC", OL_MARK_UNPLACED, NULL},
    {"__dso_handle", OL_MARK_UNPLACED, NULL},
    {"__GNU_EH_FRAME_HDR", OL_MARK_UNPLACED, NULL},
    {"_bss_end__", OL_MARK_UNPLACED, NULL},
};

ol_linker_symbol ol_linker_symbol_named(const char *name)
{
    for (size_t i = 0; i < OL_COUNT(symbols); i++)
        if (ol_same(name, symbols[i].name))
            return symbols[i];
    if (ol_starts_with(name, "__start_"))
        return (ol_linker_symbol){name, OL_MARK_START, name + strlen("__start_")};
    if (ol_starts_with(name, "__stop_"))
        return (ol_linker_symbol){name, OL_MARK_END, name + strlen("__stop_")};
    return (ol_linker_symbol){name, OL_MARK_NONE, NULL};
}
