/* Slow, obvious solvers that the fast ones are held against. They share no logic with them. */
#pragma once

#include "puzzles/castle/solver/castle.h"
#include "puzzles/hanoi/solver/hanoi.h"
#include "random.h"

/* Move `index` of the textbook recursion. */
struct hanoi_move oracle_tower_move(unsigned disks, uint128 index, unsigned from, unsigned to);

/* Positions are numbered in base `pegs`, with the smallest disk as the lowest digit. */
struct hanoi_position oracle_position(unsigned number, unsigned disks, unsigned pegs);

/* Breadth-first search: the distance from every position to number `goal`. */
void oracle_distances(unsigned goal, unsigned disks, unsigned pegs, int *distances);

/* Counts the pieces round by round. */
uint64_t oracle_rounds(uint64_t length, uint64_t cutters);

struct oracle_game {
    int kills;
    int kills_in[CASTLE_SIDE_MAX]; /* each column */
    /* A kill goes to the nearest archer at or left of it if that one shot, or else to the next. */
    int credits[CASTLE_ARCHERS_MAX];
};

/* Looks at every cell for every arrow. The placement is ascending. */
struct oracle_game oracle_play(const struct castle *castle, const struct placement *placement,
                               int archers);

struct oracle_enumerate {
    int max_kills;
    struct placement first_best;
    uint32_t placements, best_count, better_count;
};

struct oracle_enumerate oracle_enumerate(const struct castle *castle, int rival_kills);

/* The caller frees these boards. `rows` are joined by '/'. */
struct castle *board_of(const char *rows, int range, int archers);
struct castle *random_board(struct random *random, int rows, int columns, int range, int archers,
                            unsigned per_mille);

enum { BOARD_PATTERNS = 10 };

/* Pattern 0 is random_board. The others have tiles, stripes, slopes, blots or a mirror. */
struct castle *patterned_board(struct random *random, int rows, int columns, int range, int archers,
                               unsigned per_mille, int pattern);
