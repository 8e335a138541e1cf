/* docs/generation.md lists the draws, which must never change. Both functions give a board for
 * free(), or NULL when memory runs out. */
#pragma once

#include "puzzles/castle/census.h"
#include "puzzles/random.h"

/* A board for three archers, and its census. `scratch` is as in work.h. */
struct castle *castle_generate(struct random *random, enum difficulty difficulty, void *scratch,
                               struct enumeration *enumeration);

struct castle_order {
    int rows, columns, range, archers, enemies;
};

struct castle *castle_generate_to_order(struct random *random, struct castle_order order);
