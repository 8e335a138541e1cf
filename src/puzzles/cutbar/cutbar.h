/* Cutting a bar into 1 cm pieces, when each cutter cuts one piece a round. */
#pragma once

#include "base.h"
#include "puzzles/random.h"

/* Both are from 1 to SAFE_INTEGER_MAX. */
struct cutbar {
    uint64_t length, cutters;
};

uint64_t cutbar_min_rounds(struct cutbar puzzle);

struct cutbar cutbar_generate(struct random *random, enum difficulty difficulty);
