/* Standard output for answers, standard error for the rest, and the exit status. For the main
 * thread only. */
#pragma once

#include <stdio.h>

#include "core/puzzle.h"
#include "core/reply.h"
#include "input/text.h"

/* Of several, the highest is the program's. */
enum status {
    STATUS_ANSWERED,
    STATUS_FAULT_FOUND, /* an attempt is not optimal, or a solution fails */
    STATUS_BAD_INPUT,
    STATUS_UNSETTLED, /* a search gave up */
};

enum status status_of(const struct reply *reply);

/* If the output cannot be written, these three complain and end the program. */
void output_text(const char *text);
void output_reply(const struct reply *reply, uint128 size); /* its first `size` bytes */
void output_flush(void);

/* One line on standard error, after the program's name. Control characters become '?'. */
PRINTF_LIKE(1) void output_error(const char *format, ...);

/* If standard error is a terminal, shows `text` in place of the last such line. Anything else that
 * is written clears it first, as does an empty text. */
void output_progress(const char *text);

/* Reads a command's flags by its field table, and writes its --help from the same. */

/* What may follow a command or a verb. */
struct syntax {
    const char *name; /* "hanoi/check" */
    const struct field *fields;
    bool takes_program; /* with its arguments, in place of files; then there is no --batch */
    bool takes_counted; /* the fields of a batch of judge text, as far as --help tells */
};

struct arguments {
    const struct command *command; /* NULL after arguments_read_by */
    char *query;                   /* the flags as a query string; for free() */
    bool is_batch, wants_help;
    char **files; /* within argv */
    int file_count;
};

/* Reorders `argv`. On failure it has complained, and there is nothing to free. */
bool arguments_read(struct arguments *arguments, const struct command *command, int argc,
                    char **argv);
bool arguments_read_by(struct arguments *arguments, const struct syntax *syntax, int argc,
                       char **argv);

/* Whether a flag set the field of this main name. */
bool arguments_have(const struct arguments *arguments, const char *name, size_t length);

void arguments_print_help(const struct command *command, FILE *out);

/* The first part of any --help: the usage, the summary and the flags. */
void arguments_print_flags(const struct syntax *syntax, const char *summary, const char *usage,
                           FILE *out);

/* A name from a table as it is typed, with `from` turned into `to`. */
struct spelling {
    char text[48];
};
struct spelling spell(const char *name, char from, char to);

/* Does a reply's work on a pool with a worker for every CPU. For the main thread only. */

/* No limit on moves or time. A batch is read in chunks of this many items and bytes. */
extern const struct limits runner_limits;

/* Returns when `reply` is no longer work. After a second it shows the search's progress, and
 * Ctrl-C reports that before it ends the program. */
void runner_finish(struct reply *reply);

/* The same, but calls `tick` every 50 ms, and cancels the work once that returns false. */
void runner_finish_ticking(struct reply *reply, bool (*tick)(void *context), void *context);

/* Ends the workers, if any were needed. */
void runner_stop(void);

/* Answers one input of a command: on standard output, or as one line on standard error. */

/* One case. With a NULL `path`, standard input is read only if the flags are not enough. */
enum status answer_file(const struct arguments *arguments, const char *path);

/* Many cases, each answered as soon as it has been read. */
enum status answer_batch(const struct arguments *arguments, const char *path);

/* A file or standard input, read piece by piece into one growing text, as UTF-8. */

/* What one case, or one array of them, may take. */
enum { SOURCE_BYTES_MAX = 64 << 20 };

struct source {
    const char *name; /* for messages */
    char *text;       /* followed by a NUL once anything was read */
    size_t size;
    bool is_all;

    int descriptor;
    size_t room;
    struct utf16_decoder decoder;
};

/* The verb `test`, which finds the smallest input that breaks a solution. */

/* `puzzle` names a solve command, and `argv` holds the words after the verb. */
enum status test_main(const char *puzzle, int argc, char **argv);

/* For the list of commands. */
const char *test_summary(const char *puzzle);
