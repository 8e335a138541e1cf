#include "puzzles/hanoi/estimate.h"

void heuristic_set_goal(struct heuristic_goal *goal, const struct hanoi_position *position,
                        unsigned disks)
{
    uint8_t tops[HANOI_PEGS_MAX] = {0};
    goal->disks = disks;
    goal->position = *position;
    for (unsigned disk = disks; disk > 0; disk--) {
        goal->below[disk] = tops[position->peg_of[disk]];
        tops[position->peg_of[disk]] = (uint8_t)disk;
    }
}

/* The share of `disk` when it is put on `peg`. */
static unsigned moves_of(const struct heuristic_goal *goal, const struct heuristic *heuristic,
                         unsigned disk, unsigned peg)
{
    struct heuristic_stack stack = heuristic->stacks[peg];
    unsigned home = goal->position.peg_of[disk];
    if (peg != home)
        return 1 + (stack.bound_for >> home & 1);
    return stack.top == goal->below[disk] && !stack.top_moves ? 0 : 2;
}

struct heuristic heuristic_from(const struct heuristic_goal *goal,
                                const struct hanoi_position *position)
{
    struct heuristic heuristic = {0};
    for (unsigned disk = goal->disks; disk > 0; disk--) {
        unsigned peg = position->peg_of[disk], moves = moves_of(goal, &heuristic, disk, peg);
        unsigned bound_for = heuristic.stacks[peg].bound_for | 1U << goal->position.peg_of[disk];
        heuristic.stacks[peg] =
            (struct heuristic_stack){(uint8_t)disk, (uint8_t)moves, (uint16_t)bound_for};
        heuristic.moves += moves;
    }
    return heuristic;
}

unsigned heuristic_after(const struct heuristic_goal *goal, const struct heuristic *heuristic,
                         unsigned from, unsigned to)
{
    struct heuristic_stack stack = heuristic->stacks[from];
    return heuristic->moves - stack.top_moves + moves_of(goal, heuristic, stack.top, to);
}
