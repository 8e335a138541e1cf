#include "puzzles/castle/climb.h"

#include "puzzles/castle/game.h"

struct climb climb_start(const struct castle *castle, struct placement start)
{
    return (struct climb){.top = {game_kills(castle, &start, castle->archers), start}};
}

bool climb_is_over(const struct climb *climb, const struct castle *castle)
{
    return climb->fruitless >= castle->archers * castle->columns;
}

void climb_step(struct climb *climb, const struct scorer *scorer, struct batch *batch)
{
    const struct castle *castle = scorer->castle;
    batch_start(batch, scorer, TALLY_KILLS);
    for (bool is_full = false; !is_full && !climb_is_over(climb, castle); climb->fruitless++) {
        struct placement moved = climb->top.placement;
        if (!placement_holds(&moved, castle->archers, climb->column)) {
            moved.columns[climb->archer] = (uint16_t)climb->column;
            is_full = batch_add(batch, &moved, castle->archers, climb->top.kills + 1);
        }
        /* Column by column, since a batch's cost is in the columns that it touches. */
        if (++climb->archer == castle->archers) {
            climb->archer = 0;
            climb->column = (climb->column + 1) % castle->columns;
        }
    }
    const uint16_t *kills = batch_score(batch);
    for (int lane = 0; lane < batch->lanes.count; lane++) {
        if (kills[lane] > climb->top.kills) {
            climb->top = (struct scored_placement){kills[lane], batch->groups[lane]};
            climb->fruitless = 0;
        }
    }
}
