/* Calls a command without a server, doing any work and reading any stream on this thread. */
#pragma once

#include <semaphore.h>

#include "core/driver.h"
#include "core/puzzle.h"

struct answer {
    unsigned status;
    const char *content_type;
    char *body; /* followed by a NUL; for free() */
    size_t size;
};

struct call {
    const struct command *command;
    const char *query;
    const char *body;
    size_t size;
    uint64_t max_moves;
    unsigned max_tasks; /* after which work counts as timed out */
    uint64_t batch_ms;  /* the time limit of a batch, which runs on a pool; 0 for no batch */
};

/* As in "hanoi/check". It lasts as long as the program. */
const struct command *command_named(const char *name);

struct answer call_command(struct call call);

/* Work on a pool of its own. */
struct pooled {
    struct driver driver;
    sem_t finished;
};

void pooled_start(struct pooled *pooled, struct reply work, const struct limits *limits,
                  size_t workers);

/* Waits for the final reply, and destroys the pool. */
struct reply pooled_finish(struct pooled *pooled);

/* Takes over the reply, and reads all of it. */
struct answer answer_of(struct reply reply);

/* One thread's scratch memory, as a worker has it. */
void *test_scratch(void);
