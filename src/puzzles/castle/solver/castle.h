/* Castle Defense: the board, placements and the rules. An enemy's *height* is the number of rows
 * between it and the wall at the start. It escapes at the end of turn `height`, counting from 0.
 *
 *   row 0   . x . x   height 2
 *   row 1   x . . .   height 1
 *   row 2   . . x .   height 0
 *   wall    A _ A A   the placement 0, 2, 3
 */
#pragma once

#include "base.h"

enum { CASTLE_SIDE_MAX = 512, CASTLE_RANGE_MAX = 1024, CASTLE_ARCHERS_MAX = 16 };

/* Read-only once filled, and then safe to share between threads. */
struct castle {
    int rows, columns, range, archers;
    int enemies;
    int words;        /* per column */
    uint64_t cells[]; /* column by column, a bit for each height */
};

/* The archers' columns. How many are in use is known from the context. */
struct placement {
    uint16_t columns[CASTLE_ARCHERS_MAX];
};

struct scored_placement {
    int kills;
    struct placement placement;
};

/* An empty board, or NULL when memory runs out. The caller passes the result to free(). */
struct castle *castle_create(int rows, int columns, int range, int archers);

/* `row` counts from the far side, as boards are written. Each cell is filled at most once. */
static inline void castle_fill_cell(struct castle *castle, int row, int column, bool has_enemy)
{
    int height = castle->rows - 1 - row;
    castle->cells[column * castle->words + height / 64] |= (uint64_t)has_enemy << height % 64;
    castle->enemies += has_enemy;
}

bool castle_has_enemy(const struct castle *castle, int row, int column);

int castle_enemies_in(const struct castle *castle, int column);

/* How many columns to either side an archer can hit. */
static inline int castle_reach(const struct castle *castle)
{
    return MIN(castle->range, castle->columns) - 1;
}

/* About how many targets all columns have in range, summed over all turns. */
static inline uint64_t castle_sightings(const struct castle *castle)
{
    return (uint64_t)castle->enemies * MIN(castle->range, castle->rows) *
           MIN(castle->range, castle->columns);
}

/* Each kill takes an enemy and an arrow. */
static inline int castle_kills_max(const struct castle *castle)
{
    return MIN(castle->enemies, castle->archers * castle->rows);
}

/* The ways to put `archers` on `columns`; UINT32_MAX stands for that many or more. */
uint32_t placement_count(int columns, int archers);

/* Ascending placements are numbered from 0, in lexicographic order. */
struct placement placement_at(int columns, int archers, uint32_t number);
void placement_advance(struct placement *placement, int columns, int archers);

/* Evenly spaced archers. On most full boards that is a best placement. */
struct placement placement_spread(const struct castle *castle);

bool placement_holds(const struct placement *placement, int archers, int column);

void placement_sort(struct placement *placement, int archers);

/* Lexicographic order, in which a prefix comes first. */
bool columns_precede(const uint16_t *a, int a_count, const uint16_t *b, int b_count);

/* The rules: one placement, played turn by turn on a board of any size, with no allocation.
 * Only a column's lowest live enemy can be the nearest, so the state is a height per column. */

struct game {
    const struct castle *castle; /* borrowed */
    struct placement placement;
    int archers;
    int turn;
    int enemies_left;
    int16_t lowest[CASTLE_SIDE_MAX];
};

struct shot {
    int archer; /* its column */
    int row, column;
};

struct turn {
    int shot_count;
    struct shot shots[CASTLE_ARCHERS_MAX]; /* in the placement's order */
    int killed, escaped;
};

void game_start(struct game *game, const struct castle *castle, const struct placement *placement,
                int archers);

/* The same, with only the enemies in the columns from `first` to `last`. */
void game_start_within(struct game *game, const struct castle *castle,
                       const struct placement *placement, int archers, int first, int last);

/* Plays a turn; false when no enemy is left. */
bool game_next_turn(struct game *game, struct turn *turn);

int game_kills(const struct castle *castle, const struct placement *placement, int archers);
