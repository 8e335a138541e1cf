#include "puzzles/castle/batch.h"

#include <limits.h>
#include <string.h>

#include "puzzles/castle/game.h"

/* A batch costs the same however few of its lanes are used, so it is not cut below this. */
enum { LANES_WORTH_PLAYING = 64, EFFORT_PER_LANE = 20, EFFORT_PER_LIST = 4 };

/* What a batch costs with no archers: following every enemy through the rows in view. */
static uint64_t board_effort(const struct castle *castle)
{
    return (uint64_t)castle->enemies * (LEAST(castle->range, castle->rows) + EFFORT_PER_LIST);
}

static uint64_t column_effort(const struct scorer *scorer, int column)
{
    const uint32_t *starts = targets_of(scorer->targets, column);
    int rows = scorer->castle->rows;
    return starts[rows] - starts[0] + (uint64_t)rows * EFFORT_PER_LIST;
}

uint64_t scorer_batch_effort(const struct scorer *scorer, int columns)
{
    uint64_t all_columns = 0;
    for (int column = 0; column < scorer->castle->columns; column++)
        all_columns += column_effort(scorer, column);
    return board_effort(scorer->castle) + (uint64_t)LANES * EFFORT_PER_LANE +
           all_columns * LEAST(columns, scorer->castle->columns) / scorer->castle->columns;
}

void batch_start(struct batch *batch, const struct scorer *scorer, enum batch_tally tally)
{
    batch->scorer = scorer;
    batch->effort = 0;
    batch->lanes.counts_arrows = tally == TALLY_ARROWS;
    batch_empty(batch);
}

void batch_empty(struct batch *batch)
{
    struct lanes *lanes = &batch->lanes;
    lanes->count = lanes->post_count = lanes->archers = 0;
    lanes->needed = INT_MAX;
    batch->effort_when_emptied = batch->effort;
    memset(batch->post_of, -1, sizeof batch->post_of[0] * batch->scorer->castle->columns);
}

static void open_post(struct batch *batch, int column)
{
    struct lanes *lanes = &batch->lanes;
    if (!lanes->post_count)
        batch->effort += board_effort(batch->scorer->castle);
    batch->effort += column_effort(batch->scorer, column);
    lanes->post_targets[lanes->post_count] = targets_of(batch->scorer->targets, column);
    memset(&lanes->posts[lanes->post_count], 0, sizeof lanes->posts[0]);
    batch->post_of[column] = (int16_t)lanes->post_count++;
}

bool batch_add(struct batch *batch, const struct placement *group, int size, int needed)
{
    const struct scorer *scorer = batch->scorer;
    struct lanes *lanes = &batch->lanes;
    unsigned lane = (unsigned)lanes->count++;
    batch->groups[lane] = *group;
    batch->sizes[lane] = (uint8_t)size;
    lanes->needed = LEAST(lanes->needed, needed);
    lanes->archers = MOST(lanes->archers, size);

    if (scorer->targets) {
        uint64_t bit = UINT64_C(1) << lane % 64;
        for (int i = 0; i < size; i++) {
            if (batch->post_of[group->columns[i]] < 0)
                open_post(batch, group->columns[i]);
            lanes->posts[batch->post_of[group->columns[i]]].manned.words[lane / 64] |= bit;
        }
        if (lanes->counts_arrows)
            lanes->posts[batch->post_of[group->columns[0]]].watched.words[lane / 64] |= bit;
        batch->effort += EFFORT_PER_LANE;
    } else {
        const struct castle *castle = scorer->castle;
        batch->effort += (uint64_t)castle->rows * (castle->columns + size * castle_reach(castle));
    }
    bool is_costly = batch->effort - batch->effort_when_emptied >= scorer->task_effort;
    return lanes->count == LANES ||
           (is_costly && (!scorer->targets || lanes->count >= LANES_WORTH_PLAYING));
}

static int first_archers_arrows(const struct castle *castle, const struct placement *group,
                                int size)
{
    struct game game;
    game_start(&game, castle, group, size);
    int arrows = 0;
    for (struct turn turn; game_next_turn(&game, &turn);)
        arrows += turn.shot_count && turn.shots[0].archer == group->columns[0];
    return arrows;
}

const uint16_t *batch_score(struct batch *batch)
{
    const struct scorer *scorer = batch->scorer;
    struct lanes *lanes = &batch->lanes;
    if (scorer->targets) {
        scorer->kernel(lanes, scorer->targets);
    } else {
        for (int i = 0; i < lanes->count; i++)
            lanes->scores[i] = (uint16_t)(lanes->counts_arrows ? first_archers_arrows : game_kills)(
                scorer->castle, &batch->groups[i], batch->sizes[i]);
    }
    return lanes->scores;
}
