/* A board and a search on it, as work for a reply. */
#pragma once

#include "handlers/castle_fields.h"
#include "puzzles/castle/search.h"
#include "wire/reply.h"

/* A handler's state starts with this, so that search_steps can be given the whole. */
struct castle_work {
    struct search search;
    struct castle *castle;
};

/* A state of `size` bytes, zeroed but for its board; NULL means `error`. */
void *castle_work_create(const struct castle_fields *given, size_t size, struct problem *error);

/* Ends any earlier search and starts one. The reply takes over the state. */
struct reply castle_work_search(struct castle_work *work, struct search_plan plan,
                                uint64_t time_limit_ms, struct reply (*answer)(void *state));

void castle_work_end_search(struct castle_work *work);

void castle_work_release(void *state);
