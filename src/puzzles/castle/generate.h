#pragma once

#include "puzzles/castle/castle.h"
#include "puzzles/random.h"

/* A board for three archers, for free(); NULL when memory runs out. `scratch` is as in work.h. */
struct castle *castle_generate(struct random *random, enum difficulty difficulty, void *scratch);
