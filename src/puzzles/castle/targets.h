/* For each column and turn, the enemies in range in the order that an archer there prefers them.
 *
 * Enemies are numbered from the wall outwards. Only those within `range` rows are in view, so a
 * list names an enemy by its *slot*: its number modulo a power of two that holds any such view. */
#pragma once

#include "puzzles/castle/castle.h"

enum { TARGET_SLOTS_MAX = 4096 };

struct target_enemy {
    uint16_t height, slot, column;
};

/* Read-only once every column is filled. */
struct targets {
    const struct castle *castle; /* borrowed */
    uint32_t slot_mask;
    uint32_t *first_at_height; /* rows + 1 enemy numbers */
    uint32_t *list_starts;     /* rows + 1 indexes into `slots` for each column */
    uint16_t *slots;

    uint32_t *first_in_column; /* columns + 1 indexes into `enemies` */
    struct target_enemy *enemies;
};

/* Working memory for targets_fill. */
struct targets_scratch {
    uint32_t ends[2 * CASTLE_SIDE_MAX + 1];
    struct {
        uint16_t height, slot;
    } sorted[CASTLE_SIDE_MAX * CASTLE_SIDE_MAX];
};

/* Makes room for the lists, in one block for free(). Where they would pass their budget of 16 MiB,
 * `*targets` is NULL and games must be played singly. Returns false when memory runs out. */
bool targets_create(const struct castle *castle, struct targets **targets);

/* Different columns may be filled at the same time. */
void targets_fill(struct targets *targets, int column, struct targets_scratch *scratch);

static inline uint32_t *targets_of(const struct targets *targets, int column)
{
    return targets->list_starts + (size_t)column * (targets->castle->rows + 1);
}
