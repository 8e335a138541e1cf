/* The body of a kernel's `play_small`. */
#include "puzzles/castle/lane_set.h"
#include "puzzles/castle/small.h"

enum { SMALL_CELLS = SMALL_SIDE_MAX * SMALL_ROW_BITS };

INLINE void small_shoot(struct small_board *board, struct lane_enemy *enemies, int column, int turn)
{
    struct small_archer *archer = &board->archers[column];
    lane_set aiming = load(&board->has_archer[column]);
    for (int beyond = 0; beyond < board->range; beyond += SMALL_KEYS_AT_ONCE) {
        struct lane_enemy *row = enemies + (turn + beyond) * SMALL_ROW_BITS;
        for (uint64_t bits = small_targets(archer, turn, beyond); bits; bits &= bits - 1) {
            struct lane_enemy *enemy = row + small_cell(column, __builtin_ctzll(bits));
            store(&enemy->alive, without(load(&enemy->alive), aiming));
            aiming = without(aiming, load(&enemy->seen));
            if (is_empty(aiming))
                return;
        }
    }
}

TARGET static void play_small(struct small_board *board, struct small_scores *scores)
{
    struct lane_enemy enemies[SMALL_CELLS];
    uint8_t cells[SMALL_CELLS], row_starts[SMALL_SIDE_MAX + 1];
    int count = 0;
    for (int height = 0; height < board->rows; height++) {
        row_starts[height] = (uint8_t)count;
        for (unsigned bits = board->by_height[height]; bits; bits &= bits - 1) {
            cells[count] = (uint8_t)(height * SMALL_ROW_BITS + __builtin_ctz(bits));
            store(&enemies[cells[count++]].alive, all_lanes());
        }
    }
    row_starts[board->rows] = (uint8_t)count;

    for (int turn = 0; turn < board->rows; turn++) {
        int view_end = row_starts[MIN(turn + board->range, board->rows)];
        for (int i = row_starts[turn]; i < view_end; i++)
            store(&enemies[cells[i]].seen, load(&enemies[cells[i]].alive));
        for (int column = 0; column < board->columns; column++)
            small_shoot(board, enemies, column, turn);
    }

    struct small_scores kills = {0};
    for (int i = 0; i < count; i++)
        count_up(kills.digits, SMALL_SCORE_BITS,
                 without(all_lanes(), load(&enemies[cells[i]].alive)));
    *scores = kills;
}
