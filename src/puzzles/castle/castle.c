#include "puzzles/castle/castle.h"

#include <stdlib.h>

struct castle *castle_create(int rows, int columns, int range, int archers)
{
    int words = (rows + 63) / 64;
    struct castle *castle = calloc(1, sizeof *castle + sizeof castle->cells[0] * columns * words);
    if (castle)
        *castle = (struct castle){rows, columns, range, archers, .words = words};
    return castle;
}

bool castle_has_enemy(const struct castle *castle, int row, int column)
{
    int height = castle->rows - 1 - row;
    return castle->cells[column * castle->words + height / 64] >> height % 64 & 1;
}

int castle_next_enemy(const struct castle *castle, int column, int height)
{
    for (; height < castle->rows; height += 64 - height % 64) {
        uint64_t above = castle->cells[column * castle->words + height / 64] >> height % 64;
        if (above)
            return height + __builtin_ctzll(above);
    }
    return castle->rows;
}

int castle_enemies_in(const struct castle *castle, int column)
{
    int enemies = 0;
    for (int word = 0; word < castle->words; word++)
        enemies += __builtin_popcountll(castle->cells[column * castle->words + word]);
    return enemies;
}

uint32_t placement_count(int columns, int archers)
{
    if (archers > columns)
        return 0;
    uint64_t count = 1;
    for (int i = 1; i <= archers && count < UINT32_MAX; i++)
        count = count * (uint64_t)(columns - archers + i) / (uint64_t)i;
    return (uint32_t)MIN(count, UINT32_MAX);
}

struct placement placement_at(int columns, int archers, uint32_t number)
{
    struct placement placement = {0};
    for (int i = 0, column = 0; i < archers; column++) {
        uint32_t with_column = placement_count(columns - 1 - column, archers - 1 - i);
        if (number < with_column)
            placement.columns[i++] = (uint16_t)column;
        else
            number -= with_column;
    }
    return placement;
}

void placement_advance(struct placement *placement, int columns, int archers)
{
    int i = archers - 1;
    while (i > 0 && placement->columns[i] == columns - archers + i)
        i--;
    for (placement->columns[i++]++; i < archers; i++)
        placement->columns[i] = (uint16_t)(placement->columns[i - 1] + 1);
}

struct placement placement_spread(const struct castle *castle)
{
    struct placement spread = {0};
    for (int i = 0; i < castle->archers; i++)
        spread.columns[i] = (uint16_t)((2 * i + 1) * castle->columns / (2 * castle->archers));
    return spread;
}

bool placement_holds(const struct placement *placement, int archers, int column)
{
    for (int i = 0; i < archers; i++)
        if (placement->columns[i] == column)
            return true;
    return false;
}

void placement_sort(struct placement *placement, int archers)
{
    uint16_t *columns = placement->columns;
    for (int i = 1; i < archers; i++) {
        uint16_t column = columns[i];
        int j = i;
        for (; j > 0 && columns[j - 1] > column; j--)
            columns[j] = columns[j - 1];
        columns[j] = column;
    }
}

bool columns_precede(const uint16_t *a, int a_count, const uint16_t *b, int b_count)
{
    for (int i = 0; i < a_count && i < b_count; i++)
        if (a[i] != b[i])
            return a[i] < b[i];
    return a_count < b_count;
}
