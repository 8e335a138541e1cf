/* For each column, the enemies within reach in the order that an archer there prefers them.
 *
 * All enemies advance together, so that order never changes: by *key*, which is the height plus
 * the distance in columns, and then from the left. In turn t the keys below t + range are in range.
 *
 * A game keeps an enemy's state in a *slot*. Slots are used in rotation, and one is not used again
 * until the turn after the enemy's highest key, by when every archer has passed over it. */
#pragma once

#include "puzzles/castle/solver/castle.h"

enum { TARGET_SLOTS_MAX = 14000, TARGET_BLOCK_COLUMNS = 8, TARGET_KEY_END = UINT16_MAX };

struct target {
    uint16_t key, slot;
};

struct slotted_enemy {
    uint32_t column : 9, slot : 14;
    uint32_t first_death : 9; /* no placement kills it before this turn */
};

/* Read-only once every column is filled. */
struct targets {
    const struct castle *castle; /* borrowed */
    uint32_t slots;

    struct slotted_enemy *enemies; /* by height, and then from the left */
    uint32_t *block_starts;        /* [block][height]: the first enemy at or right of the block */

    uint32_t *list_starts; /* for each column */
    struct target *lists;  /* each ends with TARGET_KEY_END */

    uint32_t *own_starts; /* for each column, and one more */
    struct target *own;   /* each column's own enemies, from which the lists are merged */
};

/* No less than what targets_create allocates; found without looking at the cells. */
size_t targets_size_max(const struct castle *castle);

/* Makes room for the lists, in one block for free(), and adds its size to `*bytes_used`. Where they
 * would pass 16 MiB or TARGET_SLOTS_MAX, `*targets` is NULL and games must be played singly.
 * Returns false when memory runs out. */
bool targets_create(const struct castle *castle, struct targets **targets, size_t *bytes_used);

/* Different columns may be filled at the same time. */
void targets_fill(struct targets *targets, int column);
