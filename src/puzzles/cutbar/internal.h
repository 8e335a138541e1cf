/* What the files of the bar puzzle share. Any thread may call any of it. */
#pragma once

#include "core/puzzle.h"
#include "puzzles/cutbar/solver/cutbar.h"

extern const struct tester cutbar_tester;
extern const struct field cutbar_check_fields[];
handler cutbar_check;

/* The rows for a holder whose member `puzzle` is a struct cutbar. */
/* clang-format off */
#define CUTBAR_FIELDS(holder, max_length)                                                  \
    {"length", FIELD_IN(holder, puzzle.length), .alias = "n", .required = true, .min = 1,  \
     .max = (max_length), .help = "the bar's length in cm"},                               \
    {"cutters", FIELD_IN(holder, puzzle.cutters), .alias = "m", .required = true, .min = 1, \
     .max = SAFE_INTEGER_MAX, .help = "how many pieces can be cut in a round"}
/* clang-format on */

/* What it takes to cut the whole bar and write down the result. */
static inline struct work_cost cutbar_cost(struct cutbar puzzle)
{
    return (struct work_cost){(int64_t)puzzle.length * 200, .is_search = false};
}

/* check.c: plays the bar's best rounds and tells them in words, counting on from `played`. */
void cutbar_tell_best(struct bar *bar, size_t played, size_t rounds, FILE *out);
