/* Windows that wait to be played, cut into batches that can run side by side. A batch's cost is in
 * the columns where it has archers, so it is cut when it has a task's worth of those. */
#pragma once

#include "puzzles/castle/batch.h"

struct window_queue {
    const struct evaluator *evaluator;
    uint32_t count, capacity;
    struct window *windows;
    uint32_t *owners; /* for each window, a number of the caller's */
    uint32_t groups;
    uint32_t *group_starts;

    uint64_t column_effort;  /* of one column in one batch, as last seen */
    uint32_t archer_columns; /* in all batches */
    uint32_t group_columns, group_columns_max;
    uint32_t group_of_column[CASTLE_SIDE_MAX]; /* the last that has an archer there, from 1 */
};

size_t window_queue_size(uint32_t capacity);

/* Returns false when memory runs out. Either way, window_queue_release must follow. */
bool window_queue_create(struct window_queue *queue, const struct evaluator *evaluator,
                         uint32_t capacity);
void window_queue_release(struct window_queue *queue);

/* Empties the round. `column_effort` is a guess, or what round_post_effort gave for a similar one.
 */
void window_queue_clear(struct window_queue *queue, uint64_t column_effort);

void window_queue_add(struct window_queue *queue, const struct window *window, uint32_t owner);

/* What playing all batches is expected to take. */
static inline uint64_t window_queue_effort(const struct window_queue *queue)
{
    return queue->archer_columns * queue->column_effort;
}

/* Different batches may be played at the same time. Returns the effort. */
uint64_t window_queue_eval(struct window_queue *queue, uint32_t group, struct lanes *lanes);
