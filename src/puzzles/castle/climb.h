/* Hill climbing, for a good placement to prune against: moves one archer at a time to any column
 * that gains kills. It depends on nothing but the board and the starting placement. */
#pragma once

#include "puzzles/castle/batch.h"

struct climb {
    struct scored_placement top; /* not sorted */
    int archer, column;          /* the next move to try */
    int fruitless;               /* moves tried since the last gain */
};

struct climb climb_start(const struct castle *castle, struct placement start);

bool climb_is_over(const struct climb *climb, const struct castle *castle);

/* Tries one batch of moves. */
void climb_step(struct climb *climb, const struct scorer *scorer, struct batch *batch);
