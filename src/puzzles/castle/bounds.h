/* Upper bounds on kills. They rest on three facts.
 *
 * 1. More archers never spare an enemy. Suppose that, at some turn, the enemies alive with the
 *    larger group are a subset of those alive with the smaller. An archer of both shoots its
 *    first choice among the living; with the larger group that enemy is either dead already or
 *    still its first choice. So the next turn starts with a subset too.
 *
 * 2. ARROWS. By 1, an archer with a target in company has one in any smaller company as well. Each
 *    kill takes an arrow, so kills <= the sum, over the archers, of the arrows that each would fire
 *    with only its two neighbours present.
 *
 * 3. COVER. An archer hits nothing more than `reach` columns away. So kills <= the enemies in
 *    columns within some archer's reach, and groups more than 2 * reach apart never affect each
 *    other: their kills add up.
 *
 * It is NOT true that kills(A + B) <= kills(A) + kills(B): a newcomer can stop two archers from
 * wasting arrows on the same enemy. The tests pin a board where 3 + 1 becomes 5. */
#pragma once

#include "puzzles/castle/batch.h"

/* The bound where the archers do not fit. It stays negative when kills are added to it. */
enum { BOUND_IMPOSSIBLE = -(1 << 24) };

/* A neighbour is described by its *gap*: its distance, or 0 if it is absent or beyond `window`.
 * Leaving out a neighbour only loosens the bound, and window 0 is each archer alone. */
struct bounds {
    const struct castle *castle;
    int window;
    int enemies_before[CASTLE_SIDE_MAX + 1];
    /* [more][column]: the arrows of `more` archers at or right of the column. */
    int arrows_from[CASTLE_ARCHERS_MAX + 1][CASTLE_SIDE_MAX + 1];
    /* [more][column]: the enemies that `more` archers right of one at the column add to its cover.
     */
    int cover_after[CASTLE_ARCHERS_MAX][CASTLE_SIDE_MAX];
    uint16_t *arrows; /* [column][left gap][right gap] */
    int chain[];      /* [more][column][left gap] */
};

/* The widest window whose table is worth its cost. */
int bounds_choose_window(const struct scorer *scorer);

/* Returns NULL when memory runs out; pass the result to free(). The bounds are ready after
 * bounds_fill_arrows for all entries, and then bounds_fill_level for 0 .. archers - 1 in order. */
struct bounds *bounds_create(const struct castle *castle, int window);

uint32_t bounds_arrow_entries(const struct bounds *bounds);

/* Different ranges may be filled at the same time. */
void bounds_fill_arrows(struct bounds *bounds, const struct scorer *scorer, uint32_t first,
                        uint32_t end, struct batch *batch);

void bounds_fill_level(struct bounds *bounds, int more);

/* No placement kills more. */
int bounds_overall(const struct bounds *bounds);

/* A placement with the highest arrows bound, as a place to start looking. */
struct placement bounds_most_promising(const struct bounds *bounds);

static inline int bounds_gap(const struct bounds *bounds, int distance)
{
    return distance <= bounds->window ? distance : 0;
}

static inline int bounds_arrows(const struct bounds *bounds, int column, int left_gap,
                                int right_gap)
{
    int gaps = bounds->window + 1;
    return bounds->arrows[(column * gaps + left_gap) * gaps + right_gap];
}

/* The arrows of the archer at `column` and of `more` archers anywhere to its right. */
static inline int bounds_chain(const struct bounds *bounds, int more, int column, int left_gap)
{
    return bounds
        ->chain[(more * bounds->castle->columns + column) * (bounds->window + 1) + left_gap];
}

static inline int bounds_arrows_from(const struct bounds *bounds, int more, int column)
{
    return bounds->arrows_from[more][LEAST(column, bounds->castle->columns)];
}

/* The enemies within reach of the columns `first` to `last`. */
static inline int bounds_cover(const struct bounds *bounds, int first, int last)
{
    int reach = castle_reach(bounds->castle);
    return bounds->enemies_before[LEAST(last + reach + 1, bounds->castle->columns)] -
           bounds->enemies_before[MOST(first - reach, 0)];
}
