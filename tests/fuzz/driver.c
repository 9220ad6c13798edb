/* Turns a tool into a libFuzzer target, so that the views are fuzzed with the parsers.
 *
 * The directory that it runs in has a file `commands`, with the tool's arguments on each line. The
 * last byte of a fuzzer's input picks a line, and the rest is written to the file `input`. */
#include "confine.h"

#include "base/bytes.h"
#include "common/report.h"
#include "read/arguments.h"

#include <fcntl.h>
#include <setjmp.h>
#include <stdio.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's and the sanitizer's names
int __real_main(int argc, char **argv);
int __wrap_main(int argc, char **argv);
_Noreturn void __real__exit(int status);
_Noreturn void __wrap__exit(int status);
int __lsan_is_turned_off(void);
// NOLINTEND(bugprone-reserved-identifier)
int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*test)(const uint8_t *, size_t));
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

static OL_VECTOR(ol_arguments) commands;
static int input;
static jmp_buf end_of_run;
static bool has_exited;

void __wrap__exit(int status)
{
    if (!confined)
        __real__exit(status);
    has_exited = true;
    longjmp(end_of_run, 1);
}

/* A tool that gives up frees nothing, and its leaks cannot be told from later ones. */
int __lsan_is_turned_off(void)
{
    return has_exited;
}

static int run_once(const uint8_t *data, size_t size)
{
    if (!size--)
        return -1;
    if (pwrite(input, data, size, 0) != (ssize_t)size || ftruncate(input, (off_t)size) != 0)
        abort();
    const ol_arguments *command = &commands.items[data[size] % commands.count];
    confined = true;
    if (!setjmp(end_of_run))
        __real_main((int)command->words.count, command->words.items);
    confined = false;
    return 0;
}

/* Moving a binary file's bytes spoils all its offsets, and the first check refuses it. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    enum { WINDOW = 16, ONE_IN = 8 };
    if (size <= WINDOW || !memchr(data, '\0', size - 1) || rand_r(&seed) % ONE_IN == 0)
        return LLVMFuzzerMutate(data, size, most);
    LLVMFuzzerMutate(data + (size_t)rand_r(&seed) % (size - WINDOW), WINDOW, WINDOW);
    return size;
}

static void read_commands(FILE *file, const char *program)
{
    for (char line[1024]; fgets(line, sizeof line, file);) {
        ol_arguments command = {0};
        ol_bytes text = {(const uint8_t *)line, strlen(line)};
        ol_arguments_add(&command, program);
        ol_arguments_split(&command, text, &(ol_error){0});
        OL_PUSH(&commands, command);
    }
    fclose(file);
}

int __wrap_main(int argc, char **argv)
{
    FILE *file = fopen("commands", "r");
    if (file)
        read_commands(file, argv[0]);
    if (!commands.count || (input = open("input", O_WRONLY | O_CREAT, 0600)) < 0)
        fatal("run this in a directory that tests/fuzz/seeds.sh has filled");
    setenv("OBJLENS_THREADS", "1", 1);
    return LLVMFuzzerRunDriver(&argc, &argv, run_once);
}
