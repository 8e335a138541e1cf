/* All positions at one distance from a centre, by a breadth-first search of the whole graph.
 * For puzzles of up to about a million positions. */
#pragma once

#include "puzzles/hanoi/hanoi.h"

struct bfs_layer;

/* For free(); NULL when memory runs out. */
struct bfs_layer *bfs_layer_create(unsigned pegs, unsigned disks);

/* Returns how many positions are exactly `distance` moves from `centre`. */
uint32_t bfs_layer_find(struct bfs_layer *layer, const struct hanoi_position *centre,
                        unsigned distance);

/* One of those last found, counting from 0 in the order of hanoi_number. */
struct hanoi_position bfs_layer_position(const struct bfs_layer *layer, uint32_t index);
