/* A bar to be cut, as a request's fields and as a reply's. */
#pragma once

#include "puzzles/cutbar/cutbar.h"
#include "wire/fields.h"
#include "work.h"

/* The rows for a holder whose member `puzzle` is a struct cutbar. */
/* clang-format off */
#define CUTBAR_FIELDS(holder, max_length)                                                  \
    {"length", FIELD_IN(holder, puzzle.length), .alias = "n", .required = true, .min = 1,  \
     .max = (max_length), .help = "the bar's length in cm"},                               \
    {"cutters", FIELD_IN(holder, puzzle.cutters), .alias = "m", .required = true, .min = 1, \
     .max = SAFE_INTEGER_MAX, .help = "how many pieces can be cut in a round"}
/* clang-format on */

static inline struct json cutbar_json(struct cutbar puzzle)
{
    struct json json = json_object();
    json_put(&json, "length", json_integer(puzzle.length));
    json_put(&json, "cutters", json_integer(puzzle.cutters));
    return json;
}

/* What it takes to cut the whole bar and write down the result. */
static inline struct work_cost cutbar_cost(struct cutbar puzzle)
{
    return (struct work_cost){(int64_t)puzzle.length * 200, .is_search = false};
}
