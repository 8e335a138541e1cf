#include "puzzles/castle/batch.h"

#include "puzzles/castle/game.h"

bool evaluator_gives_credit(const struct evaluator *evaluator)
{
    return evaluator->targets && evaluator->targets->slots <= TARGET_SLOTS_MAX / 2;
}

uint64_t evaluator_game_effort(const struct evaluator *evaluator)
{
    const struct castle *castle = evaluator->castle;
    return (uint64_t)castle->rows * (castle->columns / 4 + castle->archers * castle_reach(castle)) +
           1;
}

static int cover_by_game(const struct castle *castle, const struct window *window)
{
    struct interval reach = window_reach(window, castle);
    struct interval light = window_light(window, reach), strip = window_strip(window, reach);
    struct game game;
    game_start_within(&game, castle, &window->archers, window->count, light.first, light.last);
    int cover = 0;
    for (struct turn turn; game_next_turn(&game, &turn);) {
        /* Archers who share a target are neighbours, as all between them shoot it too. */
        for (int i = 0; i < turn.shot_count; i++) {
            int column = turn.shots[i].column;
            cover += strip.first <= column && column <= strip.last &&
                     (!i || turn.shots[i - 1].column != column);
        }
    }
    return cover;
}

/* Chooses the blocks of columns that the games need, and returns whether all windows are whole. */
static bool choose_blocks(struct lanes *lanes, const struct castle *castle,
                          const struct window *windows, int count)
{
    int first = castle->columns, last = 0, max_archers = 0;
    bool plays_heavy = false, are_whole = true;
    for (const struct window *window = windows; window < windows + count; window++) {
        first = MIN(first, window->archers.columns[0]);
        last = MAX(last, window->archers.columns[window->count - 1]);
        max_archers = MAX(max_archers, window->count);
        plays_heavy |= window->wants_credit;
        are_whole &= window->is_whole;
    }
    int reach = castle_reach(castle);
    lanes->count = count;
    lanes->max_archers = max_archers;
    lanes->plays_heavy = plays_heavy;
    lanes->first_block = MAX(first - reach, 0) / TARGET_BLOCK_COLUMNS;
    lanes->end_block = MIN(last + reach, castle->columns - 1) / TARGET_BLOCK_COLUMNS + 1;
    return are_whole;
}

/* Marks only where each span begins and ends; fill_intervals does the rest for all lanes at once.
 */
static void mark_intervals(struct lane_column *columns, const struct castle *castle,
                           const struct window *window, unsigned lane)
{
    struct interval reach = window_reach(window, castle);
    struct interval light = window_light(window, reach), strip = window_strip(window, reach);
    lane_toggle(&columns[light.first].light, lane);
    lane_toggle(&columns[light.last + 1].light, lane);
    lane_toggle(&columns[strip.first].strip, lane);
    lane_toggle(&columns[strip.last + 1].strip, lane);
    if (window->wants_credit) {
        struct interval between = window_between(window, reach);
        lane_toggle(&columns[between.first].between, lane);
        lane_toggle(&columns[between.last + 1].between, lane);
        lane_toggle(&columns[window->archers.columns[window->centre]].central, lane);
    }
}

static void fill_intervals(struct lane_column *first, const struct lane_column *end)
{
    for (struct lane_column *column = first + 1; column < end; column++) {
        for (int i = 0; i < LANE_WORDS; i++) {
            column->light.words[i] ^= column[-1].light.words[i];
            column->strip.words[i] ^= column[-1].strip.words[i];
            column->between.words[i] ^= column[-1].between.words[i];
        }
    }
}

static bool has_lanes(const struct lane_mask *mask)
{
    uint64_t any = 0;
    for (int i = 0; i < LANE_WORDS; i++)
        any |= mask->words[i];
    return any;
}

static void load_lanes(struct lanes *lanes, const struct targets *targets,
                       const struct window *windows, int count)
{
    const struct castle *castle = targets->castle;
    const bool are_whole = choose_blocks(lanes, castle, windows, count);
    const int first = lanes->first_block * TARGET_BLOCK_COLUMNS;
    const int end = MIN(lanes->end_block * TARGET_BLOCK_COLUMNS, castle->columns);
    struct lane_column *columns = lanes->columns;
    memset(columns + first, 0, sizeof *columns * (end + 1 - first));
    if (are_whole) {
        memset(&columns[first].light, UINT8_MAX, sizeof columns->light);
        columns[first].strip = columns[first].light;
    }
    for (int lane = 0; lane < count; lane++) {
        const struct window *window = &windows[lane];
        for (int i = 0, archers = window->count; i < archers; i++)
            lane_toggle(&columns[window->archers.columns[i]].has_archer, lane);
        if (!are_whole)
            mark_intervals(columns, castle, window, lane);
    }
    fill_intervals(columns + first, columns + end);

    lanes->archer_column_count = 0;
    for (int column = first; column < end; column++) {
        const struct target *list = targets->lists + targets->list_starts[column];
        if (has_lanes(&columns[column].has_archer))
            lanes->archer_columns[lanes->archer_column_count++] = (struct archer_column){
                (uint16_t)column, has_lanes(&columns[column].central), list, list};
    }
}

uint64_t simd_eval(const struct evaluator *evaluator, struct window *windows, int count,
                   struct lanes *lanes)
{
    if (!evaluator->targets) {
        for (int i = 0; i < count; i++)
            windows[i].cover = (uint16_t)cover_by_game(evaluator->castle, &windows[i]);
        return count * evaluator_game_effort(evaluator);
    }
    load_lanes(lanes, evaluator->targets, windows, count);
    evaluator->kernel->play(lanes, evaluator->targets);
    for (int lane = 0; lane < count; lane++) {
        windows[lane].cover = lanes->covers[lane];
        if (windows[lane].wants_credit)
            windows[lane].credit = lanes->credits[lane];
    }
    return lanes->effort;
}
