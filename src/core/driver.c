#include "core/driver.h"

#include "runtime/system.h"

/* However low the limit on searches is, other work may wait this long for its turn. */
enum { MIN_WAIT_MS = 1000, TIME_LIMIT_MS_MAX = INT32_MAX };

static int64_t deadline(const struct reply_work *work, const struct limits *limits, int64_t start)
{
    uint64_t limit = limits->search_timeout_ms;
    if (job_class_of(work->cost) != JOB_LARGE)
        return limit ? clock_after_ms(clock_now(), MAX(limit, MIN_WAIT_MS)) : NEVER;
    if (work->time_limit_ms && (!limit || work->time_limit_ms < limit))
        limit = work->time_limit_ms;
    return limit && limit <= TIME_LIMIT_MS_MAX ? clock_after_ms(start, limit) : NEVER;
}

void driver_conclude(struct reply *reply, enum job_outcome outcome)
{
    static const char *const why_busy[] = {
        [JOB_STARVED] = "the time limit passed while other work ran",
        [JOB_EVICTED] = "other searches hold the memory",
        [JOB_REJECTED] = "the queue is full",
    };
    if (outcome == JOB_CANCELLED)
        reply_release(reply);
    else if (outcome == JOB_STOPPED)
        reply_replace(reply, reply_refusal(PROBLEM_SHUTTING_DOWN, "the server is shutting down"));
    else if (outcome == JOB_DONE || outcome == JOB_TIMED_OUT || reply->work.is_optional)
        reply_conclude(reply);
    else
        reply_replace(reply, reply_refusal(PROBLEM_BUSY, why_busy[outcome]));
}

static void finish(struct job *job, enum job_outcome outcome)
{
    struct driver *driver = container_of(job, struct driver, job);
    if (outcome != JOB_DONE || driver->reply.work.cost.is_search)
        driver->outcome = outcome;
    driver_conclude(&driver->reply, outcome);
    if (driver->reply.kind == REPLY_WORK)
        driver->notify(driver, false);
    if (!driver_start(driver))
        driver->notify(driver, true);
}

bool driver_start(struct driver *driver)
{
    while (driver->reply.kind == REPLY_WORK) {
        const struct reply_work *work = &driver->reply.work;
        if (work->driver)
            *work->driver = driver;
        int64_t end = deadline(work, driver->limits, driver->arrived);
        struct job_spec spec = {work->steps,
                                work->state,
                                work->cost,
                                end,
                                finish,
                                driver->parent,
                                .is_batch = work->driver != NULL};
        enum job_outcome outcome = pool_submit(driver->pool, &driver->job, &spec);
        if (outcome == JOB_UNFINISHED)
            return true;
        driver_conclude(&driver->reply, outcome);
    }
    return false;
}
