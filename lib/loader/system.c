/* The system that the program would run on: its root, its library directories and its cache. */
#include "loader/state.h"

#include "base/file.h"
#include "base/text.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_LINKS = 40 }; /* as in Linux */

static bool join(ol_path *result, const char *first, const char *second)
{
    return (size_t)snprintf(result->text, PATH_MAX, "%s%s", first, second) < PATH_MAX;
}

bool ol_loader_in_root(const ol_loader *loader, const char *path, ol_path *result)
{
    return join(result, *path == '/' ? loader->options.sysroot : "", path);
}

/* The kernel would take an absolute link, such as /lib64/ld-linux-x86-64.so.2, out of the root. */
static bool resolve_in_root(size_t root, ol_path *rest, ol_path *result)
{
    char *text = result->text;
    size_t size = root;
    unsigned links = 0;
    for (const char *at = rest->text; *(at += strspn(at, "/"));) {
        size_t length = strcspn(at, "/");
        if (size + 1 + length >= PATH_MAX)
            return false;
        snprintf(text + size, PATH_MAX - size, "/%.*s", (int)length, at);
        at += length;
        ol_path target, joined;
        ssize_t got = readlink(text, target.text, PATH_MAX - 1);
        if (got > 0) {
            target.text[got] = '\0';
            if (++links > MOST_LINKS || !join(&joined, target.text, at))
                return false;
            *rest = joined;
            at = rest->text;
            size = *at == '/' ? root : size;
        } else if (ol_same(text + size, "/..")) {
            while (size > root && text[--size] != '/')
                continue;
        } else if (!ol_same(text + size, "/.")) {
            size += 1 + length;
        }
        text[size] = '\0';
    }
    return true;
}

bool ol_loader_resolve(const ol_loader *loader, const char *path, ol_path *result)
{
    const char *root = loader->options.sysroot;
    size_t size = strlen(root);
    if (!size || !ol_starts_with(path, root) || path[size] != '/')
        return join(result, path, "");
    ol_path rest;
    return join(&rest, path + size, "") && join(result, root, "") &&
           resolve_in_root(size, &rest, result);
}

static ol_file *open_in_root(const ol_loader *loader, const char *path)
{
    ol_path rooted, resolved;
    return ol_loader_in_root(loader, path, &rooted) &&
                   ol_loader_resolve(loader, rooted.text, &resolved)
               ? ol_file_open_regular(resolved.text, &(ol_error){0})
               : NULL;
}

char *ol_loader_read_text(ol_loader *loader, const char *path)
{
    ol_file *file = open_in_root(loader, path);
    if (!file)
        return NULL;
    ol_bytes bytes = ol_text_start(file->bytes);
    char *text = ol_arena_copy(&loader->arena, bytes.data, bytes.size);
    ol_file_close(file);
    for (char *comment = text; (comment = strchr(comment, '#'));)
        memset(comment, ' ', strcspn(comment, "\n"));
    return text;
}

static bool find_libc(const ol_loader *loader, const char *lib, ol_path *result)
{
    static const char *const prefixes[] = {"", "/usr"};
    for (size_t i = 0; i < OL_COUNT(prefixes); i++) {
        ol_path path;
        if (snprintf(path.text, PATH_MAX, "%s%s/%s/libc.so.6", loader->options.sysroot, prefixes[i],
                     lib) < PATH_MAX &&
            ol_loader_resolve(loader, path.text, result) && ol_is_file(result->text))
            return true;
    }
    return false;
}

/* The loader was built with the directory that libc was installed in. */
static const char *find_lib(const ol_loader *loader, const ol_arch *arch)
{
    ol_path libc;
    for (const char *const *name = arch ? arch->loader.directories : NULL; name && *name; name++)
        if (find_libc(loader, *name, &libc))
            return *name;
    return "lib";
}

/* What the file would print as its version; 0 if it has no such text. */
static unsigned release_in(ol_bytes bytes)
{
    static const char words[] = " release version 2.";
    const uint8_t *at = bytes.size ? memmem(bytes.data, bytes.size, words, strlen(words)) : NULL;
    char digits[4] = "";
    if (at) {
        ol_bytes rest = ol_skip(bytes, (size_t)(at - bytes.data) + strlen(words));
        memcpy(digits, rest.data, OL_MIN(rest.size, sizeof digits - 1));
    }
    return (unsigned)strtoul(digits, NULL, 10);
}

static unsigned find_release(const ol_loader *loader)
{
    enum { LAST_WITHOUT_TEXT = 32 };
    const ol_object *interpreter = loader->interpreter ? loader->interpreter->loaded.object : NULL;
    ol_path path;
    ol_file *file = interpreter ? ol_file_retain(interpreter->file)
                    : find_libc(loader, loader->lib, &path)
                        ? ol_file_open_regular(path.text, &(ol_error){0})
                        : NULL;
    unsigned release = file ? release_in(file->bytes) : UINT_MAX;
    ol_file_close(file);
    return release ? release : LAST_WITHOUT_TEXT;
}

unsigned ol_loader_glibc_release(ol_loader *loader)
{
    if (!loader->glibc_release)
        loader->glibc_release = find_release(loader);
    return loader->glibc_release;
}

/* A header with the number of entries, then for each: flags, the offsets of its name and its path,
 * an unused word, and the processor features that it needs. Before glibc 2.32 a table in an older
 * format came first. */
static void read_cache(ol_loader *loader, bool big_endian)
{
    enum { OLD_COUNT = 12, OLD_HEADER = 16, OLD_ENTRY = 12, COUNT = 20, HEADER = 48 };
    ol_bytes bytes = loader->cache_file->bytes;
    if (ol_bytes_start_with(bytes, "ld.so-1.7.0") && bytes.size >= OLD_HEADER) {
        uint64_t count = ol_load(bytes.data + OLD_COUNT, 4, big_endian);
        bytes = ol_skip(bytes, ol_align_up(OLD_HEADER + count * OLD_ENTRY, 8));
    }
    if (!ol_bytes_start_with(bytes, "glibc-ld.so.cache1.1") || bytes.size < HEADER)
        return;
    ol_strings strings = ol_strings_from(bytes);
    ol_cursor cursor = {ol_skip(bytes, HEADER), big_endian, false};
    for (uint64_t left = ol_load(bytes.data + COUNT, 4, big_endian); left; left--) {
        struct cache_entry entry = {.kind = (uint32_t)ol_take(&cursor, 4)};
        entry.name = ol_string_at(strings, ol_take(&cursor, 4));
        entry.path = ol_string_at(strings, ol_take(&cursor, 4));
        ol_take(&cursor, 4);
        entry.features = ol_take(&cursor, 8);
        if (cursor.failed || !entry.name || !entry.path)
            return;
        OL_PUSH(&loader->cache, entry);
    }
}

static void read_configuration(ol_loader *loader, const char *path, unsigned depth, size_t *files);

static void include(ol_loader *loader, const char *from, const char *pattern, unsigned depth,
                    size_t *files)
{
    /* The root's own name is no pattern. */
    OL_LOCAL ol_text whole = {0};
    for (const char *at = loader->options.sysroot; *at; at++) {
        ol_text_append(&whole, "\\", *at != '/');
        ol_text_append(&whole, at, 1);
    }
    pattern = ol_path_beside(&loader->arena, from, pattern);
    ol_text_append(&whole, pattern, strlen(pattern));
    glob_t matches;
    bool has_matches = glob(whole.items, 0, NULL, &matches) == 0;
    if (!has_matches)
        return;
    for (size_t i = 0; i < matches.gl_pathc; i++)
        read_configuration(loader, matches.gl_pathv[i] + strlen(loader->options.sysroot), depth + 1,
                           files);
    globfree(&matches);
}

static void read_configuration(ol_loader *loader, const char *path, unsigned depth, size_t *files)
{
    static const char blanks[] = " \t\r";
    if (depth > OL_LIMIT_NESTING || ++*files > OL_LIMIT_INCLUDED_FILES)
        return;
    char *text = ol_loader_read_text(loader, path);
    for (char *line; (line = strsep(&text, "\n"));) {
        line += strspn(line, blanks);
        for (size_t size = strlen(line); size && strchr(blanks, line[size - 1]);)
            line[--size] = '\0';
        if (*line == '/') {
            ol_loader_expand(loader, NULL, line, &loader->configured);
        } else if (ol_same(strsep(&line, blanks), "include")) {
            for (const char *pattern; (pattern = strsep(&line, blanks));)
                if (*pattern)
                    include(loader, path, pattern, depth, files);
        }
    }
}

void ol_loader_read_system(ol_loader *loader, const char *interpreter)
{
    const ol_loaded *program = &program_of(loader)->loaded;
    if (loader->is_musl) {
        ol_loader_split(loader, NULL, ol_musl_system_path(loader, interpreter), OL_FOUND_IN_SYSTEM,
                        &loader->system);
        return;
    }
    loader->lib = find_lib(loader, program->object->arch);
    ol_loader_split(loader, program, "/$LIB:/usr/$LIB:/lib:/usr/lib", OL_FOUND_IN_SYSTEM,
                    &loader->system);
    loader->cache_file = open_in_root(loader, "/etc/ld.so.cache");
    /* The loader reads only the cache, but a sysroot gets its cache when it is installed. */
    if (loader->cache_file)
        read_cache(loader, program->object->header.big_endian);
    else if (*loader->options.sysroot)
        read_configuration(loader, "/etc/ld.so.conf", 0, &(size_t){0});
}
