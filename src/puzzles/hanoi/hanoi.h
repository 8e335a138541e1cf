/* Tower of Hanoi: positions and the rules. Disks count from 1, the smallest; pegs from 0. */
#pragma once

#include "base.h"

enum { HANOI_DISKS_MAX = 100, HANOI_PEGS_MIN = 3, HANOI_PEGS_MAX = 10 };

struct hanoi_position {
    uint8_t peg_of[HANOI_DISKS_MAX + 1];
};

/* With more than three pegs, `from` and `to` are whole towers. */
struct hanoi {
    unsigned disks, pegs;
    struct hanoi_position from, to;
};

struct hanoi_move {
    uint8_t disk, from, to;
};

enum hanoi_fault {
    HANOI_LEGAL,
    HANOI_SAME_PEG,
    HANOI_EMPTY_PEG,
    HANOI_WRONG_DISK,
    HANOI_LARGER_ON_SMALLER,
};

struct hanoi_position hanoi_tower(unsigned peg);

bool hanoi_is_tower(const struct hanoi_position *position, unsigned disks);

bool hanoi_is_solved(const struct hanoi *puzzle);

/* Makes the move on `puzzle->from` if it is legal. Disk 0 means whichever is on top. */
enum hanoi_fault hanoi_play(struct hanoi *puzzle, struct hanoi_move move);
