/* Scores every placement, in lexicographic order: for small boards, ranking and generating. */
#pragma once

#include "puzzles/castle/batch.h"

struct enumeration {
    struct scored_placement best; /* the first of the best */
    uint32_t best_count;
    uint32_t better_count; /* placements that kill more than the rival */
};

#define ENUMERATION_EMPTY ((struct enumeration){.best.kills = -1})

struct enumeration_scratch {
    struct window windows[LANES];
    struct lanes lanes;
};

/* Surveys the placements numbered from `first` up to `end`, which are at most LANES. */
struct enumeration enumerate(const struct evaluator *evaluator, uint32_t first, uint32_t end,
                             int rival_kills, struct enumeration_scratch *scratch);

/* The order in which parts are added does not matter. */
void enumeration_add(struct enumeration *whole, const struct enumeration *part, int archers);
