/* Branch and bound, over clusters.
 *
 * A *cluster* is a run of archers, each within 2 * reach of the next. Clusters do not affect each
 * other (bounds.h, fact 3), so each is played alone and joined to the best that is known to its
 * left. *Stage* s walks, depth first, the clusters that have s archers to their left. It needs only
 * the results of earlier stages, and all workers share it.
 *
 * The result does not depend on the order in which tasks run. Of two best placements, the one from
 * the earlier stage wins, and then the one whose last cluster comes first. A tie is pruned only
 * against a placement that would beat it by this rule. */
#pragma once

#include "puzzles/castle/bounds.h"

/* A stretch of the walk: from the cluster path[0 .. depth), for as long as its first `floor`
 * archers stay where they are. */
struct branch_span {
    struct placement path;
    int depth, floor;
};

/* A cluster of the current stage, joined to the best on its left: `archers` archers in all. */
struct branch_find {
    struct scored_placement scored;
    int archers;
};

enum { BRANCH_FINDS_MAX = 4 * LANES };

struct branch_task {
    struct branch_span span;
    int needed;         /* kills for a whole placement to be of interest */
    int outside[LANES]; /* for each lane, the bound on the archers right of its cluster */
    int find_count;
    struct branch_find finds[BRANCH_FINDS_MAX];
};

struct branch;

/* Looks for more kills than `best`. Borrows its arguments, and branch_merge updates `best`.
 * Returns NULL when memory runs out; pass the result to free(). */
struct branch *branch_create(const struct scorer *scorer, const struct bounds *bounds,
                             struct scored_placement *best);

/* The three steps of work.h. branch_claim gives false when there is no task now; with no task
 * running either, the search is complete. */
bool branch_claim(struct branch *branch, struct branch_task *task);
void branch_run(const struct branch *branch, struct branch_task *task, struct batch *batch);
void branch_merge(struct branch *branch, const struct branch_task *task);
