#include "puzzles/castle/branch.h"

#include <stdlib.h>
#include <string.h>

enum { SPANS_MAX = 256, EFFORT_PER_NODE = 5 };

struct branch {
    const struct scorer *scorer;
    const struct bounds *bounds;
    int ceiling;

    /* Fixed during a stage. By a cluster's first column: the best that `stage` archers do
     * beyond its reach on the left, with BOUND_IMPOSSIBLE kills if nothing there is of interest. */
    int stage;
    struct scored_placement left_of[CASTLE_SIDE_MAX];

    /* Under the driver's lock. */
    struct scored_placement *best;
    int best_stage; /* -1 for the placement given at the start */
    int running, waiting;
    struct branch_span spans[SPANS_MAX];
    struct scored_placement settled[]; /* [archers][last column] */
};

static int cluster_gap_max(const struct castle *castle)
{
    return 2 * castle_reach(castle);
}

static struct scored_placement *settled_row(struct branch *branch, int archers)
{
    return branch->settled + (size_t)archers * branch->scorer->castle->columns;
}

static void begin_stage(struct branch *branch, int stage)
{
    const struct castle *castle = branch->scorer->castle;
    const struct scored_placement *settled = settled_row(branch, stage);
    struct scored_placement left = {.kills = stage ? BOUND_IMPOSSIBLE : 0};
    for (int first = 0; first < castle->columns; first++) {
        int last = first - cluster_gap_max(castle) - 1;
        if (last >= 0 && settled[last].kills > left.kills)
            left = settled[last];
        branch->left_of[first] = left;
    }
    branch->stage = stage;
    branch->spans[branch->waiting++] = (struct branch_span){.depth = 1};
}

struct branch *branch_create(const struct scorer *scorer, const struct bounds *bounds,
                             struct scored_placement *best)
{
    size_t settled_count = (size_t)scorer->castle->archers * scorer->castle->columns;
    struct branch *branch = calloc(1, sizeof *branch + sizeof branch->settled[0] * settled_count);
    if (!branch)
        return NULL;
    branch->scorer = scorer;
    branch->bounds = bounds;
    branch->ceiling = bounds_overall(bounds);
    branch->best = best;
    branch->best_stage = -1;
    for (size_t i = 0; i < settled_count; i++)
        branch->settled[i].kills = BOUND_IMPOSSIBLE;
    begin_stage(branch, 0);
    return branch;
}

/* Whether the best placement so far wins a tie against this cluster of the current stage. */
static bool best_wins_tie(const struct branch *branch, const uint16_t *cluster, int size)
{
    return branch->best_stage < branch->stage ||
           columns_precede(branch->best->placement.columns + branch->stage,
                           branch->scorer->castle->archers - branch->stage, cluster, size);
}

bool branch_claim(struct branch *branch, struct branch_task *task)
{
    if (!branch->waiting && !branch->running && branch->stage + 1 < branch->scorer->castle->archers)
        begin_stage(branch, branch->stage + 1);
    if (!branch->waiting)
        return false;
    struct branch_span *earliest = branch->spans;
    for (struct branch_span *span = branch->spans; span < branch->spans + branch->waiting; span++)
        if (columns_precede(span->path.columns, span->depth, earliest->path.columns,
                            earliest->depth))
            earliest = span;
    task->span = *earliest;
    task->needed =
        branch->best->kills + best_wins_tie(branch, earliest->path.columns, earliest->depth);
    *earliest = branch->spans[--branch->waiting];
    branch->running++;
    return true;
}

/* Plays the clusters collected, and keeps those that can be part of a placement of interest. */
static void play_clusters(const struct branch *branch, struct branch_task *task,
                          struct batch *batch)
{
    const uint16_t *kills = batch_score(batch);
    for (int lane = 0; lane < batch->lanes.count; lane++) {
        const uint16_t *cluster = batch->groups[lane].columns;
        const struct scored_placement *left = &branch->left_of[cluster[0]];
        if (left->kills + kills[lane] + task->outside[lane] < task->needed)
            continue;
        struct branch_find *find = &task->finds[task->find_count++];
        *find = (struct branch_find){*left, branch->stage + batch->sizes[lane]};
        find->scored.kills += kills[lane];
        memcpy(find->scored.placement.columns + branch->stage, cluster,
               sizeof *cluster * batch->sizes[lane]);
        if (find->archers == branch->scorer->castle->archers)
            task->needed = find->scored.kills + 1;
    }
    batch_empty(batch);
}

/* What the bounds say of a cluster's archers before its last one. */
struct prefix {
    int arrows;   /* of those whose two neighbours are known, plus the kills to the left */
    int left_gap; /* of the last archer */
};

static struct prefix extend(const struct branch *branch, const struct prefix *prefixes,
                            const uint16_t *path, int index)
{
    if (index == 0)
        return (struct prefix){branch->left_of[path[0]].kills, 0};
    struct prefix before = prefixes[index - 1];
    int gap = bounds_gap(branch->bounds, path[index] - path[index - 1]);
    return (struct prefix){
        before.arrows + bounds_arrows(branch->bounds, path[index - 1], before.left_gap, gap), gap};
}

/* Judges the cluster at the span's head, and adds it to the batch if it may end there. Returns
 * whether longer clusters that start with it are of interest. */
static bool visit(const struct branch *branch, struct branch_task *task, struct prefix prefix,
                  struct batch *batch, bool *is_batch_full)
{
    const struct castle *castle = branch->scorer->castle;
    const struct bounds *bounds = branch->bounds;
    const struct branch_span *span = &task->span;
    int first = span->path.columns[0], last = span->path.columns[span->depth - 1];
    int more = castle->archers - branch->stage - span->depth;
    int left = branch->left_of[first].kills;
    int cover = left + bounds_cover(bounds, first, last),
        more_cover = bounds->cover_after[more][last];
    if (prefix.arrows + bounds_chain(bounds, more, last, prefix.left_gap) < task->needed ||
        cover + more_cover < task->needed)
        return false;

    int arrows = prefix.arrows + bounds_arrows(bounds, last, prefix.left_gap, 0);
    int outside =
        LEAST(more_cover, bounds_arrows_from(bounds, more, last + cluster_gap_max(castle) + 1));
    if (LEAST(arrows, cover) + outside >= task->needed) {
        task->outside[batch->lanes.count] = outside;
        *is_batch_full = batch_add(batch, &span->path, span->depth, task->needed - left - outside);
    }
    return more > 0;
}

/* Whether the head's last archer is past the last column that it may take. */
static bool has_overshot(const struct branch *branch, const struct branch_span *span)
{
    const struct castle *castle = branch->scorer->castle;
    const uint16_t *last = &span->path.columns[span->depth - 1];
    return *last + castle->archers - branch->stage - span->depth >= castle->columns ||
           (span->depth > 1 && last[0] - last[-1] > cluster_gap_max(castle));
}

void branch_run(const struct branch *branch, struct branch_task *task, struct batch *batch)
{
    struct branch_span *span = &task->span;
    uint16_t *path = span->path.columns;
    struct prefix prefixes[CASTLE_ARCHERS_MAX];
    for (int index = 0; index < span->depth - 1; index++)
        prefixes[index] = extend(branch, prefixes, path, index);
    batch_start(batch, branch->scorer, TALLY_KILLS);
    task->find_count = 0;

    const uint64_t budget = branch->scorer->task_effort;
    for (uint64_t effort = 0; span->depth > span->floor && effort < budget;
         effort += EFFORT_PER_NODE) {
        int index = span->depth - 1;
        if (has_overshot(branch, span) || task->needed > branch->ceiling) {
            if (--span->depth > span->floor)
                path[index - 1]++;
            continue;
        }
        bool is_batch_full = false;
        prefixes[index] = extend(branch, prefixes, path, index);
        if (visit(branch, task, prefixes[index], batch, &is_batch_full))
            path[span->depth++] = (uint16_t)(path[index] + 1);
        else
            path[index]++;

        if (is_batch_full) {
            play_clusters(branch, task, batch);
            if (effort + batch->effort >= budget || task->find_count + LANES > BRANCH_FINDS_MAX)
                return;
        }
    }
    play_clusters(branch, task, batch);
}

static void record(struct branch *branch, const struct branch_find *find)
{
    const struct scored_placement *found = &find->scored;
    const uint16_t *columns = found->placement.columns;
    if (find->archers < branch->scorer->castle->archers) {
        struct scored_placement *held =
            settled_row(branch, find->archers) + columns[find->archers - 1];
        if (found->kills > held->kills ||
            (found->kills == held->kills &&
             columns_precede(columns, find->archers, held->placement.columns, find->archers)))
            *held = *found;
    } else if (found->kills > branch->best->kills ||
               (found->kills == branch->best->kills &&
                !best_wins_tie(branch, columns + branch->stage, find->archers - branch->stage))) {
        *branch->best = *found;
        branch->best_stage = branch->stage;
    }
}

void branch_merge(struct branch *branch, const struct branch_task *task)
{
    for (int i = 0; i < task->find_count; i++)
        record(branch, &task->finds[i]);
    branch->running--;

    /* What is left of the span goes back in two parts, so that another worker can join in: the
     * subtree in progress, and its later siblings. */
    struct branch_span rest = task->span;
    if (rest.depth <= rest.floor)
        return;
    if (rest.depth > rest.floor + 1 && branch->waiting + branch->running + 2 <= SPANS_MAX) {
        struct branch_span siblings = {rest.path, rest.floor + 1, rest.floor};
        siblings.path.columns[rest.floor]++;
        rest.floor++;
        branch->spans[branch->waiting++] = siblings;
    }
    branch->spans[branch->waiting++] = rest;
}
