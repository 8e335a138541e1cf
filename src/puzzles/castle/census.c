#include "puzzles/castle/census.h"

static struct placement placement_at(const struct castle *castle, uint32_t number)
{
    struct placement placement = {0};
    for (int i = 0, column = 0; i < castle->archers; column++) {
        uint32_t with_column =
            placement_count(castle->columns - 1 - column, castle->archers - 1 - i);
        if (number < with_column)
            placement.columns[i++] = (uint16_t)column;
        else
            number -= with_column;
    }
    return placement;
}

static void advance(const struct castle *castle, struct placement *placement)
{
    int i = castle->archers - 1;
    while (i > 0 && placement->columns[i] == castle->columns - castle->archers + i)
        i--;
    for (placement->columns[i++]++; i < castle->archers; i++)
        placement->columns[i] = (uint16_t)(placement->columns[i - 1] + 1);
}

static void count_batch(struct census *census, struct batch *batch, int rival_kills)
{
    const uint16_t *kills = batch_score(batch), rival = (uint16_t)rival_kills;
    const int count = batch->lanes.count;
    /* Plain loops in 16 bits, which the compiler turns into vector code. */
    int16_t most = 0, as_many = 0, better = 0;
    for (int lane = 0; lane < count; lane++)
        most = (int16_t)MOST(most, (int16_t)kills[lane]);
    for (int lane = 0; lane < count; lane++) {
        as_many = (int16_t)(as_many + (kills[lane] == (uint16_t)most));
        better = (int16_t)(better + (kills[lane] > rival));
    }
    int first_best = 0;
    while (kills[first_best] != most)
        first_best++;
    struct census part = {{most, batch->groups[first_best]}, (uint32_t)as_many, (uint32_t)better};
    census_add(census, &part, batch->scorer->castle->archers);
    batch_empty(batch);
}

struct census census_take(const struct scorer *scorer, uint32_t first, uint32_t end,
                          int rival_kills, struct batch *batch)
{
    const struct castle *castle = scorer->castle;
    struct census census = CENSUS_EMPTY;
    struct placement placement = placement_at(castle, first);
    batch_start(batch, scorer, TALLY_KILLS);
    for (uint16_t *last = &placement.columns[castle->archers - 1]; first < end;
         advance(castle, &placement)) {
        int room = LEAST(castle->columns - *last, LANES - batch->lanes.count);
        int run = (int)LEAST(end - first, (uint32_t)room);
        first += (uint32_t)run;
        if (batch_add_run(batch, &placement, castle->archers, run) || first == end)
            count_batch(&census, batch, rival_kills);
        *last = (uint16_t)(*last + run - 1);
    }
    return census;
}

void census_add(struct census *whole, const struct census *part, int archers)
{
    whole->better_count += part->better_count;
    if (part->best.kills > whole->best.kills) {
        whole->best = part->best;
        whole->best_count = part->best_count;
    } else if (part->best.kills == whole->best.kills) {
        whole->best_count += part->best_count;
        if (columns_precede(part->best.placement.columns, archers, whole->best.placement.columns,
                            archers))
            whole->best = part->best;
    }
}
