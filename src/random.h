/* The random numbers behind generated puzzles. A seed must keep its puzzle for ever, so nothing
 * here may change, and neither may the order in which a generator draws. */
#pragma once

#include "base.h"

enum difficulty { DIFFICULTY_EASY, DIFFICULTY_MEDIUM, DIFFICULTY_HARD };

struct random {
    uint64_t state;
    unsigned rejections;
};

enum { RANDOM_REJECTIONS_MAX = 1000 };

/* The state starts as the 64-bit FNV-1a hash of the seed's bytes. */
static inline struct random random_from_seed(const char *seed)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (; *seed; seed++)
        hash = (hash ^ (unsigned char)*seed) * UINT64_C(0x100000001B3);
    return (struct random){.state = hash};
}

/* SplitMix64. */
static inline uint64_t random_next(struct random *random)
{
    uint64_t bits = random->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* low + random_next() % (high - low + 1) */
static inline unsigned random_between(struct random *random, unsigned low, unsigned high)
{
    return low + (unsigned)(random_next(random) % (high - low + 1));
}

/* Notes that a drawn puzzle broke its level's rules. The last allowed rejection sets the state to
 * 0, from which every generator is tested to succeed. That bounds the time for any seed. */
static inline void random_reject(struct random *random)
{
    if (++random->rejections == RANDOM_REJECTIONS_MAX)
        random->state = 0;
}
