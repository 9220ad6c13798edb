/* One table for each program gives both its options and its --help. */
#pragma once

#include "common/report.h"

enum {
    OPTION_LONG_ONLY = 256, /* the first key of options that have no letter */
};

struct option_row {
    int key;              /* the letter, or from OPTION_LONG_ONLY up */
    const char *name;     /* NULL for a letter alone; "help" and "version" are served for all */
    const char *argument; /* "NAME", "[NAME]" if it is optional, or NULL */
    const char *help;     /* NULL leaves the row out of --help */
};

/* As a row's `help`: GNU's tool has the option, and this one hands it off or refuses it. */
extern const char option_unsupported[];

struct program {
    const char *name;
    const char *stands_in_for; /* GNU's tool, or NULL */
    const char *usage;         /* the text before the options in --help */
    const struct option_row *options;
    size_t option_count;
    void (*apply)(void *settings, int key, const char *argument);
    int failure_status;
    /* Optional. Sees a line without "--" before its options are applied; `first` is an operand. */
    void (*check_slip)(char *const *line, size_t first);
};

struct operands {
    char *const *words; /* NULL-terminated */
    size_t count;
    size_t before_dashes; /* how many stood before a "--" */
    bool has_dashes;
    char *const *line; /* the program and its options, which `words` follow */
};

/* Sets up the locale and messages, expands @FILE, and applies each option to `settings`. */
struct operands start_program(const struct program *program, int argc, char **argv, void *settings);
/* GNU's tools read a.out when no file is named. */
struct operands or_default_file(struct operands operands);

struct choice {
    const char *name;
    int value;
};

/* These end the program, naming `option`, when the text is not valid. `choices` ends at NULL. */
int parse_choice(const char *option, const char *text, const struct choice *choices);
/* Goes by the first letter alone, as GNU's tools do for formats. */
int parse_initial(const char *option, const char *text, const struct choice *choices);
/* `base` is as for strtoull. */
uint64_t parse_number(const char *option, const char *text, int base);
