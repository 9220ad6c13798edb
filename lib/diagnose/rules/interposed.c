/* The rule for a name that two files happen to share. All files of a process look names up in one
 * order, so a library's call to its own `grow` goes to the program's, if that has one.
 *
 * Much relies on just that: inline functions, copied variables, weak defaults, allocators,
 * preloaded wrappers, and one static library that went into both files. None of those counts. */
#include "diagnose/rules/interposed.h"

#include "diagnose/evidence/load_time.h"
#include "diagnose/evidence/supplied.h"
#include "diagnose/report.h"
#include "read/elf/object.h"

#include <fnmatch.h>

/* A reference, with the definition that it gets and the one that it expects. */
struct capture {
    const ol_loaded *taker, *owner;
    ol_symbol taken, expected;
    bool is_alike;
};

typedef OL_VECTOR(struct capture) capture_list;

static bool is_made_to_be_replaced(const char *name)
{
    static const char names[] =
        "@(_[!Z]*|_Z[nd][wal]*|?(x|aligned_|p)@(m|c|re|v|)alloc*|?(x|c)free?(_*)|*memalign|"
        "mallinfo*|"
        "mallopt|?(s)brk|m?(un)map?(64)|@(get|set|put|unset)env|environ|getopt*|opt@(arg|ind|err|"
        "opt)|"
        "reg@(comp|exec|error|free)|re_*|?(x)@(mem|str)*|yy*|xerbla_|argp_*|error_*|obstack_*|"
        "program_*name|sh_*|rpl_*|main|end|edata|etext)";
    return strlen(name) < NAME_MAX && fnmatch(names, name, FNM_EXTMATCH) == 0;
}

static bool imports(const ol_loaded *file, const char *name)
{
    OL_EACH (reference, &file->references)
        if (ol_same(ol_loaded_symbol(file, reference->symbol).name, name))
            return true;
    return false;
}

static bool is_copy(const ol_loaded *program, const ol_symbol *symbol)
{
    OL_EACH (reference, &program->references)
        if (reference->lookup_class == OL_LOOKUP_COPY &&
            ol_loaded_symbol(program, reference->symbol).value == symbol->value)
            return true;
    return false;
}

static bool needs(const ol_loaded *user, const ol_loaded *library)
{
    OL_EACH (need, &user->needs)
        if (need->file == library)
            return true;
    return false;
}

static ol_bytes bytes_of(const ol_loaded *file, const ol_symbol *symbol)
{
    ol_bytes bytes;
    return ol_slice(ol_elf_bytes_at(ol_object_elf(file->object), symbol->value), 0, symbol->size,
                    &bytes)
               ? bytes
               : (ol_bytes){0};
}

/* Copies of one function differ in the distances to what they use; short ones must not at all. */
static bool are_alike(const struct capture *capture)
{
    enum { SHORT = 24, DIFFERING_PART = 4 };
    if (capture->taken.size != capture->expected.size ||
        capture->taken.kind != capture->expected.kind)
        return false;
    ol_bytes one = bytes_of(capture->taker, &capture->taken);
    ol_bytes other = bytes_of(capture->owner, &capture->expected);
    size_t differing = 0;
    for (size_t i = 0; i < OL_MAX(one.size, other.size); i++)
        differing += (i < one.size ? one.data[i] : 0) != (i < other.size ? other.data[i] : 0);
    return differing <= (capture->taken.size < SHORT ? 0 : capture->taken.size / DIFFERING_PART);
}

/* The user's own definition, or else that of a library that it names. */
static bool find_expected(const ol_load_time *process, const ol_loaded *user,
                          const ol_reference *reference, struct capture *capture)
{
    capture->owner = user;
    capture->expected = ol_loaded_symbol(user, reference->symbol);
    if (reference->is_own)
        return true;
    if (needs(user, capture->taker))
        return false;
    OL_LOCAL ol_definitions definitions = {0};
    ol_loader_definitions(process->loader, user->number, capture->expected.name, &definitions);
    OL_EACH (definition, &definitions) {
        if (needs(user, definition->file)) {
            capture->owner = definition->file;
            capture->expected = definition->symbol;
            return true;
        }
    }
    return false;
}

/* That is a finding of its own. */
static bool are_releases(const ol_loaded *a, const ol_loaded *b)
{
    size_t length = ol_family_length(a);
    return length && b->soname && strncmp(a->soname, b->soname, length) == 0;
}

/* glibc makes most of its functions weak, and means nothing by it. */
static bool is_default(const ol_loaded *file, const ol_symbol *symbol)
{
    return symbol->binding != OL_BIND_GLOBAL && !ol_is_runtime(&ol_c_library, file->path);
}

static bool can_look_up(const ol_loaded *file)
{
    return imports(file, "dlsym") || imports(file, "dlvsym");
}

static bool has_string(const ol_loaded *file, const char *text)
{
    size_t section = ol_object_find_section(file->object, ".rodata");
    ol_bytes bytes;
    return section && ol_object_contents(file->object, section, &bytes, &(ol_error){0}) &&
           bytes.size && memmem(bytes.data, bytes.size, text, strlen(text) + 1);
}

static bool is_meant(const ol_load_time *process, const struct capture *capture)
{
    const ol_loaded *taker = capture->taker, *owner = capture->owner;
    if (is_default(taker, &capture->taken) || is_default(owner, &capture->expected) ||
        capture->taken.place != OL_SYMBOL_IN_SECTION ||
        is_made_to_be_replaced(capture->taken.name) || are_releases(taker, owner))
        return true;
    if (!taker->number && capture->taken.kind == OL_KIND_DATA && is_copy(taker, &capture->taken))
        return true;
    /* A wrapper finds the real function by its name. */
    if (process->is_own[owner->number])
        return can_look_up(taker) && has_string(taker, capture->taken.name);
    /* Old programs define a library's variables. */
    return !process->is_own[taker->number] || can_look_up(taker) ||
           (capture->taken.kind == OL_KIND_DATA && capture->expected.kind == OL_KIND_DATA);
}

static void list_captures(const ol_load_time *process, const ol_loaded *user,
                          capture_list *captures)
{
    OL_EACH (reference, &user->references) {
        struct capture capture = {.taker = reference->bound_to};
        const ol_loaded *taker = capture.taker;
        if (!taker || taker == user || taker->preloaded || reference->is_doubtful ||
            !(process->is_own[taker->number] || process->is_own[user->number]) ||
            !find_expected(process, user, reference, &capture))
            continue;
        capture.taken = ol_loaded_symbol(taker, reference->definition);
        if (is_meant(process, &capture))
            continue;
        capture.is_alike = are_alike(&capture);
        OL_PUSH(captures, capture);
    }
}

/* Where most of what one file takes over is the same code, so is the rest. */
static void check_user(ol_context *context, const ol_loaded *user, ptrdiff_t *likeness)
{
    OL_LOCAL capture_list captures = {0};
    list_captures(context->process, user, &captures);
    OL_EACH (capture, &captures)
        likeness[capture->taker->number] = 0;
    OL_EACH (capture, &captures)
        if (capture->taken.kind == OL_KIND_FUNCTION)
            likeness[capture->taker->number] += capture->is_alike ? 1 : -1;
    OL_EACH (capture, &captures) {
        const char *name = capture->taken.name;
        if (capture->is_alike || likeness[capture->taker->number] > 0 ||
            !ol_claim(context, TEXT(context, "%s in %s", name, user->path)))
            continue;
        ol_report(
            context,
            (ol_finding){capture->owner == user ? OL_INTERPOSED_OWN : OL_INTERPOSED_DEPENDENCY,
                         .is_warning = true, .symbol = name, .user = user->path,
                         .file = capture->taker->path, .other_file = capture->owner->path},
            TEXT(context, "%s %s", user->path, capture->taker->path));
    }
}

/* The C library's own calls that can be taken over are meant to be. */
void ol_check_interposed(ol_context *context)
{
    const ol_load_time *process = context->process;
    if (!memchr(process->is_own, true, process->count))
        return;
    ptrdiff_t *likeness = NEW(context, ptrdiff_t, process->count);
    for (size_t i = 1; i < process->count; i++) {
        const ol_loaded *user = process->files[i];
        if (user->object && !user->is_interpreter && !ol_is_runtime(&ol_c_library, user->path))
            check_user(context, user, likeness);
    }
}
