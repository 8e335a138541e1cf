/* Collects groups of archers and scores them together: in bit lanes where the board has target
 * lists, and game by game where it has not. It lives in a worker's scratch memory. */
#pragma once

#include "puzzles/castle/lanes.h"

/* How a board's games are played. Read-only, and shared by all tasks. */
struct scorer {
    const struct castle *castle;
    const struct targets *targets; /* NULL: game by game */
    lanes_kernel *kernel;
    /* The effort that one task should take. A unit is about a nanosecond of work. */
    uint64_t task_effort;
};

enum batch_tally {
    TALLY_KILLS,
    TALLY_ARROWS, /* those of each group's first archer */
};

struct batch {
    const struct scorer *scorer;
    uint64_t effort; /* of all that was added since batch_start */
    uint64_t effort_when_emptied;
    struct placement groups[LANES];
    uint8_t sizes[LANES];
    int16_t post_of[CASTLE_SIDE_MAX];
    struct lanes lanes; /* lanes.count is the number of groups */
};

void batch_start(struct batch *batch, const struct scorer *scorer, enum batch_tally tally);

/* Adds a group of `size` archers, in any order. A score below `needed` may come out too low.
 * Returns whether the batch is full, and so must be scored and emptied before the next. */
bool batch_add(struct batch *batch, const struct placement *group, int size, int needed);

/* Adds `count` groups, for TALLY_KILLS, in each of which the last archer stands one column further
 * right. They must all fit among the LANES. */
bool batch_add_run(struct batch *batch, const struct placement *first, int size, int count);

/* The groups' scores, in the order added. */
const uint16_t *batch_score(struct batch *batch);

void batch_empty(struct batch *batch);

/* The effort of one batch whose archers stand on `columns` typical columns. */
uint64_t scorer_batch_effort(const struct scorer *scorer, int columns);
