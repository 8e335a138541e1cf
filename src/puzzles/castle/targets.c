#include "puzzles/castle/targets.h"

#include <stdlib.h>
#include <string.h>

enum { ENTRIES_MAX = 8 << 20 };

/* Gives each column's place among the entries, and returns their total. An enemy `aside` columns
 * away is in range for at most range - aside turns. One spare entry a column lets targets_fill
 * write without branching. */
static size_t lay_out_lists(const struct castle *castle, const uint32_t *first_in_column,
                            uint32_t *offsets)
{
    int reach = castle_reach(castle);
    size_t entries = 0;
    for (int column = 0; column < castle->columns && entries <= ENTRIES_MAX; column++) {
        offsets[column] = (uint32_t)entries++;
        int last = LEAST(column + reach, castle->columns - 1);
        for (int other = MOST(column - reach, 0); other <= last; other++)
            entries += (size_t)(first_in_column[other + 1] - first_in_column[other]) *
                       LEAST(castle->rows, castle->range - abs(other - column));
    }
    return entries;
}

static void count_enemies(const struct castle *castle, uint32_t *first_in_column,
                          uint32_t *first_at_height)
{
    memset(first_at_height, 0, sizeof *first_at_height * (castle->rows + 1));
    uint32_t count = first_in_column[0] = 0;
    const uint64_t *word = castle->cells;
    for (int column = 0; column < castle->columns; column++) {
        for (int base = 0; base < castle->rows; base += 64)
            for (uint64_t bits = *word++; bits; bits &= bits - 1, count++)
                first_at_height[base + __builtin_ctzll(bits) + 1]++;
        first_in_column[column + 1] = count;
    }
    for (int height = 0; height < castle->rows; height++)
        first_at_height[height + 1] += first_at_height[height];
}

static uint32_t slots_needed(const struct castle *castle, const uint32_t *first_at_height)
{
    uint32_t slots = 1;
    for (int turn = 0; turn < castle->rows; turn++)
        while (first_at_height[LEAST(turn + castle->range, castle->rows)] - first_at_height[turn] >
               slots)
            slots *= 2;
    return slots;
}

/* Uses up `next_number`, which starts as a copy of first_at_height. */
static void number_enemies(struct targets *targets, uint32_t *next_number)
{
    const struct castle *castle = targets->castle;
    struct target_enemy *enemy = targets->enemies;
    const uint64_t *word = castle->cells;
    for (int column = 0; column < castle->columns; column++) {
        for (int base = 0; base < castle->rows; base += 64) {
            for (uint64_t bits = *word++; bits; bits &= bits - 1, enemy++) {
                enemy->column = (uint16_t)column;
                enemy->height = (uint16_t)(base + __builtin_ctzll(bits));
                enemy->slot = (uint16_t)(next_number[enemy->height]++ & targets->slot_mask);
            }
        }
    }
}

bool targets_create(const struct castle *castle, struct targets **targets)
{
    uint32_t first_in_column[CASTLE_SIDE_MAX + 1], first_at_height[CASTLE_SIDE_MAX + 1];
    uint32_t offsets[CASTLE_SIDE_MAX] = {0};
    count_enemies(castle, first_in_column, first_at_height);
    uint32_t slots = slots_needed(castle, first_at_height);
    size_t entries = lay_out_lists(castle, first_in_column, offsets);
    *targets = NULL;
    if (slots > TARGET_SLOTS_MAX || entries > ENTRIES_MAX)
        return true;

    size_t heights = (size_t)castle->rows + 1, columns = (size_t)castle->columns;
    struct targets *made =
        malloc(sizeof *made + sizeof(uint32_t) * (heights + heights * columns + columns + 1) +
               sizeof(struct target_enemy) * castle->enemies + sizeof(uint16_t) * entries);
    if (!made)
        return false;
    made->castle = castle;
    made->slot_mask = slots - 1;
    made->first_at_height = (uint32_t *)(made + 1);
    made->list_starts = made->first_at_height + heights;
    made->first_in_column = made->list_starts + heights * columns;
    made->enemies = (struct target_enemy *)(made->first_in_column + columns + 1);
    made->slots = (uint16_t *)(made->enemies + castle->enemies);
    memcpy(made->first_at_height, first_at_height, sizeof(uint32_t) * heights);
    memcpy(made->first_in_column, first_in_column, sizeof(uint32_t) * (columns + 1));
    for (int column = 0; column < castle->columns; column++)
        *targets_of(made, column) = offsets[column];
    number_enemies(made, first_at_height);
    *targets = made;
    return true;
}

/* All enemies advance together, so their order of preference never changes: by key, which is the
 * height plus the columns aside, and then from the left. Afterwards ends[key] is where the enemies
 * with that key end. */
static void sort_by_key(const struct targets *targets, int column, int keys,
                        struct targets_scratch *scratch)
{
    const struct castle *castle = targets->castle;
    int reach = castle_reach(castle);
    const struct target_enemy *first =
        targets->enemies + targets->first_in_column[MOST(column - reach, 0)];
    const struct target_enemy *end =
        targets->enemies + targets->first_in_column[LEAST(column + reach + 1, castle->columns)];
    memset(scratch->ends, 0, sizeof scratch->ends[0] * (keys + 1));
    for (const struct target_enemy *enemy = first; enemy < end; enemy++)
        scratch->ends[enemy->height + abs(enemy->column - column) + 1]++;
    for (int key = 0; key < keys; key++)
        scratch->ends[key + 1] += scratch->ends[key];
    for (const struct target_enemy *enemy = first; enemy < end; enemy++) {
        uint32_t place = scratch->ends[enemy->height + abs(enemy->column - column)]++;
        scratch->sorted[place].height = enemy->height;
        scratch->sorted[place].slot = enemy->slot;
    }
}

void targets_fill(struct targets *targets, int column, struct targets_scratch *scratch)
{
    const int rows = targets->castle->rows, range = targets->castle->range;
    const int keys = rows + castle_reach(targets->castle);
    sort_by_key(targets, column, keys, scratch);

    /* At `turn`, the keys below turn + range are in range. Those below `turn` have all reached the
     * wall, and so have some of the others. */
    uint32_t *starts = targets_of(targets, column);
    uint16_t *slots = targets->slots;
    for (uint32_t turn = 0, first = 0, next = starts[0]; (int)turn < rows;
         first = scratch->ends[turn++]) {
        for (uint32_t i = first, end = scratch->ends[LEAST((int)turn + range, keys) - 1]; i < end;
             i++) {
            slots[next] = scratch->sorted[i].slot;
            next += scratch->sorted[i].height >= turn;
        }
        starts[turn + 1] = next;
    }
}
