/* Guesses at good placements, to prune against: variations on the best that were played.
 * The random numbers start from a fixed seed. */
#pragma once

#include "puzzles/castle/castle.h"
#include "puzzles/random.h"

enum { POPULATION_SIZE = 32 };

struct population {
    const struct castle *castle;
    struct random random;
    int count;
    /* The climb moves each archer of the best placement to each column, until none gains. */
    struct scored_placement best;
    int move, fruitless_moves;
    struct scored_placement parents[POPULATION_SIZE]; /* best first */
};

/* Takes note of a placement that was played. */
void genetic_offer(struct population *population, const struct scored_placement *played);

bool hill_climb_goes_on(const struct population *population);

/* These two need a placement to have been offered, and return an ascending one. */
struct placement hill_climb_step(struct population *population);
struct placement genetic_child(struct population *population);
