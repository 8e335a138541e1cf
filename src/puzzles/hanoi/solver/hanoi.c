#include "puzzles/hanoi/solver/hanoi.h"

#include <string.h>

struct hanoi_position hanoi_tower(unsigned peg)
{
    struct hanoi_position tower;
    memset(tower.peg_of, (int)peg, sizeof tower.peg_of);
    return tower;
}

bool hanoi_is_tower(const struct hanoi_position *position, unsigned disks)
{
    for (unsigned disk = 2; disk <= disks; disk++)
        if (position->peg_of[disk] != position->peg_of[1])
            return false;
    return true;
}

bool hanoi_is_solved(const struct hanoi *puzzle)
{
    return memcmp(&puzzle->from.peg_of[1], &puzzle->to.peg_of[1], puzzle->disks) == 0;
}

unsigned hanoi_largest_misplaced(const struct hanoi *puzzle)
{
    unsigned disk = puzzle->disks;
    while (disk && puzzle->from.peg_of[disk] == puzzle->to.peg_of[disk])
        disk--;
    return disk;
}

uint32_t hanoi_positions(unsigned pegs, unsigned disks)
{
    uint64_t positions = 1;
    for (; disks && positions < UINT32_MAX; disks--)
        positions *= pegs;
    return (uint32_t)MIN(positions, UINT32_MAX);
}

uint32_t hanoi_number(const struct hanoi_position *position, unsigned pegs, unsigned disks)
{
    uint32_t number = 0;
    for (unsigned disk = disks; disk > 0; disk--)
        number = number * pegs + position->peg_of[disk];
    return number;
}

unsigned hanoi_top_disk(const struct hanoi *puzzle, unsigned peg)
{
    unsigned disk = 1;
    while (disk <= puzzle->disks && puzzle->from.peg_of[disk] != peg)
        disk++;
    return disk;
}

enum hanoi_fault hanoi_play(struct hanoi *puzzle, struct hanoi_move move)
{
    if (move.from == move.to)
        return HANOI_SAME_PEG;
    unsigned disk = hanoi_top_disk(puzzle, move.from);
    if (disk > puzzle->disks)
        return HANOI_EMPTY_PEG;
    if (move.disk && move.disk != disk)
        return HANOI_WRONG_DISK;
    if (hanoi_top_disk(puzzle, move.to) < disk)
        return HANOI_LARGER_ON_SMALLER;
    puzzle->from.peg_of[disk] = move.to;
    return HANOI_LEGAL;
}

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
