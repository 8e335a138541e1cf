/* The placements that may still win, as the paths of an acyclic graph. An edge is a window centred
 * on one strip, and the sum of its values along a path bounds that placement's kills.
 *
 * Nodes 0 to `columns` are *breaks*: "the next cluster starts at or right of this column". Every
 * path runs from the first break to the last. A window is stored once, whichever archers of the
 * placement it stands for, so edges and nodes have *counts*: bit j is set if they are of interest
 * with j archers placed before them. */
#pragma once

#include "puzzles/castle/castle.h"

enum {
    NO_ARCHER = UINT16_MAX, /* beyond the cluster's end */
    EDGE_CHUNK = 1024,
    EDGE_CHUNKS_MAX = 2048,
};

#define NO_EDGE UINT32_MAX

enum bound { COVER, CREDIT, BOUNDS };

/* A number for each bound. A path's is at most 16,384: two arrows a turn for each of 16 strips. */
typedef int16_t sums __attribute__((vector_size(2 * BOUNDS)));

struct edge {
    uint32_t from, to;
    uint32_t next_in, next_out; /* the edge before this one with the same `to`, or `from` */
    uint32_t counts;
    sums value;
    uint8_t adds;   /* 1 if the central strip ends at an archer */
    uint8_t closed; /* as the window was when its values were found */
    uint16_t archers[];
};

struct node {
    uint32_t counts;
    uint32_t cell; /* plus a count, its index in `before` and `after` */
    uint32_t last_in, last_out;
};

/* Which paths are wanted. */
struct threshold {
    int kills;                        /* at least this many */
    uint32_t counts[CASTLE_SIDE_MAX]; /* with which an archer may be placed in each column */
};

struct graph {
    const struct castle *castle;
    int width, centre; /* of `archers`; the central strip ends at places[centre] */
    size_t edge_size;
    size_t size; /* all that is allocated */

    uint32_t node_count, cell_count;
    struct node *nodes;
    /* One more than a bound on the wanted paths to a node, and from it; 0 if there are none. */
    sums *before, *after;

    /* Each edge comes after all those into its `from`. */
    uint32_t edge_count, chunk_count;
    uint32_t kept;                   /* by the forward pass so far */
    uint32_t live_edges, live_cells; /* by the backward pass so far; the cells that they span */
    char *chunks[EDGE_CHUNKS_MAX];
};

/* What graph_create allocates. */
size_t graph_size_empty(uint32_t nodes, uint32_t cells);

/* A graph with room for that many nodes and cells; NULL when memory runs out. */
struct graph *graph_create(const struct castle *castle, int width, int centre, uint32_t nodes,
                           uint32_t cells);
void graph_free(struct graph *graph);

/* `counts` may be 0. The caller fills in its cells of `after`. */
const struct node *graph_add_node(struct graph *graph, uint32_t counts);

/* Makes room for that many more edges; false when memory runs out. */
bool graph_reserve(struct graph *graph, uint32_t edges);

/* A forward pass finds `before`, links the edges, and removes those that are not wanted. It takes
 * the edges in order, in any slices; more may be added whenever graph_close_forward has been
 * called. A new graph needs no graph_clear_forward. */
void graph_clear_forward(struct graph *graph);
void graph_forward(struct graph *graph, const struct threshold *threshold, uint32_t first,
                   uint32_t end);
void graph_close_forward(struct graph *graph);

/* A backward pass finds `after`, and clears the counts that are not wanted. It takes its slices
 * from the last to the first. Afterwards no path that is left comes to a dead end. */
void graph_clear_backward(struct graph *graph);
void graph_backward(struct graph *graph, const struct threshold *threshold, uint32_t first,
                    uint32_t end);

/* After a backward pass: no wanted placement kills more. -1 if there is none. */
int graph_bound(const struct graph *graph);

/* After a backward pass that left a path: the placement with the highest sum for that bound. */
struct placement graph_longest_path(const struct graph *graph, enum bound bound);

static inline struct edge *graph_edge(const struct graph *graph, uint32_t index)
{
    return (struct edge *)(graph->chunks[index / EDGE_CHUNK] +
                           index % EDGE_CHUNK * graph->edge_size);
}

static inline uint32_t graph_breaks(const struct graph *graph)
{
    return (uint32_t)graph->castle->columns + 1;
}

/* What `before`, an edge's value and `after` must add up to. */
static inline sums threshold_sum(const struct threshold *threshold)
{
    return (sums){0} + (int16_t)(threshold->kills + 2);
}

static inline bool sums_suffice(sums before, sums value, sums after, sums needed)
{
    /* In this order nothing overflows. */
    return !(uint32_t)((before + value < needed - after) | (before == 0) | (after == 0));
}
