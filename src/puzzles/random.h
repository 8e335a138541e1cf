/* The random numbers behind generated puzzles. A seed must keep its puzzle for ever, so nothing
 * here may change, and neither may the order in which a generator draws. */
#pragma once

#include "base.h"

enum difficulty { DIFFICULTY_EASY, DIFFICULTY_MEDIUM, DIFFICULTY_HARD };

struct random {
    uint64_t state;
    unsigned rejections;
};

/* The state starts as the 64-bit FNV-1a hash of the seed's bytes. */
struct random random_from_seed(const char *seed);

/* SplitMix64. */
uint64_t random_next(struct random *random);

/* low + random_next() % (high - low + 1) */
unsigned random_between(struct random *random, unsigned low, unsigned high);

enum { RANDOM_REJECTIONS_MAX = 1000 };

/* Notes that a drawn puzzle broke its level's rules. The last allowed rejection sets the state to
 * 0, from which every generator is tested to succeed. That bounds the time for any seed. */
void random_reject(struct random *random);
