/* An amount of some resource that threads take and give back, up to a limit. */
#pragma once

#include <stdatomic.h>

#include "base.h"

struct quota {
    _Atomic uint64_t used;
    uint64_t limit;
};

/* Adds `amount` to `used`, unless that would pass the limit. */
static inline bool quota_take(struct quota *quota, uint64_t amount)
{
    uint64_t before = quota->used;
    while (before + amount <= quota->limit)
        if (atomic_compare_exchange_weak(&quota->used, &before, before + amount))
            return true;
    return false;
}
