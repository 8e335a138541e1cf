/* A solution as a stack of transfers, each of which carries a tower from one peg to another.
 * A single move is the transfer of a tower of one disk. Plain values; nothing to free. */
#pragma once

#include "puzzles/hanoi/solver/hanoi.h"

struct hanoi_transfer {
    uint8_t smallest, height; /* the tower is disks smallest .. smallest + height - 1 */
    uint8_t from, to;
    uint16_t spares; /* a bit for each other peg that it may use */
};

/* Two transfers a disk: on either side of the largest misplaced disk with three pegs, and for
 * each level of splitting with more. */
enum { HANOI_TRANSFERS_MAX = 4 * HANOI_DISKS_MAX + 4 };

struct hanoi_plan {
    uint128 moves;
    unsigned count;
    struct hanoi_transfer stack[HANOI_TRANSFERS_MAX]; /* the next one is last */
    /* Frame-Stewart's tables, by spare pegs (from 2) and height. */
    uint32_t fewest[HANOI_PEGS_MAX - 1][HANOI_DISKS_MAX + 1];
    uint8_t parked[HANOI_PEGS_MAX - 1][HANOI_DISKS_MAX + 1];
};

/* Whether the puzzle needs no search: it has three pegs, or is between whole towers. */
bool hanoi_has_plan(const struct hanoi *puzzle);

void hanoi_plan(struct hanoi_plan *plan, const struct hanoi *puzzle);

/* The fewest moves on three pegs, without making a plan. */
uint128 hanoi_distance(const struct hanoi *puzzle);

/* Whether, on three pegs, every shortest path moves the largest misplaced disk twice. */
bool hanoi_needs_detour(const struct hanoi *puzzle);

/* A cursor walks a plan's moves from any offset, without recursion. A plain value: copy it to look
 * ahead. No call may go past the plan's last move. */

struct hanoi_cursor {
    struct hanoi_plan plan;
    uint128 made; /* moves of the plan's next transfer that lie behind */
};

void hanoi_cursor_start(struct hanoi_cursor *cursor, const struct hanoi *puzzle);
void hanoi_cursor_start_path(struct hanoi_cursor *cursor, const struct hanoi_path *path);

typedef void hanoi_visit(void *context, struct hanoi_move move, uint128 times);

/* Skips `count` moves and makes them on `position`, in time that depends on the disks alone. */
void hanoi_cursor_skip(struct hanoi_cursor *cursor, uint128 count, struct hanoi_position *position);

/* Reports how often each move occurs among the next `count`; one move may be reported in parts. */
void hanoi_cursor_tally(const struct hanoi_cursor *cursor, uint128 count, hanoi_visit *visit,
                        void *context);

struct hanoi_move hanoi_cursor_next(struct hanoi_cursor *cursor);

/* On three pegs: if the next 2^height - 1 moves carry disks 1..height as a tower, skips them and
 * gives the move of disk `height` among them. */
bool hanoi_cursor_next_tower(struct hanoi_cursor *cursor, unsigned height, struct hanoi_move *move);
