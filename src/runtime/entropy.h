/* Bits that differ between calls and between processes. Not for secrets. */
#pragma once

#include <sys/random.h>

#include "runtime/clock.h"

static inline uint64_t entropy(void)
{
    uint64_t bits;
    if (getrandom(&bits, sizeof bits, GRND_NONBLOCK) != sizeof bits)
        bits = (uint64_t)clock_now() * UINT64_C(0x9E3779B97F4A7C15);
    return bits;
}
