#include "puzzles/castle/round.h"

#include <stdlib.h>

/* A batch with fewer columns holds too few different windows to be worth playing. */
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
