#pragma once

#include "puzzles/hanoi/hanoi.h"
#include "puzzles/random.h"

/* A three-peg puzzle between two positions. */
struct hanoi hanoi_generate(struct random *random, enum difficulty difficulty);
