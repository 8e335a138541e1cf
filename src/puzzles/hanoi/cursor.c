/* In a three-peg transfer, move k (from 1) belongs to the disk at level ctz(k) + 1 from the top,
 * and each disk circles the pegs in one direction, against that of its neighbours. So every move,
 * count and position follows from k by arithmetic. */
#include "puzzles/hanoi/cursor.h"

#include <string.h>

/* 2^64 leaves remainder 1, so the halves can be added. */
static unsigned modulo_3(uint128 value)
{
    return (unsigned)(((uint64_t)(value >> 64) % 3 + (uint64_t)value % 3) % 3);
}

static unsigned trailing_zeros(uint128 value)
{
    return (uint64_t)value ? (unsigned)__builtin_ctzll((uint64_t)value)
                           : 64 + (unsigned)__builtin_ctzll((uint64_t)(value >> 64));
}

/* How often the disk at `level` moves within the first `moves`. */
static uint128 moves_of_level(unsigned level, uint128 moves)
{
    return (moves + ((uint128)1 << (level - 1))) >> level;
}

/* The move that the disk at `level` makes after `earlier` moves of its own. */
static struct hanoi_move move_of_level(struct hanoi_transfer transfer, unsigned level,
                                       uint128 earlier)
{
    uint8_t spare = (uint8_t)__builtin_ctz(transfer.spares);
    bool like_largest = (transfer.height - level) % 2 == 0;
    uint8_t circle[] = {transfer.from, like_largest ? transfer.to : spare,
                        like_largest ? spare : transfer.to, transfer.from};
    unsigned step = modulo_3(earlier);
    return (struct hanoi_move){(uint8_t)(transfer.smallest + level - 1), circle[step],
                               circle[step + 1]};
}

static struct hanoi_transfer next_transfer(const struct hanoi_cursor *cursor)
{
    return cursor->plan.stack[cursor->plan.count - 1];
}

static struct hanoi_transfer next_three_peg_transfer(struct hanoi_cursor *cursor)
{
    while (hanoi_plan_split(&cursor->plan))
        continue;
    return next_transfer(cursor);
}

/* Within the next transfer, which uses three pegs. */
static void advance(struct hanoi_cursor *cursor, uint128 count)
{
    cursor->made += count;
    if ((cursor->made + 1) >> next_transfer(cursor).height) {
        cursor->plan.count--;
        cursor->made = 0;
    }
}

void hanoi_cursor_start(struct hanoi_cursor *cursor, const struct hanoi *puzzle)
{
    hanoi_plan(&cursor->plan, puzzle);
    cursor->made = 0;
}

void hanoi_cursor_start_path(struct hanoi_cursor *cursor, const struct hanoi_path *path)
{
    hanoi_plan_path(&cursor->plan, path);
    cursor->made = 0;
}

void hanoi_cursor_skip(struct hanoi_cursor *cursor, uint128 count, struct hanoi_position *position)
{
    while (count) {
        struct hanoi_transfer transfer = next_transfer(cursor);
        uint128 left = hanoi_transfer_moves(&cursor->plan, transfer) - cursor->made;
        if (count >= left) {
            memset(&position->peg_of[transfer.smallest], transfer.to, transfer.height);
            cursor->plan.count--;
            cursor->made = 0;
            count -= left;
        } else if (!hanoi_plan_split(&cursor->plan)) {
            cursor->made += count;
            count = 0;
            for (unsigned level = 1; level <= transfer.height; level++) {
                struct hanoi_move coming =
                    move_of_level(transfer, level, moves_of_level(level, cursor->made));
                position->peg_of[coming.disk] = coming.from;
            }
        }
    }
}

void hanoi_cursor_tally(const struct hanoi_cursor *cursor, uint128 count, hanoi_visit *visit,
                        void *context)
{
    struct hanoi_cursor ahead = *cursor;
    while (count) {
        struct hanoi_transfer transfer = next_three_peg_transfer(&ahead);
        uint128 left = hanoi_transfer_moves(&ahead.plan, transfer) - ahead.made;
        uint128 taken = MIN(count, left);
        for (unsigned level = 1; level <= transfer.height; level++) {
            uint128 first = moves_of_level(level, ahead.made);
            uint128 times = moves_of_level(level, ahead.made + taken) - first;
            for (unsigned step = 0; step < 3 && step < times; step++)
                visit(context, move_of_level(transfer, level, first + step),
                      (times - step + 2) / 3);
        }
        advance(&ahead, taken);
        count -= taken;
    }
}

struct hanoi_move hanoi_cursor_next(struct hanoi_cursor *cursor)
{
    struct hanoi_transfer transfer = next_three_peg_transfer(cursor);
    unsigned level = trailing_zeros(cursor->made + 1) + 1;
    struct hanoi_move move = move_of_level(transfer, level, cursor->made >> level);
    advance(cursor, 1);
    return move;
}

bool hanoi_cursor_next_tower(struct hanoi_cursor *cursor, unsigned height, struct hanoi_move *move)
{
    struct hanoi_transfer transfer = next_transfer(cursor);
    uint64_t moves = (UINT64_C(1) << height) - 1;
    if (transfer.smallest != 1 || transfer.height < height || (cursor->made & moves))
        return false;
    *move = move_of_level(transfer, height, cursor->made >> height);
    advance(cursor, moves);
    return true;
}
