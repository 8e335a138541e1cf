/* A lower bound on the moves between two positions, on any pegs. A disk needs no move if it and all
 * below it stand as in the goal. It needs two if it is on its own peg otherwise, or above a disk
 * that is bound for the same peg. Any other needs one.
 *
 * A move changes only the moved disk's share, and by at most one. So a breadth-first search that
 * drops positions by this bound still reaches the others at their true depth. */
#pragma once

#include "puzzles/hanoi/hanoi.h"

struct heuristic_goal {
    unsigned disks;
    struct hanoi_position position;
    uint8_t below[HANOI_DISKS_MAX + 1]; /* 0 for a peg's lowest */
};

struct heuristic {
    unsigned moves;
    struct heuristic_stack {
        uint8_t top, top_moves; /* both 0 for an empty peg */
        uint16_t bound_for;     /* a bit for each peg */
    } stacks[HANOI_PEGS_MAX];
};

void heuristic_set_goal(struct heuristic_goal *goal, const struct hanoi_position *position,
                        unsigned disks);

struct heuristic heuristic_from(const struct heuristic_goal *goal,
                                const struct hanoi_position *position);

/* The bound once the top disk of `from` has moved to `to`. */
unsigned heuristic_after(const struct heuristic_goal *goal, const struct heuristic *heuristic,
                         unsigned from, unsigned to);
