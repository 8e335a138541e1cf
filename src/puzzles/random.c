#include "puzzles/random.h"

struct random random_from_seed(const char *seed)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (; *seed; seed++)
        hash = (hash ^ (unsigned char)*seed) * UINT64_C(0x100000001B3);
    return (struct random){.state = hash};
}

uint64_t random_next(struct random *random)
{
    uint64_t bits = random->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

unsigned random_between(struct random *random, unsigned low, unsigned high)
{
    return low + (unsigned)(random_next(random) % (high - low + 1));
}

void random_reject(struct random *random)
{
    if (++random->rejections == RANDOM_REJECTIONS_MAX)
        random->state = 0;
}
