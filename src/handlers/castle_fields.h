/* A castle puzzle, read from a request's fields. */
#pragma once

#include "puzzles/castle/castle.h"
#include "wire/fields.h"

struct castle_fields {
    const cJSON *board;
    uint64_t range, archers, rows, columns; /* 0 when not given */
};

/* The rows for a holder whose member `puzzle` is such a struct. */
/* clang-format off */
#define CASTLE_FIELDS(holder)                                                                      \
    {"board", FIELD_IN(holder, puzzle.board), .required = true,                                    \
     .help = "rows such as 011, where 1 is an enemy; the last one touches the wall"},              \
    {"range", FIELD_IN(holder, puzzle.range), .alias = "d", .required = true, .min = 1,            \
     .max = CASTLE_RANGE_MAX, .help = "how far an archer shoots"},                                 \
    {"archers", FIELD_IN(holder, puzzle.archers), .min = 1, .max = CASTLE_ARCHERS_MAX,             \
     .help = "how many archers there are, by default 3"},                                          \
    {"rows", FIELD_IN(holder, puzzle.rows), .alias = "n", .min = 1, .max = CASTLE_SIDE_MAX,        \
     .help = "the board's height, as a cross-check"},                                              \
    {"columns", FIELD_IN(holder, puzzle.columns), .alias = "m", .min = 1, .max = CASTLE_SIDE_MAX,  \
     .help = "the board's width, as a cross-check"}
/* clang-format on */

/* The caller passes the result to free(); NULL means `error`. */
struct castle *castle_fields_read(const struct castle_fields *given, struct problem *error);

/* Reads exactly `archers` distinct columns, and sorts them. */
bool castle_placement_read(const struct castle *castle, const cJSON *list,
                           struct placement *placement, struct problem *error);
