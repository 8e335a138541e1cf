/* What the three generate routes share: the seed, the difficulty and the reply's frame. */
#pragma once

#include "handlers/handlers.h"
#include "puzzles/random.h"
#include "wire/fields.h"

struct generation {
    char seed[NAME_SIZE];
    bool is_repeatable; /* the caller chose the seed */
    enum difficulty difficulty;
    struct random random;
};

bool generation_read(const struct request *request, struct generation *generation,
                     struct problem *why);

/* Takes over `puzzle`. */
struct reply generation_reply(const struct generation *generation, struct json *puzzle);
