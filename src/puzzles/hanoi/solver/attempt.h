/* Judges a player's moves, one at a time and without a search. On more than three pegs that leaves
 * questions open, which a review answers by searching. An attempt is a plain value. */
#pragma once

#include "puzzles/hanoi/solver/plan.h"
#include "puzzles/hanoi/solver/search.h"

struct hanoi_verdict {
    bool knows_min_moves, knows_remaining, has_wasted;
    uint128 min_moves, remaining_moves;
    size_t first_wasted;
    struct hanoi_move hint; /* if any moves are known to remain */
};

struct hanoi_attempt {
    struct hanoi puzzle;
    struct hanoi rest; /* from where the player stands */
    size_t played;
    enum hanoi_fault fault; /* of move number `played` */
    struct hanoi_verdict verdict;
    struct hanoi_cursor shortest; /* on three pegs, from `rest` until a move is wasted */
    struct hanoi_path opening;    /* on more pegs, the first moves */
};

void hanoi_attempt_start(struct hanoi_attempt *attempt, const struct hanoi *puzzle);

/* Does nothing after an illegal move. */
void hanoi_attempt_play(struct hanoi_attempt *attempt, struct hanoi_move move);

/* Fills in the verdict after the last move. */
void hanoi_attempt_finish(struct hanoi_attempt *attempt);

/* All three steps, for a whole list. */
void hanoi_attempt_replay(struct hanoi_attempt *attempt, const struct hanoi *puzzle,
                          const struct hanoi_move *moves, size_t count);

/* A review is work (work.h) that finds what a verdict lacks. One search from the start gives
 * the fewest moves and the first wasted one. If none was wasted it gives the hint too, and
 * otherwise a second search does. Unless hanoi_search_is_sure, only `min_moves` is searched for. */

/* The state for hanoi_review_steps. Its search comes first, so that they share their steps, and is
 * released by hanoi_search_release. */
struct hanoi_review {
    struct hanoi_search search;
    struct hanoi_attempt *attempt; /* borrowed; each task_done may add to its verdict */
    enum { REVIEW_START, REVIEW_REST, REVIEW_OVER } stage;
};

extern const struct work_steps hanoi_review_steps;

/* All three take a finished attempt. */
bool hanoi_review_is_needed(const struct hanoi_attempt *attempt);
struct work_cost hanoi_review_cost(const struct hanoi_attempt *attempt);
void hanoi_review_start(struct hanoi_review *review, struct hanoi_attempt *attempt);

/* Frees the tables, and takes what the search has found. */
void hanoi_review_stop(struct hanoi_review *review);
