#include "handlers/castle_work.h"

#include <stdio.h>
#include <stdlib.h>

void *castle_work_create(const struct castle_fields *given, size_t size, struct problem *error)
{
    struct castle *castle = castle_fields_read(given, error);
    struct castle_work *work = castle ? calloc(1, size) : NULL;
    if (work) {
        work->castle = castle;
    } else if (castle) {
        free(castle);
        problem_no_memory(error);
    }
    return work;
}

void castle_work_end_search(struct castle_work *work)
{
    search_release(&work->search);
    memset(&work->search, 0, sizeof work->search);
}

static void describe(const void *state, char out[PROGRESS_SIZE])
{
    const struct castle_work *work = state;
    struct search_result result = search_result(&work->search);
    int size = snprintf(out, PROGRESS_SIZE, "at most %d kills; the best so far is %d, from columns",
                        result.upper_bound, result.best.kills);
    for (int i = 0; i < work->castle->archers; i++)
        size += snprintf(out + size, PROGRESS_SIZE - (size_t)size, "%c%d", i ? ',' : ' ',
                         result.best.placement.columns[i]);
}

struct reply castle_work_search(struct castle_work *work, struct search_plan plan,
                                uint64_t time_limit_ms, struct reply (*answer)(void *state))
{
    castle_work_end_search(work);
    search_start(&work->search, work->castle, plan);
    return (struct reply){REPLY_WORK,
                          .work = {work, &search_steps, search_cost(work->castle, plan), answer,
                                   castle_work_release, describe, .time_limit_ms = time_limit_ms}};
}

void castle_work_release(void *state)
{
    struct castle_work *work = state;
    search_release(&work->search);
    free(work->castle);
    free(work);
}
