/* All positions at one distance from a centre, by a breadth-first search of the whole graph.
 * For puzzles of up to about a million positions. */
#pragma once

#include "puzzles/hanoi/hanoi.h"

struct ring;

/* For free(); NULL when memory runs out. */
struct ring *ring_create(unsigned pegs, unsigned disks);

/* Returns how many positions are exactly `distance` moves from `centre`. */
uint32_t ring_find(struct ring *ring, const struct hanoi_position *centre, unsigned distance);

/* One of those last found, counting from 0 in the order of hanoi_number. */
struct hanoi_position ring_position(const struct ring *ring, uint32_t index);
