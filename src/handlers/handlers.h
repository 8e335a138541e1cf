/* The commands' handlers: fields in, a reply out. They know neither HTTP nor threads, and may run
 * on any thread. What may take long they return as work, with its cost (wire/reply.h). */
#pragma once

#include "runtime/quota.h"
#include "wire/fields.h"
#include "wire/reply.h"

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
