/* Runs bidirectional searches and walks the path that they find. On five or more pegs the heuristic
 * is often nearly exact, so it starts with iterative deepening: bounds from the heuristic upwards.
 */
#include "puzzles/hanoi/solver/search.h"

#include "puzzles/hanoi/solver/bfs.h"

enum { SURE_DISKS_ON_FOUR_PEGS = 13, SURE_POSITIONS = 10 * 1000 * 1000 };

static struct hanoi without_settled_disks(const struct hanoi *puzzle)
{
    struct hanoi rest = *puzzle;
    rest.disks = hanoi_largest_misplaced(puzzle);
    return rest;
}

bool hanoi_search_is_sure(const struct hanoi *puzzle)
{
    unsigned disks = hanoi_largest_misplaced(puzzle);
    return puzzle->pegs == 4 ? disks <= SURE_DISKS_ON_FOUR_PEGS
                             : hanoi_positions(puzzle->pegs, disks) <= SURE_POSITIONS;
}

struct work_cost hanoi_search_cost(const struct hanoi *puzzle)
{
    enum { SETUP_NANOSECONDS = 100 * 1000 };
    struct hanoi rest = without_settled_disks(puzzle);
    int64_t positions = hanoi_positions(rest.pegs, rest.disks), each = rest.pegs == 4 ? 6 : 100;
    return (struct work_cost){
        .nanoseconds =
            hanoi_search_is_sure(puzzle) ? SETUP_NANOSECONDS + positions * each : WORK_UNKNOWN_TIME,
        .is_search = true,
    };
}

void hanoi_search_start(struct hanoi_search *search, const struct hanoi *puzzle,
                        const struct hanoi_path *opening)
{
    *search = (struct hanoi_search){.puzzle = without_settled_disks(puzzle)};
    size_t needed = bfs_memory_needed(&search->puzzle);
    search->memory = MIN(needed, HANOI_SEARCH_MEMORY_MAX);
    if (opening && search->puzzle.disks)
        search->path = *opening;
    struct heuristic_goal goal;
    heuristic_set_goal(&goal, &puzzle->to, search->puzzle.disks);
    unsigned heuristic = heuristic_from(&goal, &puzzle->from).moves;
    search->bound = puzzle->pegs > 4 ? heuristic : BFS_UNBOUNDED;
    search->last_bound = heuristic + puzzle->pegs - 2;
    search->progress = search->pending =
        (struct hanoi_progress){heuristic ? HANOI_SEARCHING : HANOI_FOUND, heuristic, 0};
}

/* Makes the move if it is legal and keeps to a shortest path. */
static bool follow(const struct bidirectional_bfs *bfs, struct hanoi *rest, struct hanoi_move move,
                   unsigned moves_left)
{
    if (hanoi_play(rest, move) != HANOI_LEGAL)
        return false;
    if (bfs_is_on_path(bfs, &rest->from, moves_left))
        return true;
    rest->from.peg_of[move.disk] = move.from;
    return false;
}

static struct hanoi_move follow_first(const struct bidirectional_bfs *bfs, struct hanoi *rest,
                                      unsigned moves_left)
{
    for (uint8_t disk = 1;; disk++) {
        for (unsigned to = 0; to < rest->pegs; to++) {
            struct hanoi_move move = {disk, rest->from.peg_of[disk], (uint8_t)to};
            if (follow(bfs, rest, move, moves_left))
                return move;
        }
    }
}

/* Until now `path` has held the opening. */
static void walk(struct hanoi_search *search, unsigned distance)
{
    struct hanoi rest = search->puzzle;
    struct hanoi_path *path = &search->path;
    unsigned made = 0;
    while (made < MIN(path->count, distance) &&
           follow(search->bfs, &rest, path->moves[made], distance - made - 1))
        made++;
    search->opening_kept = made;
    for (; made < distance; made++)
        path->moves[made] = follow_first(search->bfs, &rest, distance - made - 1);
    path->count = distance;
}

static enum hanoi_search_status step(struct hanoi_search *search)
{
    if (!search->bfs && !(search->bfs = bfs_create(&search->puzzle, search->bound, search->memory)))
        return HANOI_NO_MEMORY;
    enum bfs_status status = bfs_step(search->bfs);
    unsigned lower_bound = bfs_lower_bound(search->bfs);
    search->pending.lower_bound = MAX(search->pending.lower_bound, lower_bound);
    search->is_bfs_over = status != BFS_RUNNING;
    if (status == BFS_RUNNING)
        return HANOI_SEARCHING;
    if (status == BFS_NO_MEMORY)
        return HANOI_NO_MEMORY;
    if (status == BFS_FOUND && lower_bound <= HANOI_PATH_MAX) {
        walk(search, lower_bound);
        return HANOI_FOUND;
    }
    if (search->bound == BFS_UNBOUNDED)
        return HANOI_TOO_LARGE;
    bool deepens = status == BFS_BEYOND_BOUND && search->bound < search->last_bound;
    search->bound = deepens ? search->bound + 1 : BFS_UNBOUNDED;
    return HANOI_SEARCHING;
}

bool hanoi_search_is_over(const struct hanoi_search *search)
{
    return search->progress.status != HANOI_SEARCHING && !search->progress.bytes_used;
}

static enum task_status next_task(void *state, void *scratch)
{
    (void)scratch;
    struct hanoi_search *search = state;
    if (search->is_running)
        return TASK_BLOCKED;
    if (hanoi_search_is_over(search))
        return TASK_NONE;
    search->is_running = true;
    return TASK_READY;
}

static void run_task(void *state, void *scratch)
{
    (void)scratch;
    struct hanoi_search *search = state;
    if (!search->is_bfs_over)
        search->pending.status = step(search);
    if (search->is_bfs_over && bfs_release_some(search->bfs)) {
        search->bfs = NULL;
        search->is_bfs_over = false;
    }
    search->pending.bytes_used = search->bfs ? bfs_bytes(search->bfs) : 0;
}

static void task_done(void *state, void *scratch)
{
    (void)scratch;
    struct hanoi_search *search = state;
    search->is_running = false;
    search->progress = search->pending;
}

static size_t bytes_used(const void *state)
{
    const struct hanoi_search *search = state;
    return search->progress.bytes_used;
}

const struct work_steps hanoi_search_steps = {next_task, run_task, task_done, bytes_used};

void hanoi_search_release(struct hanoi_search *search)
{
    while (search->bfs && !bfs_release_some(search->bfs))
        continue;
    search->bfs = NULL;
    search->is_bfs_over = false;
    search->progress.bytes_used = search->pending.bytes_used = 0;
}
