#include "puzzles/hanoi/arrangements.h"

unsigned arrangements_disks_max(unsigned pegs)
{
    return pegs <= 4 ? 3 : pegs <= 8 ? 2 : 1;
}

/* Notes which pegs the arrangement leaves free, and returns those that are one move from it. */
static uint64_t add_arrangement(struct arrangements *arrangements, unsigned number)
{
    unsigned pegs = arrangements->pegs, taken = 0;
    uint64_t after = 0;
    for (unsigned digit = 1; digit < arrangements->count; digit *= pegs) {
        unsigned from = number / digit % pegs;
        for (unsigned to = 0; to < pegs; to++)
            if (to != from && !(taken & (1U << from | 1U << to)))
                after |= UINT64_C(1) << (number - from * digit + to * digit);
        taken |= 1U << from;
    }
    for (unsigned peg = 0; peg < pegs; peg++)
        arrangements->leaving_free[peg] |= (uint64_t)(~taken >> peg & 1) << number;
    return after;
}

void arrangements_make(struct arrangements *arrangements, unsigned pegs, unsigned disks)
{
    *arrangements = (struct arrangements){pegs, disks, .count = hanoi_positions(pegs, disks)};
    for (unsigned number = 0; number < arrangements->count; number++) {
        uint64_t after = add_arrangement(arrangements, number),
                 *sets = arrangements->after_move[number / 8];
        for (unsigned bit = 1U << number % 8, lower = 0; lower < bit; lower++)
            sets[bit | lower] = sets[lower] | after;
    }
}
