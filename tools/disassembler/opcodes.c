/* libopcodes is driven without a bfd: what it would look up in one, the caller tells it. */
#include "disassembler/disassembler.h"

#include "common/report.h"
#include "disassembler/memo.h"
#include "read/coff/coff.h"
#include "read/elf/file_attribute.h"
#include "read/elf/object.h"

#include <dis-asm.h>
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>

static const struct machine {
    enum ol_format format;
    uint16_t number;
    uint8_t word_size;
    enum bfd_architecture architecture;
    unsigned long variant;
    const char *options; /* for what a bfd would have said */
} machines[] = {
    {OL_FORMAT_ELF, EM_X86_64, 8, bfd_arch_i386, bfd_mach_x86_64, NULL},
    {OL_FORMAT_ELF, EM_X86_64, 4, bfd_arch_i386, bfd_mach_x64_32, NULL},
    {OL_FORMAT_ELF, EM_386, 4, bfd_arch_i386, bfd_mach_i386_i386, NULL},
    {OL_FORMAT_ELF, EM_AARCH64, 8, bfd_arch_aarch64, bfd_mach_aarch64, NULL},
    {OL_FORMAT_ELF, EM_AARCH64, 4, bfd_arch_aarch64, bfd_mach_aarch64_ilp32, NULL},
    {OL_FORMAT_ELF, EM_ARM, 4, bfd_arch_arm, bfd_mach_arm_unknown, NULL},
    {OL_FORMAT_ELF, EM_RISCV, 8, bfd_arch_riscv, bfd_mach_riscv64, NULL},
    {OL_FORMAT_ELF, EM_RISCV, 4, bfd_arch_riscv, bfd_mach_riscv32, NULL},
    {OL_FORMAT_ELF, EM_PPC64, 8, bfd_arch_powerpc, bfd_mach_ppc64, NULL},
    {OL_FORMAT_ELF, EM_PPC, 4, bfd_arch_powerpc, bfd_mach_ppc, NULL},
    {OL_FORMAT_ELF, EM_S390, 8, bfd_arch_s390, bfd_mach_s390_64, NULL},
    {OL_FORMAT_ELF, EM_S390, 4, bfd_arch_s390, bfd_mach_s390_31, NULL},
    {OL_FORMAT_ELF, EM_MIPS, 8, bfd_arch_mips, bfd_mach_mipsisa64r2, "gpr-names=64"},
    {OL_FORMAT_ELF, EM_MIPS, 4, bfd_arch_mips, bfd_mach_mipsisa32r2, NULL},
    {OL_FORMAT_COFF, OL_COFF_AMD64, 8, bfd_arch_i386, bfd_mach_x86_64, NULL},
    {OL_FORMAT_COFF, OL_COFF_I386, 4, bfd_arch_i386, bfd_mach_i386_i386, NULL},
    {OL_FORMAT_COFF, OL_COFF_ARM64, 8, bfd_arch_aarch64, bfd_mach_aarch64, NULL},
    {OL_FORMAT_COFF, OL_COFF_ARMNT, 4, bfd_arch_arm, bfd_mach_arm_unknown, "force-thumb"},
};

struct disassembler {
    disassemble_info info;
    disassembler_ftype decode;
    struct disassembler_client client;
    struct out options, warning;
    struct out extensions; /* RISC-V's, as a mapping symbol */
    bool thumb, always_thumb;
    bool has_turn;

    struct memo memo;
    struct decoded last;
    /* Seen while decoding the last instruction: */
    uint64_t read_to; /* the end of the bytes that were read */
    uint64_t target;
    size_t target_start, target_end; /* in the text; both 0 without a target */
};

/* The library has over 70,000 relocations, which take longer than most runs that do not need it.
 * Written once, under `loading`. */
static struct {
    __typeof__(disassembler) *find;
    __typeof__(init_disassemble_info) *init;
    __typeof__(disassemble_init_for_target) *init_for_target;
    __typeof__(disassemble_free_target) *free_target;
    __typeof__(bfd_scan_arch) *scan;
    bool has_machine[OL_COUNT(machines)]; /* most distributions build in only their own */
    struct out failure;
} opcodes;
static pthread_once_t loading = PTHREAD_ONCE_INIT;

/* Whose settings the back ends' static state holds. */
static struct {
    pthread_mutex_t turn;
    struct disassembler *owner;
} static_state = {PTHREAD_MUTEX_INITIALIZER, NULL};

static _Thread_local struct disassembler *running;

__attribute__((format(printf, 1, 0))) static void complain(const char *format, va_list arguments)
{
    if (!out_size(&running->warning))
        out_vprintf(&running->warning, format, arguments);
}

static void load(void)
{
#ifdef OPCODES_SONAME
#define FIND(name) ((__typeof__(name) *)dlsym(library, #name))
    void *library = dlopen(OPCODES_SONAME, RTLD_LAZY);
    if (!library || !FIND(disassembler) || !FIND(disassemble_set_printf)) {
        out_printf(&opcodes.failure, _("cannot load the disassembler: %s"), dlerror());
        out_string(&opcodes.failure);
        return;
    }
#else
#define FIND(name) name
#endif
    opcodes.find = FIND(disassembler);
    opcodes.init = FIND(init_disassemble_info);
    opcodes.init_for_target = FIND(disassemble_init_for_target);
    opcodes.free_target = FIND(disassemble_free_target);
    opcodes.scan = FIND(bfd_scan_arch);
    FIND(bfd_set_error_handler)(complain);
#undef FIND
    /* Asking resets a back end, so it cannot wait until one is in use. */
    for (size_t i = 0; i < OL_COUNT(machines); i++)
        opcodes.has_machine[i] =
            opcodes.find(machines[i].architecture, false, machines[i].variant, NULL);
}

static const struct machine *own_machine(const ol_object *object)
{
    const ol_header *header = &object->header;
    for (size_t i = 0; i < OL_COUNT(machines); i++)
        if (machines[i].format == header->format && machines[i].number == header->machine &&
            machines[i].word_size == header->word_size)
            return &machines[i];
    return NULL;
}

static struct {
    const struct machine *machine; /* any of the right architecture */
    unsigned long variant;
    bool has_order, big_endian;
} assumed;

void assume_machine(struct assumed_machine *machine)
{
    assumed.machine = NULL;
    assumed.has_order = machine->order != ORDER_OF_FILE;
    assumed.big_endian = machine->order == ORDER_BIG;
    if (!machine->name || pthread_once(&loading, load) != 0 || !opcodes.find)
        return;
    const bfd_arch_info_type *named = opcodes.scan(machine->name);
    for (size_t i = 0; named && !assumed.machine && i < OL_COUNT(machines); i++)
        if (machines[i].architecture == named->arch)
            assumed.machine = &machines[i];
    if (!named || !assumed.machine)
        unsupported(_("--architecture=%s is not supported"), machine->name);
    assumed.variant = named->mach;
    machine->word_size = named->bits_per_address > 32 ? 8 : 4;
}

static const struct machine *machine_of(const ol_object *object)
{
    return assumed.machine ? assumed.machine : own_machine(object);
}

/* A raw image has none, which most back ends take for little-endian. */
static enum bfd_endian order_of(const ol_object *object)
{
    if (!assumed.has_order && object->header.format == OL_FORMAT_RAW)
        return BFD_ENDIAN_UNKNOWN;
    bool is_big = assumed.has_order ? assumed.big_endian : object->header.big_endian;
    return is_big ? BFD_ENDIAN_BIG : BFD_ENDIAN_LITTLE;
}

const char *disassembler_missing(const ol_object *object)
{
    const struct machine *machine = machine_of(object);
    pthread_once(&loading, load);
    if (!opcodes.find)
        return opcodes.failure.start;
    if (!machine)
        return _("there is no disassembler for this machine");
    if (!opcodes.has_machine[machine - machines])
        return _("the installed libopcodes was built without this machine");
    return NULL;
}

bool disassembler_needs_relocations(const ol_object *object)
{
    enum bfd_architecture architecture = machine_of(object)->architecture;
    return architecture == bfd_arch_arm || architecture == bfd_arch_aarch64;
}

bool disassembler_takes_turns(const ol_object *object)
{
    return machine_of(object)->architecture != bfd_arch_i386;
}

/* Nearly every piece is a plain string, and vsnprintf would take a third of the time. */
__attribute__((format(printf, 2, 0))) static void append(struct out *text, const char *format,
                                                         va_list arguments)
{
    if (ol_same(format, "%.*s")) {
        int length = va_arg(arguments, int);
        const char *piece = va_arg(arguments, const char *);
        out_bytes(text, piece, strnlen(piece, (size_t)length));
    } else if (ol_same(format, "%s")) {
        out_text(text, va_arg(arguments, const char *));
    } else if (ol_same(format, "%c")) {
        out_char(text, (char)va_arg(arguments, int));
    } else if (!strchr(format, '%')) {
        out_text(text, format);
    } else {
        out_vprintf(text, format, arguments);
    }
}

__attribute__((format(printf, 2, 3))) static int print(void *stream, const char *format, ...)
{
    const struct disassembler_client *client = stream;
    va_list arguments;
    va_start(arguments, format);
    append(client->text, format, arguments);
    va_end(arguments);
    return 0;
}

__attribute__((format(printf, 3, 4))) static int
print_styled(void *stream, enum disassembler_style style, const char *format, ...)
{
    static const uint8_t styles[] = {
        [dis_style_mnemonic] = SYNTAX_MNEMONIC,
        [dis_style_sub_mnemonic] = SYNTAX_MNEMONIC,
        [dis_style_assembler_directive] = SYNTAX_MNEMONIC,
        [dis_style_register] = SYNTAX_REGISTER,
        [dis_style_immediate] = SYNTAX_NUMBER,
        [dis_style_address] = SYNTAX_NUMBER,
        [dis_style_address_offset] = SYNTAX_NUMBER,
        [dis_style_symbol] = SYNTAX_SYMBOL,
        [dis_style_comment_start] = SYNTAX_COMMENT,
    };
    const struct disassembler_client *client = stream;
    va_list arguments;
    va_start(arguments, format);
    paint(client->painter, client->text, OL_LOOKUP(styles, style));
    append(client->text, format, arguments);
    paint_end(client->painter, client->text);
    va_end(arguments);
    return 0;
}

static void print_address(bfd_vma address, disassemble_info *info)
{
    struct disassembler *self = info->application_data;
    self->target = address;
    self->target_start = out_size(self->client.text);
    self->client.print_address(self->client.context, address);
    self->target_end = out_size(self->client.text);
}

/* What may be read from an address on. */
static ol_bytes code_at(const disassemble_info *info, uint64_t address)
{
    ol_bytes code =
        ol_skip((ol_bytes){info->buffer, info->buffer_length}, address - info->buffer_vma);
    if (info->stop_vma)
        code.size = address < info->stop_vma ? OL_MIN(code.size, info->stop_vma - address) : 0;
    return code;
}

static int read_code(bfd_vma address, bfd_byte *into, unsigned size, disassemble_info *info)
{
    struct disassembler *self = info->application_data;
    ol_bytes code = code_at(info, address);
    self->read_to = OL_MAX(self->read_to, address + size);
    if (code.size < size)
        return EIO;
    memcpy(into, code.data, size);
    return 0;
}

static asymbol *symbol_at(bfd_vma address, disassemble_info *info)
{
    static asymbol some_symbol;
    const struct disassembler *self = info->application_data;
    bool found =
        self->client.has_symbol_at && self->client.has_symbol_at(self->client.context, address);
    return found ? &some_symbol : NULL;
}

/* The ARM and RISC-V back ends take some settings only along with an instruction. */
static void decode_filler(struct disassembler *self)
{
    static bfd_byte filler[4];
    OL_LOCAL struct out ignored = {0};
    disassemble_info info = self->info;
    info.stream = &(struct disassembler_client){.text = &ignored};
    info.buffer = filler;
    info.buffer_length = sizeof filler;
    info.buffer_vma = info.stop_vma = 0;
    info.flags = assumed.machine ? USER_SPECIFIED_MACHINE_TYPE : 0;
    self->decode(0, &info);
    self->info.private_data = info.private_data;
    self->info.disassembler_options = info.disassembler_options;
}

/* RISC-V's back end learns the extensions and the global pointer from symbols of an ELF file. */
static void show_symbol(struct disassembler *self, const char *name, uint64_t value)
{
    const bfd_target target = {.flavour = bfd_target_elf_flavour};
    bfd file = {.xvec = &target};
    asection section = {.flags = SEC_CODE, .size = 4};
    asymbol symbol = {.the_bfd = &file, .name = name, .value = value, .section = &section};
    asymbol *table = &symbol;
    disassemble_info *info = &self->info;
    info->section = &section;
    info->symtab = &table;
    info->symtab_size = 1;
    info->symtab_pos = -1;
    info->stop_offset++; /* a new value makes it forget the last mapping symbol */
    decode_filler(self);
    info->section = NULL;
    info->symtab = NULL;
    info->symtab_size = 0;
}

static void tell_thumb(struct disassembler *self)
{
    self->info.disassembler_options = self->thumb ? "force-thumb" : "no-force-thumb";
}

/* Puts this disassembler's settings into the back end. */
static void settle(struct disassembler *self)
{
    disassemble_info *info = &self->info;
    self->decode = opcodes.find(info->arch, info->endian == BFD_ENDIAN_BIG, info->mach, NULL);
    info->disassembler_options = out_size(&self->options) ? out_string(&self->options) : NULL;
    if (info->arch == bfd_arch_arm) {
        decode_filler(self);
        tell_thumb(self);
    }
    const ol_symbol *pointer = self->client.global_pointer;
    if (info->arch == bfd_arch_riscv && pointer && !info->private_data)
        show_symbol(self, pointer->name, pointer->value);
    if (out_size(&self->extensions))
        show_symbol(self, out_string(&self->extensions), 0);
}

static void take_turn(struct disassembler *self)
{
    running = self;
    if (self->has_turn || self->info.arch == bfd_arch_i386)
        return;
    pthread_mutex_lock(&static_state.turn);
    self->has_turn = true;
    if (static_state.owner != self && self->decode)
        settle(self);
    static_state.owner = self;
}

void disassembler_pause(struct disassembler *self)
{
    if (self->has_turn)
        pthread_mutex_unlock(&static_state.turn);
    self->has_turn = false;
}

/* The other back ends object to an option that they do not know. */
static void check_x86_options(struct disassembler *self)
{
    static const char *const known[] = {
        "x86-64",       "i386",           "i8086",  "att",    "intel",
        "att-mnemonic", "intel-mnemonic", "addr64", "addr32", "addr16",
        "data32",       "data16",         "suffix", "amd64",  "intel64",
    };
    for (const char *option = out_string(&self->options); *option;) {
        size_t length = strcspn(option, ",");
        bool found = false;
        for (size_t i = 0; i < OL_COUNT(known); i++)
            found |= strlen(known[i]) == length && ol_starts_with(option, known[i]);
        if (!found && !out_size(&self->warning))
            out_printf(&self->warning, _("unrecognised disassembler option: %.*s"), (int)length,
                       option);
        option += length + (option[length] == ',');
    }
}

static void set_options(struct disassembler *self, const struct machine *machine)
{
    bool is_own = machine && machine->architecture == self->info.arch;
    const char *parts[] = {is_own ? machine->options : NULL, self->client.options};
    for (size_t i = 0; i < OL_COUNT(parts); i++)
        if (parts[i])
            out_printf(&self->options, "%s%s", out_size(&self->options) ? "," : "", parts[i]);
    const char *options = out_string(&self->options);
    self->always_thumb = strstr(options, "force-thumb") && !strstr(options, "no-force-thumb");
    self->thumb = self->always_thumb;
    self->info.disassembler_options = *options ? options : NULL;
}

struct disassembler *disassembler_open(const ol_object *object,
                                       const struct disassembler_client *client)
{
    const struct machine *machine = machine_of(object);
    const ol_elf *elf = ol_object_elf(object);
    struct disassembler *self = OL_ALLOCATE(struct disassembler, 1);
    disassemble_info *info = &self->info;
    self->client = *client;

    opcodes.init(info, &self->client, print, print_styled);
    info->application_data = self;
    info->read_memory_func = read_code;
    info->print_address_func = print_address;
    info->symbol_at_address_func = symbol_at;
    info->arch = machine->architecture;
    info->mach = assumed.machine ? assumed.variant : machine->variant;
    info->endian = order_of(object);
    info->display_endian = info->endian;
    bool is_be8 = elf && machine->number == EM_ARM && elf->header.e_flags & EF_ARM_BE8;
    info->endian_code = is_be8 ? BFD_ENDIAN_LITTLE : info->endian;
    if (info->arch == bfd_arch_riscv && !info->mach) /* it would ask the file's bfd */
        info->mach = object->header.word_size == 8 ? bfd_mach_riscv64 : bfd_mach_riscv32;
    set_options(self, own_machine(object));
    ol_elf_attribute extensions;
    if (elf && info->arch == bfd_arch_riscv &&
        ol_elf_file_attribute(elf, OL_VENDOR_RISCV, OL_TAG_RISCV_ARCH, &extensions) &&
        extensions.text)
        out_printf(&self->extensions, "$x%s", extensions.text);

    if (info->arch == bfd_arch_i386)
        check_x86_options(self);
    /* Colours make the text too long to remember, and notes depend on the instruction before. */
    if ((info->arch == bfd_arch_i386 || info->arch == bfd_arch_aarch64) && !client->painter &&
        !strstr(out_string(&self->options), "notes"))
        memo_start(&self->memo, info->arch == bfd_arch_aarch64, client->code_size);

    take_turn(self);
    opcodes.init_for_target(info);
    settle(self);
    return self;
}

void disassembler_close(struct disassembler *self)
{
    take_turn(self);
    opcodes.free_target(&self->info);
    if (self->has_turn)
        static_state.owner = NULL;
    disassembler_pause(self);
    running = NULL;
    memo_free(&self->memo);
    out_free(&self->options);
    out_free(&self->warning);
    out_free(&self->extensions);
    free(self);
}

const char *disassembler_warning(struct disassembler *self)
{
    return out_size(&self->warning) ? out_string(&self->warning) : NULL;
}

void disassembler_set_code(struct disassembler *self, ol_bytes code, uint64_t address)
{
    self->info.buffer = (bfd_byte *)code.data;
    self->info.buffer_length = code.size;
    self->info.buffer_vma = address;
}

void disassembler_set_thumb(struct disassembler *self, bool thumb)
{
    if (self->info.arch != bfd_arch_arm || self->always_thumb || thumb == self->thumb)
        return;
    self->thumb = thumb;
    tell_thumb(self);
}

void disassembler_set_extensions(struct disassembler *self, const char *mapping_symbol)
{
    if (ol_same(out_string(&self->extensions), mapping_symbol))
        return;
    take_turn(self);
    out_clear(&self->extensions);
    out_text(&self->extensions, mapping_symbol);
    show_symbol(self, mapping_symbol, 0);
}

/* Whether the target lies as far from the key's origin wherever the instruction stands. On x86 it
 * wraps at 16 or 32 bits in other modes than the 64-bit one, and after a size prefix. */
static bool target_follows_key(const struct disassembler *self, const struct memo_key *key,
                               size_t length)
{
    if (self->memo.is_aarch64)
        return key->lacks_distance && self->target == key->origin;
    return self->info.mach == bfd_mach_x86_64 && !out_size(&self->options) &&
           !memchr(key->bytes, 0x66, length) && !memchr(key->bytes, 0x67, length);
}

/* Only an instruction that was told from its own bytes alone reads the same wherever it stands. */
static void remember(struct disassembler *self, const struct memo_key *key, uint64_t address,
                     size_t text_start)
{
    const struct out *text = self->client.text;
    size_t length = (size_t)self->last.length;
    bool has_target = self->target_end;
    size_t before = (has_target ? self->target_start : out_size(text)) - text_start;
    size_t after = has_target ? out_size(text) - self->target_end : 0;
    int64_t distance = (int64_t)(self->target - key->origin);
    if (self->read_to != address + length || length > MEMO_BYTES || before + after > MEMO_TEXT)
        return;
    if (has_target ? distance != (int32_t)distance || !target_follows_key(self, key, length)
                   : key->lacks_distance)
        return;
    struct remembered *entry = memo_add(&self->memo, key, length);
    memcpy(entry->text, text->start + text_start, before);
    memcpy(entry->text + before, text->start + self->target_end, after);
    entry->text_length = (uint8_t)(before + after);
    entry->target_column = has_target ? (uint8_t)before : 0;
    entry->is_branch = self->last.is_branch;
    entry->distance = (int32_t)distance;
}

static void recall(struct disassembler *self, const struct remembered *known, uint64_t origin)
{
    size_t column = known->target_column;
    self->last.length = known->length;
    self->last.is_branch = known->is_branch;
    self->last.target = origin + (uint64_t)(int64_t)known->distance;
    if (column) {
        out_bytes(self->client.text, known->text, column);
        print_address(self->last.target, &self->info);
    }
    out_bytes(self->client.text, known->text + column, known->text_length - column);
}

struct decoded disassemble(struct disassembler *self, uint64_t address, uint64_t stop,
                           bool relocated)
{
    disassemble_info *info = &self->info;
    info->stop_vma = stop;
    struct memo_key key;
    const struct remembered *known =
        memo_find(&self->memo, code_at(info, address), relocated ? 0 : address, &key);
    if (known) {
        recall(self, known, key.origin);
        return self->last;
    }

    take_turn(self);
    info->flags = relocated ? INSN_HAS_RELOC : 0;
    info->bytes_per_line = info->bytes_per_chunk = 0;
    info->insn_info_valid = 0;
    self->read_to = self->target_start = self->target_end = 0;
    size_t text_start = out_size(self->client.text);
    int length = self->decode(address, info);
    self->last = (struct decoded){
        .length = length,
        .bytes_per_line = (uint8_t)info->bytes_per_line,
        .bytes_per_group = (uint8_t)info->bytes_per_chunk,
        .big_endian = info->display_endian != BFD_ENDIAN_LITTLE,
        .has_delay_slot = info->insn_info_valid && info->branch_delay_insns,
        .is_branch = info->insn_info_valid && info->insn_type >= dis_branch &&
                     info->insn_type <= dis_condjsr,
        .target = info->target,
    };
    if (length > 0 && key.bytes)
        remember(self, &key, address, text_start);
    return self->last;
}
