/* A fast path for boards of up to 15 by 15 with up to 3 archers, as online judges set them. Each
 * placement has a fixed lane (kernel.h), and targets are read from bit strings, so a board needs no
 * allocation and little preparation. The general code takes 2.3 times the instructions. */
#pragma once

#include "puzzles/castle/solver/evaluate.h"

enum {
    SMALL_SIDE_MAX = 15,
    SMALL_ARCHERS_MAX = 3,
    SMALL_SCORE_BITS = 6,
    SMALL_KEYS = 48,     /* room to read every key that can be in range in the last turn */
    SMALL_ROW_BITS = 16, /* a cell's number is its height times this, plus its column */
    SMALL_KEYS_AT_ONCE = 4,
};

/* An archer's targets by key (targets.h), with a bit for each column. Four keys read as one 64-bit
 * word, whose lowest set bit is the archer's choice: the nearest enemy, and the leftmost of those.
 *
 *   keys for an archer in column 2:   height 1   3 2 1 2 3
 *                                     height 0   2 1 0 1 2
 *
 *   the word's bits   | 63 .. 48 | 47 .. 32 | 31 .. 16 | 15 .. 0 |
 *                     | key k+3  | key k+2  | key k+1  | key k   |
 */
struct small_archer {
    alignas(16) uint16_t targets[SMALL_KEYS];
    /* [key - turn]: the columns in which that key is in range, and has not passed the wall. */
    alignas(16) uint16_t in_range[SMALL_KEYS];
};

struct small_board {
    int rows, columns;
    int range;                          /* cut to the farthest that an enemy can be */
    const struct lane_mask *has_archer; /* for each column */
    alignas(16) uint16_t by_height[SMALL_ROW_BITS];
    struct small_archer archers[SMALL_SIDE_MAX]; /* for each column */
};

struct small_scores {
    struct lane_mask digits[SMALL_SCORE_BITS]; /* bit i of each lane's kills is in digits[i] */
};

static inline bool castle_is_small(const struct castle *castle)
{
    return castle->rows <= SMALL_SIDE_MAX && castle->columns <= SMALL_SIDE_MAX &&
           castle->archers <= SMALL_ARCHERS_MAX;
}

struct enumeration small_enumerate(const struct castle *castle, const struct kernel *kernel,
                                   const struct rival *rival);

/* Evenly spaced archers if every arrow kills or every enemy dies, and otherwise the first of the
 * best. */
struct scored_placement small_best(const struct castle *castle, const struct kernel *kernel);

/* The archer's targets among the SMALL_KEYS_AT_ONCE keys from turn + `beyond`. */
static inline uint64_t small_targets(const struct small_archer *archer, int turn, int beyond)
{
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "lower keys must be lower bits");
    uint64_t targets, in_range;
    memcpy(&targets, archer->targets + turn + beyond, sizeof targets);
    memcpy(&in_range, archer->in_range + beyond, sizeof in_range);
    return targets & in_range;
}

/* The cell of the enemy that is bit `position` of the targets of an archer in `column`. */
static inline int small_cell(int column, int position)
{
    return position - SMALL_ROW_BITS * __builtin_abs((position & (SMALL_ROW_BITS - 1)) - column);
}
