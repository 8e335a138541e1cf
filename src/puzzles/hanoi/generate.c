#include "puzzles/hanoi/generate.h"

#include "puzzles/hanoi/plan.h"

static const struct level {
    unsigned min_disks, max_disks;
    unsigned min_moves, max_moves;
    bool needs_detour;
} levels[] = {
    [DIFFICULTY_EASY] = {3, 4, 5, 15, false},
    [DIFFICULTY_MEDIUM] = {5, 5, 16, 31, false},
    /* A detour of any disk but the sixth is shorter than this. */
    [DIFFICULTY_HARD] = {6, 6, 33, 63, true},
};

struct hanoi hanoi_generate(struct random *random, enum difficulty difficulty)
{
    const struct level *level = &levels[difficulty];
    for (;; random_reject(random)) {
        struct hanoi puzzle = {.pegs = 3};
        puzzle.disks = random_between(random, level->min_disks, level->max_disks);
        for (unsigned disk = 1; disk <= puzzle.disks; disk++) {
            puzzle.from.peg_of[disk] = (uint8_t)random_between(random, 0, 2);
            puzzle.to.peg_of[disk] = (uint8_t)random_between(random, 0, 2);
        }
        uint128 moves = hanoi_distance(&puzzle);
        if (moves >= level->min_moves && moves <= level->max_moves &&
            (!level->needs_detour || hanoi_needs_detour(&puzzle)))
            return puzzle;
    }
}
