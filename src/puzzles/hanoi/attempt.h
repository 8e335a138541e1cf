/* Judges a player's moves, one at a time. */
#pragma once

#include "puzzles/hanoi/plan.h"

struct hanoi_attempt {
    struct hanoi rest; /* from where the player stands */
    uint128 min_moves;
    size_t played;
    enum hanoi_fault fault; /* of move number `played` */
    bool has_wasted;        /* never, with more than three pegs */
    size_t first_wasted;
};

void hanoi_attempt_start(struct hanoi_attempt *attempt, const struct hanoi *puzzle);

/* Does nothing after an illegal move. */
void hanoi_attempt_play(struct hanoi_attempt *attempt, struct hanoi_move move);

/* The first move of a shortest path; false at the goal and with more than three pegs. */
bool hanoi_attempt_hint(const struct hanoi_attempt *attempt, struct hanoi_move *hint);
