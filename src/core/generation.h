/* What all generate commands share: the seed, the difficulty and the reply's frame. */
#pragma once

#include "core/puzzle.h"
#include "random.h"

/* These fields as fields_read leaves them. */
struct generation_fields {
    unsigned difficulty, is_judge;
    const cJSON *seed;
};

/* In place of an enum difficulty: the puzzle is made to order, or `difficulty` was not sent. */
enum { NO_DIFFICULTY = DIFFICULTY_HARD + 1 };

/* clang-format off */
#define GENERATION_DEFAULTS {.difficulty = NO_DIFFICULTY}
/* clang-format on */

/* Rows for a holder whose member `common` is such a struct. */
/* clang-format off */
#define GENERATION_FIELDS(holder)                                                       \
    {"difficulty", FIELD_IN(holder, common.difficulty), .keywords = difficulty_names,   \
     .help = "the level, by default medium"},                                           \
    {"seed", FIELD_IN(holder, common.seed), .help = "the same seed gives the same puzzle"}
#define GENERATION_FORMAT_FIELD(holder)                                                 \
    {"format", FIELD_IN(holder, common.is_judge), .help = "how to write the puzzle",    \
     .keywords = (const char *const[]){"json", "judge", NULL}}
/* clang-format on */

extern const char *const difficulty_names[];

struct generation {
    char seed[NAME_SIZE];
    bool is_repeatable; /* the caller chose the seed */
    bool is_judge;
    unsigned difficulty;
    struct random random;
};

/* `order_field` is NULL, or names a field that asks for a custom puzzle and so excludes a level. */
bool generation_read(const struct generation_fields *given, const char *order_field,
                     struct generation *generation, struct problem *error);

/* The reply's root, to which the caller may add. Takes over `puzzle` and `par`. */
struct json generation_json(const struct generation *generation, struct json *puzzle, cJSON *par);

/* Lets the reply be cached if it is repeatable. */
struct reply generation_reply(const struct generation *generation, struct reply reply);
