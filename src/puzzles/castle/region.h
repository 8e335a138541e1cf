/* Where a graph would pass its memory, the placements are halved by the column of one archer, and
 * the halves are searched one after the other. */
#pragma once

#include "puzzles/castle/graph.h"

/* The placements in which each archer stands from its `first` to its `last` column. */
struct subproblem {
    struct placement first, last;
    int bound; /* none of them kills more */
};

/* Each halving leaves one archer at most half of its columns. */
enum { SUBPROBLEMS_MAX = CASTLE_ARCHERS_MAX * 9 + 1 };

/* How many of a graph's edges put each archer in each column. */
struct edge_histogram {
    uint32_t edges[CASTLE_ARCHERS_MAX][CASTLE_SIDE_MAX];
};

struct subproblem subproblem_all(const struct castle *castle);

/* Sets the demand's counts. */
void subproblem_restrict(const struct subproblem *subproblem, const struct castle *castle,
                         struct threshold *threshold);

/* Adds a slice of the edges to a survey that started as zeros. */
void histogram_add(struct edge_histogram *histogram, const struct graph *graph, uint32_t first,
                   uint32_t end);

/* Moves half of `subproblem` to `other`; false if the survey shows only one placement. */
bool subproblem_split(struct subproblem *subproblem, struct subproblem *other,
                      const struct castle *castle, const struct edge_histogram *histogram);
