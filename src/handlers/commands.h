/* The table of commands. The server's routes, batches, and the command line's verbs and help all
 * follow from it. Everything here may be used from any thread. */
#pragma once

#include "handlers/handlers.h"
#include "wire/input.h"

enum command_kind { COMMAND_SOLVES, COMMAND_CHECKS, COMMAND_GENERATES };

struct command {
    const char *name; /* "hanoi", or "hanoi/check" */
    const char *summary;
    handler *handle;
    const struct field *fields;
    const struct judge_form *form; /* NULL where only JSON is read */
    enum command_kind kind;
    const char *size_advice; /* how to make its input smaller; may be NULL */
};

enum { COMMAND_COUNT = 9 };
extern const struct command commands[COMMAND_COUNT];

/* NULL if there is none of this name. */
const struct command *command_find(const char *name);

/* The costliest body, [0,0,...], has a node of cJSON's tree for every two bytes. */
enum { TREE_BYTES_PER_BYTE = 40 };

/* What it may take to parse this many bytes of a body and a query. */
struct work_cost command_parse_cost(size_t size);

/* Parses the input and calls the handler, however long that takes. */
struct reply command_answer(const struct command *command, struct input input,
                            const struct limits *limits);

/* The same, but a large input gives work, which borrows the input and `limits`. */
struct reply command_call(const struct command *command, struct input input,
                          const struct limits *limits);

struct command_call {
    const struct command *command;
    struct input input;
    const struct limits *limits;
};

/* reply_compute for a `make` that is given such a call. Work for it borrows the input. */
struct reply command_compute(struct work_cost cost, reply_function *make, struct command_call call);
