/* The puzzle routes: fields in, a reply out. Handlers know neither HTTP nor threads. They may run
 * on any thread, and return work for whatever would take more than about a millisecond. */
#pragma once

#include "runtime/options.h"
#include "wire/judge_text.h"
#include "wire/reply.h"

/* Borrowed for the call: a reply keeps no pointer into `fields`. */
struct request {
    const cJSON *fields;
    const struct options *options;
    bool is_on_worker; /* as a bulk job, since its body is large */
};

/* Calls `make` now, unless it is long and would hold up a network thread. */
static inline struct reply request_compute(const struct request *request, bool is_long,
                                           reply_maker *make, void *query, size_t size)
{
    return is_long && !request->is_on_worker ? reply_later(JOB_BULK, make, query, size)
                                             : make(query, NULL);
}

typedef struct reply handler(const struct request *request);

handler handle_hanoi, handle_hanoi_check, handle_hanoi_generate;
handler handle_cutbar, handle_cutbar_check, handle_cutbar_generate;
handler handle_castle, handle_castle_check, handle_castle_generate;

extern const struct judge_form hanoi_judge_form, cutbar_judge_form, castle_judge_form;

enum format { FORMAT_JSON, FORMAT_TEXT, FORMAT_JUDGE, FORMAT_NDJSON };

/* The field table's row for `format`; extra keywords continue the enum. */
/* clang-format off */
#define FORMAT_FIELD(target, ...) \
    {"format", .choice = (target), \
     .keywords = (const char *const[]){"json", "text", "judge", __VA_ARGS__}}
/* clang-format on */
