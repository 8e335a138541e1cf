/* The seeds that the generators are tested with. */
#pragma once

#include <time.h>

#include "random.h"

/* A year of dates, and then the state that a long run of rejections falls back on. */
enum { DAYS = 365, SEEDS = DAYS + 1 };

static inline struct random seed_number(int day)
{
    char date[16];
    time_t noon = 1798804800 + (time_t)day * 86400;
    strftime(date, sizeof date, "%F", gmtime_r(&noon, &(struct tm){0}));
    return day < DAYS ? random_from_seed(date) : (struct random){.state = 0};
}

static inline bool is_within(uint64_t value, const unsigned limits[2])
{
    return value >= limits[0] && value <= limits[1];
}
