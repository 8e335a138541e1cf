/* Makes the next graph from a pruned one, in one sweep from the left. Each two consecutive edges
 * become one window with a place more, and the old edges become the nodes.
 *
 * The sweep goes round by round: it proposes edges that carry their old values, their windows are
 * played, and it keeps those that are still wanted. So a later round is tested against the tighter
 * sums of the earlier ones, and edges that fail take no room. */
#pragma once

#include "puzzles/castle/graph.h"
#include "puzzles/castle/round.h"

enum growth {
    GROW_NOTHING, /* the same edges, to have them played for the first time */
    GROW_RIGHT,
    GROW_LEFT,
};

/* One old edge leads to no more new ones than this. */
enum { REFINE_FAN_MAX = CASTLE_SIDE_MAX };

struct refinement {
    const struct graph *old;
    struct graph *graph; /* the caller frees these two */
    sums *old_before;    /* the old graph's `before`, in the new one's cells */
    size_t old_before_size;
    enum growth growth;
    bool wants_credit;
    uint32_t kept_nodes;    /* the first nodes, which are the same in both graphs */
    uint32_t next, settled; /* old edges: the next to propose from, and the first of this round */
};

/* What refine_start allocates. */
size_t refine_size(const struct graph *old, enum growth growth);

/* `old` must have had a backward pass last. Returns false when memory runs out. */
bool refine_start(struct refinement *refinement, const struct graph *old, enum growth growth,
                  bool wants_credit);

/* Makes up to `count` more nodes. Returns whether all are made, so that the sweep can begin. */
bool refine_add_nodes(struct refinement *refinement, uint32_t count);

/* Proposes the edges that come from the next old one. The round and the graph must have room for
 * REFINE_FAN_MAX more. Returns how many it looked at. */
uint32_t refine_propose(struct refinement *refinement, const struct threshold *threshold,
                        struct window_queue *queue);

/* Takes the values from a round that was played, and the forward pass over its edges. Whole
 * placements leave the graph, so the caller must have looked at those. */
void refine_settle(struct refinement *refinement, const struct threshold *threshold,
                   const struct window_queue *queue);
