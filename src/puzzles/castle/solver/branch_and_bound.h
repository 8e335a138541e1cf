/* Branch and bound: it refines the graph's bounds until no path can beat the best placement.
 * docs/castle-search.md explains the method.
 *
 * It goes by short serial steps, some of which leave groups of windows to evaluate. Effort is
 * counted and not timed, so every step depends on the board and the settings alone. */
#pragma once

#include "puzzles/castle/solver/castle.h"
#include "puzzles/castle/solver/evaluate.h"
#include "random.h"

struct bnb_settings {
    size_t memory;   /* at least bnb_size_min */
    bool guesses;    /* otherwise only the bounds lead to better placements */
    int known_kills; /* placements that kill no more than this may be passed over */
};

struct bnb_status {
    bool is_done, out_of_memory;
    struct scored_placement best;
    int upper_bound;
    size_t bytes_used;
    uint32_t groups; /* for bnb_eval, before the next step */
};

size_t bnb_size_min(const struct castle *castle);

/* Borrows `evaluator`. Returns NULL when memory runs out. */
struct branch_and_bound *bnb_create(const struct evaluator *evaluator, struct bnb_settings settings,
                                    const struct scored_placement *first);
void bnb_free(struct branch_and_bound *bnb);

/* `queue_effort` is the sum of what bnb_eval returned since the last step. */
struct bnb_status bnb_step(struct branch_and_bound *bnb, uint64_t queue_effort);

/* Different groups may be evaluated at the same time. */
uint64_t bnb_eval(struct branch_and_bound *bnb, uint32_t group, struct lanes *lanes);

/* genetic.c: hill climbing and a genetic search, which find good placements to prune against. The
 * random numbers start from a fixed seed. */

enum { POPULATION_SIZE = 32 };

struct population {
    const struct castle *castle;
    struct random random;
    int count;
    /* Hill climbing moves each archer of the best placement to each column, until none gains. */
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
