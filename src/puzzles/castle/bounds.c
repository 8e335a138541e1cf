#include "puzzles/castle/bounds.h"

#include <stdlib.h>

enum { TABLE_ENTRIES_MAX = 2 << 20, TABLE_EFFORT_MAX = 500 * 1000 * 1000 };

int bounds_choose_window(const struct scorer *scorer)
{
    const struct castle *castle = scorer->castle;
    /* With three archers, filling the table would be the whole search. */
    if (!scorer->targets || castle->archers <= 3)
        return 0;
    int window = LEAST(2 * castle_reach(castle), castle->columns - 1);
    for (; window > 0; window--) {
        int per_column = (window + 1) * (window + 1), entries = castle->columns * per_column;
        if (entries <= TABLE_ENTRIES_MAX &&
            entries / LANES * scorer_batch_effort(scorer, 2 * window + 1 + LANES / per_column) <=
                TABLE_EFFORT_MAX)
            break;
    }
    return window;
}

struct bounds *bounds_create(const struct castle *castle, int window)
{
    size_t gaps = (size_t)window + 1, states = gaps * castle->columns;
    size_t chain_size = states * castle->archers;
    struct bounds *bounds =
        calloc(1, sizeof *bounds + sizeof(int) * chain_size + sizeof(uint16_t) * states * gaps);
    if (!bounds)
        return NULL;
    bounds->castle = castle;
    bounds->window = window;
    bounds->arrows = (uint16_t *)(bounds->chain + chain_size);
    for (int column = 0; column < castle->columns; column++)
        bounds->enemies_before[column + 1] =
            bounds->enemies_before[column] + castle_enemies_in(castle, column);
    return bounds;
}

uint32_t bounds_arrow_entries(const struct bounds *bounds)
{
    return (uint32_t)(bounds->castle->columns * (bounds->window + 1) * (bounds->window + 1));
}

void bounds_fill_arrows(struct bounds *bounds, const struct scorer *scorer, uint32_t first,
                        uint32_t end, struct batch *batch)
{
    int gaps = bounds->window + 1;
    batch_start(batch, scorer, TALLY_ARROWS);
    for (uint32_t entry = first; entry < end; entry++) {
        int column = (int)entry / (gaps * gaps), left = (int)entry / gaps % gaps;
        int right = (int)entry % gaps, size = 1;
        struct placement group = {{(uint16_t)column}};
        if (left && column - left >= 0)
            group.columns[size++] = (uint16_t)(column - left);
        if (right && column + right < bounds->castle->columns)
            group.columns[size++] = (uint16_t)(column + right);
        if (batch_add(batch, &group, size, 0) || entry + 1 == end) {
            const uint16_t *arrows = batch_score(batch);
            for (int lane = 0; lane < batch->lanes.count; lane++)
                bounds->arrows[first++] = arrows[lane];
            batch_empty(batch);
        }
    }
}

/* bounds_chain, given the gap to the next archer. */
static int chain_through(const struct bounds *bounds, int more, int column, int left, int right)
{
    return bounds_arrows(bounds, column, left, right) +
           (right ? bounds_chain(bounds, more - 1, column + right, right)
                  : bounds_arrows_from(bounds, more, column + bounds->window + 1));
}

static int best_right_gap(const struct bounds *bounds, int more, int column, int left)
{
    int widest = more ? LEAST(bounds->window, bounds->castle->columns - 1 - column) : 0;
    int best = 0, most = chain_through(bounds, more, column, left, 0);
    for (int right = 1; right <= widest; right++) {
        int arrows = chain_through(bounds, more, column, left, right);
        if (arrows > most) {
            most = arrows;
            best = right;
        }
    }
    return best;
}

static int most_added_cover(const struct bounds *bounds, int more, int column)
{
    int most = more ? BOUND_IMPOSSIBLE : 0;
    for (int next = column + 1; more && next < bounds->castle->columns; next++) {
        /* The first is less when the two covers overlap, the second when there is room between. */
        int added = LEAST(bounds_cover(bounds, column, next) - bounds_cover(bounds, column, column),
                          bounds_cover(bounds, next, next));
        most = MOST(most, added + bounds->cover_after[more - 1][next]);
    }
    return most;
}

void bounds_fill_level(struct bounds *bounds, int more)
{
    int columns = bounds->castle->columns, gaps = bounds->window + 1;
    int *from = bounds->arrows_from[more + 1];
    from[columns] = BOUND_IMPOSSIBLE;
    for (int column = columns - 1; column >= 0; column--) {
        for (int left = 0; left < gaps; left++)
            bounds->chain[(more * columns + column) * gaps + left] = chain_through(
                bounds, more, column, left, best_right_gap(bounds, more, column, left));
        from[column] = MOST(from[column + 1], bounds_chain(bounds, more, column, 0));
        bounds->cover_after[more][column] = most_added_cover(bounds, more, column);
    }
}

int bounds_overall(const struct bounds *bounds)
{
    int more = bounds->castle->archers - 1, most = 0;
    for (int first = 0; first < bounds->castle->columns; first++) {
        int cover = bounds_cover(bounds, first, first) + bounds->cover_after[more][first];
        most = MOST(most, LEAST(cover, bounds_chain(bounds, more, first, 0)));
    }
    return most;
}

struct placement bounds_most_promising(const struct bounds *bounds)
{
    struct placement placement = {0};
    int archers = bounds->castle->archers, column = 0, gap = 0;
    for (int more = archers - 1; more >= 0; more--) {
        while (!gap &&
               bounds_chain(bounds, more, column, 0) < bounds_arrows_from(bounds, more + 1, column))
            column++;
        placement.columns[archers - 1 - more] = (uint16_t)column;
        gap = best_right_gap(bounds, more, column, gap);
        column += gap ? gap : bounds->window + 1;
    }
    return placement;
}
