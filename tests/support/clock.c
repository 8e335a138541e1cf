#include "support/clock.h"

#include <stdatomic.h>

#include "support/suite.h"

static _Atomic int64_t frozen_at, offset;
static atomic_bool is_catching, has_caught, is_cpu_time_frozen;
static _Thread_local int64_t cpu_time;

/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __real_clock_gettime(clockid_t clock, struct timespec *time);
int __wrap_clock_gettime(clockid_t clock, struct timespec *time);

int __wrap_clock_gettime(clockid_t clock, struct timespec *time)
{
    int result = __real_clock_gettime(clock, time);
    if (clock == CLOCK_THREAD_CPUTIME_ID && is_cpu_time_frozen)
        *time = (struct timespec){cpu_time / SECOND, cpu_time % SECOND};
    if (clock != CLOCK_MONOTONIC)
        return result;
    for (; is_catching; clock_sleep_ms(1))
        has_caught = true;
    int64_t now = frozen_at;
    now = (now ? now : time->tv_sec * SECOND + time->tv_nsec) + offset;
    *time = (struct timespec){now / SECOND, now % SECOND};
    return result;
}
/* NOLINTEND(bugprone-reserved-identifier) */

void freeze_clock(void)
{
    frozen_at = clock_now() - offset;
}

void advance_clock(int milliseconds)
{
    offset += milliseconds * MILLISECOND;
}

void thaw_clock(void)
{
    frozen_at = 0;
}

void freeze_cpu_time(void)
{
    is_cpu_time_frozen = true;
}

void spend_cpu_time(int milliseconds)
{
    cpu_time += milliseconds * MILLISECOND;
}

void catch_clock_reader(void)
{
    is_catching = true;
    wait_until(has_caught);
}

void release_clock_reader(void)
{
    is_catching = has_caught = false;
}
