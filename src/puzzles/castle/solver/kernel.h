/* Plays up to 512 games at once, bit-sliced: each fact is a 512-bit mask with a *lane* for each
 * game.
 *
 *                         game 0 1 2 3 ...
 *   column 4 has an archer     1 0 1 1
 *   its first target is alive  1 1 0 1     so games 0 and 3 shoot it,
 *   still aiming               0 0 1 0     and game 2 goes on to the next target
 */
#pragma once

#include <stdalign.h>

#include "puzzles/castle/solver/targets.h"

enum { LANES = 512, LANE_WORDS = LANES / 64, LANES_VIEW_SIZE = 1 << 14 };

struct lane_mask {
    alignas(64) uint64_t words[LANE_WORDS];
};

/* What a column is in each lane's window (evaluate.h). */
struct lane_column {
    struct lane_mask has_archer, light, strip;
    struct lane_mask central, between; /* for credit */
};

/* A column that has an archer in some lane. */
struct archer_column {
    uint16_t column;
    bool is_central;
    const struct target *light_next, *heavy_next; /* in its list; all before are dead */
};

struct lane_enemy {
    struct lane_mask seen; /* alive when the turn began: all archers aim at once */
    struct lane_mask alive;
};

struct lanes {
    int count, max_archers;
    bool plays_heavy; /* for credit, which takes twice the slots */
    int first_block, end_block;
    int archer_column_count;
    struct archer_column archer_columns[CASTLE_SIDE_MAX]; /* ascending */
    struct lane_column columns[CASTLE_SIDE_MAX + 1];      /* those of the blocks */

    alignas(64) uint16_t covers[LANES];
    alignas(64) uint16_t credits[LANES];
    uint64_t effort; /* counted, so the same on every CPU; a unit is about a nanosecond */

    /* Working memory. */
    struct slotted_enemy view[LANES_VIEW_SIZE];
    uint16_t column_of_slot[TARGET_SLOTS_MAX / 2];
    struct lane_enemy enemies[TARGET_SLOTS_MAX];
};

struct small_board;
struct small_scores;

/* The code for one kind of CPU. Kernels differ in speed alone. */
struct kernel {
    const char *name;
    void (*play)(struct lanes *lanes, const struct targets *targets);
    void (*play_small)(struct small_board *board, struct small_scores *scores);
};

extern const struct kernel kernel_portable, kernel_avx2, kernel_avx512;

/* The kernels that this CPU can run, fastest first; NULL past the last. */
const struct kernel *kernel_available(size_t index);

const struct kernel *kernel_choose(bool is_brief_search);

static inline void lane_toggle(struct lane_mask *mask, unsigned lane)
{
    mask->words[lane / 64] ^= UINT64_C(1) << lane % 64;
}
