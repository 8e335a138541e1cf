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

static inline struct lane_post *post_at(struct batch *batch, int column)
{
    if (batch->post_of[column] < 0)
        open_post(batch, column);
    return &batch->lanes.posts[batch->post_of[column]];
}

static inline void set_lane(struct lane_mask *mask, unsigned lane)
{
    mask->words[lane / 64] |= UINT64_C(1) << lane % 64;
}

static void set_lanes(struct lane_mask *mask, unsigned first, unsigned end)
{
    for (unsigned word_end; first < end; first = word_end) {
        word_end = LEAST(end, first - first % 64 + 64);
        mask->words[first / 64] |= UINT64_MAX >> (64 - (word_end - first)) << first % 64;
    }
}

/* Accounts for groups that were just added, and returns whether the batch is full. */
static inline bool count_groups(struct batch *batch, int count, int size, int needed)
{
    const struct scorer *scorer = batch->scorer;
    const struct castle *castle = scorer->castle;
    struct lanes *lanes = &batch->lanes;
    lanes->count += count;
    lanes->needed = LEAST(lanes->needed, needed);
    lanes->archers = MOST(lanes->archers, size);
    batch->effort +=
        (uint64_t)count * (scorer->targets
                               ? EFFORT_PER_LANE
                               : castle->rows * (castle->columns + size * castle_reach(castle)));
    bool is_costly = batch->effort - batch->effort_when_emptied >= scorer->task_effort;
    return lanes->count == LANES ||
           (is_costly && (!scorer->targets || lanes->count >= LANES_WORTH_PLAYING));
}

bool batch_add(struct batch *batch, const struct placement *group, int size, int needed)
{
    unsigned lane = (unsigned)batch->lanes.count;
    if (batch->scorer->targets) {
        for (int i = 0; i < size; i++)
            set_lane(&post_at(batch, group->columns[i])->manned, lane);
        if (batch->lanes.counts_arrows)
            set_lane(&post_at(batch, group->columns[0])->watched, lane);
    }
    batch->groups[lane] = *group;
    batch->sizes[lane] = (uint8_t)size;
    return count_groups(batch, 1, size, needed);
}

bool batch_add_run(struct batch *batch, const struct placement *first, int size, int count)
{
    const bool has_lanes = batch->scorer->targets != NULL;
    const unsigned start = (unsigned)batch->lanes.count, end = start + (unsigned)count;
    for (int i = 0; has_lanes && i < size - 1; i++)
        set_lanes(&post_at(batch, first->columns[i])->manned, start, end);
    const struct placement group = *first;
    uint16_t column = first->columns[size - 1];
    for (unsigned lane = start; lane < end; lane++, column++) {
        if (has_lanes)
            set_lane(&post_at(batch, column)->manned, lane);
        batch->groups[lane] = group;
        batch->groups[lane].columns[size - 1] = column;
        batch->sizes[lane] = (uint8_t)size;
    }
    return count_groups(batch, count, size, 0);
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
