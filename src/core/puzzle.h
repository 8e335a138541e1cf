/* An amount of some resource that threads take and give back, up to a limit. */
#pragma once

#include <stdatomic.h>

#include "base.h"
#include "core/reply.h"
#include "input/fields.h"
#include "input/input.h"

struct quota {
    _Atomic uint64_t used;
    uint64_t limit;
};

/* Adds `amount` to `used`, unless that would pass the limit. */
static inline bool quota_take(struct quota *quota, uint64_t amount)
{
    uint64_t before = quota->used;
    while (before + amount <= quota->limit)
        if (atomic_compare_exchange_weak(&quota->used, &before, before + amount))
            return true;
    return false;
}

/* The commands' handlers: fields in, a reply out. They know neither HTTP nor threads, and may run
 * on any thread. What may take long they return as work, with its cost (wire/reply.h). */

/* What a front end allows one request. */
struct limits {
    uint128 max_moves;
    uint64_t search_timeout_ms; /* 0 for no limit */
    size_t max_batch_items, max_batch_reply_bytes;
    const struct quota *buffers; /* the memory for large bodies and replies; NULL for no limit */
};

/* A body or a reply of up to this size is not charged to `buffers`, so small requests always pass.
 */
enum { UNCHARGED_BYTES = 16 << 10 };

/* Borrowed for the call: a reply keeps no pointer into it. */
struct request {
    const cJSON *fields;
    const struct limits *limits;
};

typedef struct reply handler(const struct request *request);

handler handle_hanoi, handle_hanoi_check, handle_hanoi_generate;
handler handle_cutbar, handle_cutbar_check, handle_cutbar_generate;
handler handle_castle, handle_castle_check, handle_castle_generate;

/* The tables by which they read their fields. */
extern const struct field hanoi_table[], hanoi_check_table[], hanoi_generate_table[];
extern const struct field cutbar_table[], cutbar_check_table[], cutbar_generate_table[];
extern const struct field castle_table[], castle_check_table[], castle_generate_table[];

enum format { FORMAT_JSON, FORMAT_TEXT, FORMAT_JUDGE, FORMAT_NDJSON };

/* Rows for the holder's members of these names. More keywords continue `enum format`. */
/* clang-format off */
#define FORMAT_FIELD(holder, ...)                                         \
    {"format", FIELD_IN(holder, format), .help = "how to write the answer", \
     .keywords = (const char *const[]){"json", "text", "judge", __VA_ARGS__}}
#define TIME_LIMIT_FIELD(holder)                                                             \
    {"time_limit_ms", FIELD_IN(holder, time_limit_ms), .min = 1, .max = SAFE_INTEGER_MAX, \
     .help = "when to give up a search, in milliseconds"}
/* clang-format on */

/* The table of commands. The server's routes, batches, and the command line's verbs and help all
 * follow from it. Everything here may be used from any thread. */

enum command_kind { COMMAND_SOLVES, COMMAND_CHECKS, COMMAND_GENERATES };

struct command {
    const char *name; /* "hanoi", or "hanoi/check" */
    const char *summary;
    handler *handle;
    const struct field *fields;
    const struct grammar *grammar; /* NULL where only JSON is read */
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
