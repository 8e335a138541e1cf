#include "puzzles/cutbar/cutbar.h"

/* The pieces double while cutters stand idle, and then grow by `cutters` a round. */
uint64_t cutbar_min_rounds(struct cutbar puzzle)
{
    uint64_t pieces = 1, rounds = 0;
    for (; pieces < MIN(puzzle.length, puzzle.cutters); rounds++)
        pieces *= 2;
    if (pieces < puzzle.length)
        rounds += (puzzle.length - pieces + puzzle.cutters - 1) / puzzle.cutters;
    return rounds;
}

static const struct level {
    unsigned min_length, max_length;
    unsigned min_cutters, max_cutters;
    bool forbids_slack;
} levels[] = {
    [DIFFICULTY_EASY] = {6, 20, 2, 5, false},
    [DIFFICULTY_MEDIUM] = {21, 48, 3, 10, false},
    [DIFFICULTY_HARD] = {33, 96, 5, 32, true},
};

struct cutbar cutbar_generate(struct random *random, enum difficulty difficulty)
{
    const struct level *level = &levels[difficulty];
    for (;; random_reject(random)) {
        struct cutbar puzzle;
        puzzle.length = random_between(random, level->min_length, level->max_length);
        puzzle.cutters = random_between(random, level->min_cutters, level->max_cutters);
        struct cutbar longer = {puzzle.length + 1, puzzle.cutters};
        if (!level->forbids_slack || cutbar_min_rounds(longer) > cutbar_min_rounds(puzzle))
            return puzzle;
    }
}
