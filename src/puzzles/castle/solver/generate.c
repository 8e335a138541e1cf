/* Draws boards: of a level, or to order. */
#include <stdlib.h>

#include "puzzles/castle/solver/search.h"

enum { ARCHERS = 3 };

static const struct level {
    int rows, columns;
    uint32_t max_best_placements;
    bool defeats_greed;
} levels[] = {
    [DIFFICULTY_EASY] = {5, 6, 5, false},
    [DIFFICULTY_MEDIUM] = {9, 8, 3, false},
    [DIFFICULTY_HARD] = {12, 12, 1, true},
};

/* Selection sampling: a cell gets an enemy with the chance (enemies left) / (cells left). */
struct castle *castle_generate_to_order(struct random *random, struct castle_order order)
{
    struct castle *castle = castle_create(order.rows, order.columns, order.range, order.archers);
    unsigned cells_left = (unsigned)(order.rows * order.columns);
    for (int row = 0; castle && row < order.rows; row++) {
        for (int column = 0; column < order.columns; column++) {
            int lot = (int)random_between(random, 0, --cells_left);
            castle_fill_cell(castle, row, column, lot < order.enemies - castle->enemies);
        }
    }
    return castle;
}

static struct castle *draw(struct random *random, const struct level *level)
{
    int range = (int)random_between(random, 2, 3), enemies = level->rows * level->columns / 3;
    return castle_generate_to_order(
        random, (struct castle_order){level->rows, level->columns, range, ARCHERS, enemies});
}

/* Whether the greedy choice, the three columns that kill most alone, is not this placement. */
static bool defeats_greed(const struct castle *castle, const struct placement *best)
{
    int weakest_taken = castle->enemies, strongest_left = 0;
    for (int column = 0; column < castle->columns; column++) {
        int kills = game_kills(castle, &(struct placement){{(uint16_t)column}}, 1);
        if (placement_holds(best, ARCHERS, column))
            weakest_taken = MIN(weakest_taken, kills);
        else
            strongest_left = MAX(strongest_left, kills);
    }
    return strongest_left > weakest_taken;
}

struct castle *castle_generate_of_level(struct random *random, enum difficulty difficulty,
                                        void *scratch, struct enumeration *enumeration)
{
    const struct level *level = &levels[difficulty];
    for (struct castle *castle; (castle = draw(random, level)); random_reject(random)) {
        struct search_plan plan = search_plan_for(castle);
        plan.method = SEARCH_RANK;
        struct search_result result = search_alone(castle, plan, scratch);
        *enumeration = result.enumeration;
        /* The placement is looked at only where it is the only best one. */
        if (!result.out_of_memory && enumeration->best_count <= level->max_best_placements &&
            (!level->defeats_greed || defeats_greed(castle, &enumeration->best.placement)))
            return castle;
        free(castle);
        if (result.out_of_memory)
            break;
    }
    return NULL;
}
