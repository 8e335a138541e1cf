#include "handlers/hanoi_work.h"

#include <stdio.h>

static void describe(const void *state, char out[PROGRESS_SIZE])
{
    const struct hanoi_search *search = state;
    snprintf(out, PROGRESS_SIZE, "it takes at least %u moves", search->progress.lower_bound);
}

struct reply hanoi_work(struct reply_work work)
{
    if (work.cost.nanoseconds <= WORK_QUICK_NANOSECONDS) {
        work_run_alone(work.steps, work.state, NULL);
        return work.answer(work.state);
    }
    work.describe = describe;
    return (struct reply){REPLY_WORK, .work = work};
}
