/* The pruned search: it widens the graph's windows until no path can beat the best placement.
 * docs/castle-search.md explains the method.
 *
 * It goes by short serial steps, some of which leave a round of windows to be played. Effort is
 * counted and not timed, so every step depends on the board and the settings alone. */
#pragma once

#include "puzzles/castle/round.h"

struct proof_settings {
    size_t memory;   /* at least proof_size_min */
    bool guesses;    /* otherwise only the bounds lead to better placements */
    int known_kills; /* placements that kill no more than this may be passed over */
};

struct proof_status {
    bool is_done, out_of_memory;
    struct scored_placement best;
    int upper_bound;
    size_t held;
    uint32_t batches; /* to be played before the next step */
};

size_t proof_size_min(const struct castle *castle);

/* Borrows `scorer`. Returns NULL when memory runs out. */
struct proof *proof_create(const struct scorer *scorer, struct proof_settings settings,
                           const struct scored_placement *first);
void proof_free(struct proof *proof);

/* `round_effort` is the sum of what proof_play returned since the last step. */
struct proof_status proof_step(struct proof *proof, uint64_t round_effort);

/* Different batches may be played at the same time. */
uint64_t proof_play(struct proof *proof, uint32_t batch, struct lanes *lanes);
