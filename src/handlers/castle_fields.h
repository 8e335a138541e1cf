/* A castle puzzle, read from a request's fields. */
#pragma once

#include "puzzles/castle/castle.h"
#include "wire/fields.h"

struct castle_fields {
    const cJSON *board;
    uint64_t range, archers, rows, columns, time_limit_ms; /* 0 when not given */
};

/* clang-format off */
#define CASTLE_FIELDS(given)                                                                       \
    {"board", .required = true, .value = &(given).board},                                          \
    {"range", "d", .required = true, .integer = &(given).range, .min = 1, .max = CASTLE_RANGE_MAX}, \
    {"archers", .integer = &(given).archers, .min = 1, .max = CASTLE_ARCHERS_MAX},                 \
    {"rows", "n", .integer = &(given).rows, .min = 1, .max = CASTLE_SIDE_MAX},                     \
    {"columns", "m", .integer = &(given).columns, .min = 1, .max = CASTLE_SIDE_MAX},               \
    {"time_limit_ms", .integer = &(given).time_limit_ms, .min = 1, .max = SAFE_INTEGER_MAX}
/* clang-format on */

/* The caller passes the result to free(); NULL means `why`. */
struct castle *castle_fields_read(const struct castle_fields *given, struct problem *why);

/* Reads exactly `archers` distinct columns, and sorts them. */
bool castle_placement_read(const struct castle *castle, const cJSON *list,
                           struct placement *placement, struct problem *why);
