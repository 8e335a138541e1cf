#include "puzzles/castle/solver/evaluate.h"

#include <stdlib.h>

bool evaluator_gives_credit(const struct evaluator *evaluator)
{
    return evaluator->targets && evaluator->targets->slots <= TARGET_SLOTS_MAX / 2;
}

/* The effort of one game that is played without lanes. */
static uint64_t evaluator_game_effort(const struct evaluator *evaluator)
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

/* Marks only where each interval begins and ends. fill_intervals then takes a prefix XOR, for all
 * lanes at once. */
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

struct enumeration enumerate(const struct evaluator *evaluator, uint32_t first, uint32_t end,
                             const struct rival *rival, struct enumeration_scratch *scratch)
{
    const struct castle *castle = evaluator->castle;
    const int count = (int)(end - first), last = castle->archers - 1;
    struct window *windows = scratch->windows;
    struct placement placement = placement_at(castle->columns, castle->archers, first);
    for (int i = 0; i < count; placement_advance(&placement, castle->columns, castle->archers)) {
        /* A run in which only the last archer moves. */
        const struct window start = window_whole(&placement, castle->archers);
        for (int column = placement.columns[last]; column < castle->columns && i < count; i++) {
            windows[i] = start;
            windows[i].archers.columns[last] = (uint16_t)column++;
        }
        placement.columns[last] = (uint16_t)(castle->columns - 1);
    }
    simd_eval(evaluator, windows, count, &scratch->lanes);

    bool is_rivals[CASTLE_SIDE_MAX] = {0};
    for (int i = 0; i < rival->archers; i++)
        is_rivals[rival->placement.columns[i]] = true;
    struct enumeration enumeration = ENUMERATION_EMPTY;
    for (const struct window *window = windows; window < windows + count; window++) {
        if (window->cover > enumeration.best.kills) {
            enumeration.best = (struct scored_placement){window->cover, window->archers};
            enumeration.best_count = 0;
        }
        enumeration.best_count += window->cover == enumeration.best.kills;
        enumeration.better_count += window->cover > rival->kills;
        if (!improves_on(rival, castle, window->cover))
            continue;
        int kept = 0;
        for (int i = 0; rival->archers && i <= last; i++)
            kept += is_rivals[window->archers.columns[i]];
        if (kept > enumeration.kept ||
            (kept == enumeration.kept && window->cover > enumeration.hint.kills)) {
            enumeration.hint = (struct scored_placement){window->cover, window->archers};
            enumeration.kept = kept;
        }
    }
    return enumeration;
}

static bool is_preferred(const struct scored_placement *a, const struct scored_placement *b,
                         int archers)
{
    return a->kills != b->kills
               ? a->kills > b->kills
               : columns_precede(a->placement.columns, archers, b->placement.columns, archers);
}

void enumeration_add(struct enumeration *whole, const struct enumeration *part, int archers)
{
    whole->better_count += part->better_count;
    if (part->best.kills > whole->best.kills)
        whole->best_count = 0;
    if (part->best.kills >= whole->best.kills)
        whole->best_count += part->best_count;
    if (is_preferred(&part->best, &whole->best, archers))
        whole->best = part->best;
    if (part->kept > whole->kept ||
        (part->kept == whole->kept && is_preferred(&part->hint, &whole->hint, archers))) {
        whole->hint = part->hint;
        whole->kept = part->kept;
    }
}

/* A group with fewer columns holds too few different windows to be worth playing. */
enum { GROUP_COLUMNS_MIN = 2 * CASTLE_ARCHERS_MAX };

size_t window_queue_size(uint32_t capacity)
{
    return capacity * (sizeof(struct window) + 2 * sizeof(uint32_t));
}

bool window_queue_create(struct window_queue *queue, const struct evaluator *evaluator,
                         uint32_t capacity)
{
    *queue = (struct window_queue){evaluator, .capacity = capacity,
                                   .owners = malloc(window_queue_size(capacity))};
    if (!queue->owners)
        return false;
    queue->group_starts = queue->owners + capacity;
    queue->windows = (struct window *)(queue->group_starts + capacity);
    return true;
}

void window_queue_release(struct window_queue *queue)
{
    free(queue->owners);
}

/* Without lanes, every game counts as a column. */
void window_queue_clear(struct window_queue *queue, uint64_t column_effort)
{
    const struct evaluator *evaluator = queue->evaluator;
    queue->count = queue->groups = queue->archer_columns = 0;
    queue->column_effort =
        evaluator->targets ? MAX(column_effort, 1) : evaluator_game_effort(evaluator);
    uint64_t archer_columns = evaluator->task_effort / queue->column_effort;
    /* Cutting wastes lanes, so it is not done to save a little. */
    if (evaluator->targets)
        archer_columns = 3 * archer_columns >= (uint64_t)evaluator->castle->columns
                             ? UINT32_MAX
                             : MAX(archer_columns, GROUP_COLUMNS_MIN);
    queue->group_columns_max = (uint32_t)archer_columns;
    memset(queue->group_of_column, 0, sizeof(uint32_t) * evaluator->castle->columns);
}

void window_queue_add(struct window_queue *queue, const struct window *window, uint32_t owner)
{
    if (!queue->groups || queue->group_columns >= queue->group_columns_max ||
        queue->count - queue->group_starts[queue->groups - 1] == LANES) {
        queue->group_starts[queue->groups++] = queue->count;
        queue->group_columns = 0;
    }
    uint32_t archer_columns = 0;
    for (int i = 0; i < window->count; i++) {
        uint32_t *group = &queue->group_of_column[window->archers.columns[i]];
        archer_columns += *group != queue->groups;
        *group = queue->groups;
    }
    archer_columns = queue->evaluator->targets ? archer_columns : 1;
    queue->group_columns += archer_columns;
    queue->archer_columns += archer_columns;
    queue->owners[queue->count] = owner;
    queue->windows[queue->count++] = *window;
}

uint64_t window_queue_eval(struct window_queue *queue, uint32_t group, struct lanes *lanes)
{
    uint32_t first = queue->group_starts[group];
    uint32_t end = group + 1 < queue->groups ? queue->group_starts[group + 1] : queue->count;
    return simd_eval(queue->evaluator, queue->windows + first, (int)(end - first), lanes);
}
