/* One breadth-first search from both ends of a puzzle on four or more pegs, a step at a time.
 * For one thread at a time. docs/hanoi-search.md describes the method. */
#pragma once

#include "puzzles/hanoi/hanoi.h"

enum { BFS_UNBOUNDED = 0 };

enum bfs_status {
    BFS_RUNNING,
    BFS_FOUND,
    BFS_BEYOND_BOUND, /* the goal is further away */
    BFS_TOO_LARGE,    /* for its memory */
    BFS_NO_MEMORY,
};

struct bidirectional_bfs;

/* The bytes in which an unbounded sweep surely finds the goal; SIZE_MAX if they are very many. */
size_t bfs_memory_needed(const struct hanoi *puzzle);

/* With a `bound`, which needs five or more pegs, looks only at positions that may lie on a path of
 * that many moves. It never holds more than `memory` bytes. The puzzle must not be solved. NULL
 * when memory runs out. */
struct bidirectional_bfs *bfs_create(const struct hanoi *puzzle, unsigned bound, size_t memory);

/* Works for about a millisecond. Not to be called after any status but BFS_RUNNING. */
enum bfs_status bfs_step(struct bidirectional_bfs *bfs);

/* No path is shorter. After BFS_FOUND, one is that short. */
unsigned bfs_lower_bound(const struct bidirectional_bfs *bfs);

/* After BFS_FOUND: whether `position`, one move on from a position on a shortest path, is on one
 * too. That is so if it is `moves_left` from the goal. */
bool bfs_is_on_path(const struct bidirectional_bfs *bfs, const struct hanoi_position *position,
                    unsigned moves_left);

size_t bfs_bytes(const struct bidirectional_bfs *bfs);

/* Frees a millisecond's worth. Returns true once the sweep itself is freed, and until then only
 * this and bfs_bytes may be called. */
bool bfs_release_some(struct bidirectional_bfs *bfs);
