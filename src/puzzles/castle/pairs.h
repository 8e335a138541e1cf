/* The first graph, whose windows have two places. Its values need only each archer's game alone:
 * an archer in company never fires more arrows than that. */
#pragma once

#include "puzzles/castle/graph.h"

struct column_facts {
    uint16_t solo_kills[CASTLE_SIDE_MAX];
    int enemies_before[CASTLE_SIDE_MAX + 1];
};

/* No less than such a graph's size. */
size_t pairs_size_max(const struct castle *castle);

/* A graph with no edges yet; NULL when memory runs out. */
struct graph *pairs_create(const struct castle *castle);

/* Adds the edges that start at a column, and takes the forward pass over them. Columns must come
 * in order. Returns false when memory runs out. */
bool pairs_add_column(struct graph *graph, const struct column_facts *facts,
                      const struct threshold *threshold, int column);
