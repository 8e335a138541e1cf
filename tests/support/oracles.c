#include "support/oracles.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
struct hanoi_move oracle_tower_move(unsigned disks, uint128 index, unsigned from, unsigned to)
{
    uint128 half = ((uint128)1 << (disks - 1)) - 1;
    if (index < half)
        return oracle_tower_move(disks - 1, index, from, 3 - from - to);
    if (index > half)
        return oracle_tower_move(disks - 1, index - half - 1, 3 - from - to, to);
    return (struct hanoi_move){(uint8_t)disks, (uint8_t)from, (uint8_t)to};
}

struct hanoi_position oracle_position(unsigned number, unsigned disks, unsigned pegs)
{
    struct hanoi_position position = {0};
    for (unsigned disk = 1; disk <= disks; disk++, number /= pegs)
        position.peg_of[disk] = (uint8_t)(number % pegs);
    return position;
}

void oracle_distances(unsigned goal, unsigned disks, unsigned pegs, int *distances)
{
    assert(pegs >= HANOI_PEGS_MIN);
    unsigned positions = 1;
    for (unsigned disk = 0; disk < disks; disk++)
        positions *= pegs;
    memset(distances, -1, positions * sizeof *distances);
    unsigned *queue = checked(malloc(positions * sizeof *queue)), queued = 0;
    distances[queue[queued++] = goal] = 0;
    for (unsigned next = 0; next < queued; next++) {
        unsigned here = queue[next], under_smaller = 0;
        for (unsigned digit = 1; digit < positions; digit *= pegs) {
            unsigned from = here / digit % pegs;
            for (unsigned to = 0; to < pegs; to++) {
                unsigned there = here - from * digit + to * digit;
                if (!(under_smaller & (1U << from | 1U << to)) && distances[there] < 0)
                    distances[queue[queued++] = there] = distances[here] + 1;
            }
            under_smaller |= 1U << from;
        }
    }
    free(queue);
}

uint64_t oracle_rounds(uint64_t length, uint64_t cutters)
{
    uint64_t rounds = 0;
    for (uint64_t pieces = 1; pieces < length; pieces += MIN(pieces, cutters))
        rounds++;
    return rounds;
}

static bool *nearest_enemy(const struct castle *castle, bool *alive, int wall, int archer)
{
    bool *target = NULL;
    int nearest = castle->range + 1;
    for (int column = 0; column < castle->columns; column++) {
        for (int row = 0; row < wall; row++) {
            int distance = wall - row + abs(column - archer);
            if (alive[row * castle->columns + column] && distance < nearest) {
                nearest = distance;
                target = &alive[row * castle->columns + column];
            }
        }
    }
    return target;
}

struct oracle_game oracle_play(const struct castle *castle, const struct placement *placement,
                               int archers)
{
    bool *alive = checked(calloc((size_t)castle->rows, (size_t)castle->columns));
    for (int cell = 0; cell < castle->rows * castle->columns; cell++)
        alive[cell] = castle_has_enemy(castle, cell / castle->columns, cell % castle->columns);
    struct oracle_game game = {0};
    for (int wall = castle->rows; wall > 0; wall--) {
        bool *targets[CASTLE_ARCHERS_MAX];
        for (int i = 0; i < archers; i++)
            targets[i] = nearest_enemy(castle, alive, wall, placement->columns[i]);
        for (int i = 0; i < archers; i++) {
            if (targets[i]) {
                int column = (int)(targets[i] - alive) % castle->columns, credited = 0;
                while (credited + 1 < archers && placement->columns[credited + 1] <= column)
                    credited++;
                credited += targets[credited] != targets[i];
                game.credits[credited] += *targets[i];
                game.kills_in[column] += *targets[i];
                game.kills += *targets[i];
                *targets[i] = false;
            }
        }
    }
    free(alive);
    return game;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void place_rest(const struct castle *castle, struct placement placement, int placed,
                       int rival_kills, struct oracle_enumerate *enumeration)
{
    if (placed < castle->archers) {
        for (int column = placed ? placement.columns[placed - 1] + 1 : 0; column < castle->columns;
             column++) {
            placement.columns[placed] = (uint16_t)column;
            place_rest(castle, placement, placed + 1, rival_kills, enumeration);
        }
        return;
    }
    int kills = oracle_play(castle, &placement, placed).kills;
    if (kills > enumeration->max_kills) {
        enumeration->max_kills = kills;
        enumeration->first_best = placement;
        enumeration->best_count = 0;
    }
    enumeration->placements++;
    enumeration->best_count += kills == enumeration->max_kills;
    enumeration->better_count += kills > rival_kills;
}

struct oracle_enumerate oracle_enumerate(const struct castle *castle, int rival_kills)
{
    struct oracle_enumerate enumeration = {.max_kills = -1};
    place_rest(castle, (struct placement){0}, 0, rival_kills, &enumeration);
    return enumeration;
}

struct castle *board_of(const char *rows, int range, int archers)
{
    int columns = (int)strcspn(rows, "/"), count = ((int)strlen(rows) + 1) / (columns + 1);
    struct castle *castle = checked(castle_create(count, columns, range, archers));
    for (int row = 0; row < count; row++)
        for (int column = 0; column < columns; column++)
            castle_fill_cell(castle, row, column, rows[row * (columns + 1) + column] == '1');
    return castle;
}

struct castle *random_board(struct random *random, int rows, int columns, int range, int archers,
                            unsigned per_mille)
{
    struct castle *castle = checked(castle_create(rows, columns, range, archers));
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            castle_fill_cell(castle, row, column, random_between(random, 0, 999) < per_mille);
    return castle;
}

/* The chance of an enemy in a cell, as a multiple of the board's. `a` and `b` are from 1 to 8. */
static double pattern_weight(int pattern, const struct castle *castle, int row, int column, int a,
                             int b)
{
    switch (pattern) {
    case 4:
        return column % (a + 1) ? 0 : a + 1;
    case 5:
        return (row * (b % 3) + column * (a % 3 + b % 2) + row) % (a + b) < a ? 1 + (double)b / a
                                                                              : 0;
    case 6:
        return 2 * (a % 2 ? (row + 0.5) / castle->rows : (column + 0.5) / castle->columns);
    case 7:
        return (row * a / castle->rows + column * b / castle->columns) % 2 ? 0 : 2;
    case 8:
        return row / a % (b + 1) ? 0 : b + 1;
    default:
        return 1;
    }
}

struct castle *patterned_board(struct random *random, int rows, int columns, int range, int archers,
                               unsigned per_mille, int pattern)
{
    if (!pattern)
        return random_board(random, rows, columns, range, archers, per_mille);
    struct castle *castle = checked(castle_create(rows, columns, range, archers));
    int a = (int)random_between(random, 1, 8), b = (int)random_between(random, 1, 8);
    /* Patterns 1 to 3 repeat a tile, across, down or both ways; the last is a mirror image. */
    assert(a > 0 && b > 0);
    int tile_rows = pattern == 2 || pattern == 3 ? a : rows;
    int tile_columns = pattern == 1 || pattern == 3 ? b : columns;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            int model = pattern == BOARD_PATTERNS - 1 ? MIN(column, columns - 1 - column)
                                                      : column % tile_columns;
            double chance = per_mille * pattern_weight(pattern, castle, row, column, a, b);
            castle_fill_cell(castle, row, column,
                             row >= tile_rows || model < column
                                 ? castle_has_enemy(castle, row % tile_rows, model)
                                 : random_between(random, 0, 999) < chance);
        }
    }
    return castle;
}
