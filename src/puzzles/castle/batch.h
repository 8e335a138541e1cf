/* Finds the values of windows: together in bit lanes where the board has target lists, and game by
 * game where it has not. */
#pragma once

#include "puzzles/castle/lanes.h"
#include "puzzles/castle/window.h"

/* How a board's games are played. Read-only, and shared by all tasks. */
struct evaluator {
    const struct castle *castle;
    const struct targets *targets; /* NULL: game by game */
    const struct kernel *kernel;
    /* The effort that one task should take. A unit is about a nanosecond of work. */
    uint64_t task_effort;
};

/* Whether windows may ask for their credit. */
bool evaluator_gives_credit(const struct evaluator *evaluator);

/* The effort of one game that is played without lanes. */
uint64_t evaluator_game_effort(const struct evaluator *evaluator);

/* Fills in the values of 1 to LANES windows, which do not depend on one another. `lanes` is working
 * memory. Returns the effort. */
uint64_t simd_eval(const struct evaluator *evaluator, struct window *windows, int count,
                   struct lanes *lanes);
