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
    const uint16_t *kills = batch_score(batch);
    for (int lane = 0; lane < batch->lanes.count; lane++) {
        if (kills[lane] > census->best.kills) {
            census->best = (struct scored_placement){kills[lane], batch->groups[lane]};
            census->best_count = 0;
        }
        census->best_count += kills[lane] == census->best.kills;
        census->better_count += kills[lane] > rival_kills;
    }
    batch_empty(batch);
}

struct census census_take(const struct scorer *scorer, uint32_t first, uint32_t end,
                          int rival_kills, struct batch *batch)
{
    const struct castle *castle = scorer->castle;
    struct census census = CENSUS_EMPTY;
    struct placement placement = placement_at(castle, first);
    batch_start(batch, scorer, TALLY_KILLS);
    for (uint32_t number = first; number < end; number++, advance(castle, &placement))
        if (batch_add(batch, &placement, castle->archers, 0) || number + 1 == end)
            count_batch(&census, batch, rival_kills);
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
