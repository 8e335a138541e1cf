/* What the program asks of the system: time, entropy, CPUs and memory. For any thread. Times are
 * monotonic nanoseconds. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <sys/random.h>
#include <time.h>

#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)
#define NEVER INT64_MAX

static inline int64_t clock_read(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

static inline int64_t clock_now(void)
{
    return clock_read(CLOCK_MONOTONIC);
}

static inline int64_t clock_after_ms(int64_t start, uint64_t milliseconds)
{
    return start + (int64_t)milliseconds * MILLISECOND;
}

static inline void clock_sleep_ms(int milliseconds)
{
    struct timespec span = {milliseconds / 1000, milliseconds % 1000 * MILLISECOND};
    nanosleep(&span, NULL);
}

/* Bits that differ between calls and between processes. Not for secrets. */
static inline uint64_t entropy(void)
{
    uint64_t bits;
    if (getrandom(&bits, sizeof bits, GRND_NONBLOCK) != sizeof bits)
        bits = (uint64_t)clock_now() * UINT64_C(0x9E3779B97F4A7C15);
    return bits;
}

/* The CPUs that the process may use: the smaller of the affinity mask and the cgroup quota; at
 * least 1. */
unsigned cpus_available(void);

/* The tightest quota, rounded up, of the cgroup `group` (such as "/a/b") and its ancestors in the
 * hierarchy mounted at `mount`; 0 if there is none. Reads cgroup v2 and v1. */
unsigned cpus_quota(const char *mount, const char *group);

/* Keeps the allocator from holding much more memory, or address space, than is in use. Call it
 * before any thread starts. */
void memory_configure(void);

/* Gives memory back to the system, after up to `bytes` were freed in small pieces. */
void memory_return(size_t bytes);
