/* Evaluates windows and whole placements. docs/castle-search.md has the proofs.
 *
 * A *window* is a run of consecutive archers of a placement. Its two values, cover and credit, each
 * bound one share of the placement's kills, wherever the other archers stand. They come from two
 * games with only the window's archers: a *heavy* one with all enemies, and a *light* one with
 * fewer.
 *
 *   column    0 1 2 3 4 5 6 7 8 9 . . . .
 *   archers       A     A       A   A          with a reach of 2, and `centre` = 2
 *   reach     [-------------------------]      the heavy game has the enemies of all these columns
 *   light         [-----------------]          the light game drops the others early
 *   strip                 [-----]              cover counts the light game's kills here
 *   between               [-------]            credit counts the central archer's turns with a
 *                                              possible kill here
 */
#pragma once

#include "puzzles/castle/solver/castle.h"
#include "puzzles/castle/solver/kernel.h"

/* A closed side is known to have no further archer near enough to share a column of targets. */
enum { CLOSED_LEFT = 1, CLOSED_RIGHT = 2 };

struct window {
    struct placement archers; /* ascending */
    uint8_t count;
    /* The central strip ends at this archer. It is `count` for the strip after the last, and may
     * be 0 or `count` only where that side is closed. */
    uint8_t centre;
    uint8_t closed;
    bool is_whole; /* there are no other archers: `cover` counts every kill */
    bool wants_credit;

    uint16_t cover;  /* no fewer than the kills in the central strip */
    uint16_t credit; /* no fewer than the kills credited to the central archer */
};

struct interval {
    int first, last;
};

static inline struct window window_whole(const struct placement *archers, int count)
{
    return (struct window){*archers, (uint8_t)count, .closed = CLOSED_LEFT | CLOSED_RIGHT,
                           .is_whole = true};
}

static inline struct interval window_reach(const struct window *window, const struct castle *castle)
{
    const uint16_t *columns = window->archers.columns;
    int reach = castle_reach(castle);
    return (struct interval){MAX(columns[0] - reach, 0),
                             MIN(columns[window->count - 1] + reach, castle->columns - 1)};
}

/* The columns that keep their enemies in the light game. */
static inline struct interval window_light(const struct window *window, struct interval reach)
{
    const uint16_t *columns = window->archers.columns;
    return (struct interval){window->closed & CLOSED_LEFT ? reach.first : columns[0],
                             window->closed & CLOSED_RIGHT ? reach.last
                                                           : columns[window->count - 1]};
}

/* The columns whose kills count for `cover`. */
static inline struct interval window_strip(const struct window *window, struct interval reach)
{
    const uint16_t *columns = window->archers.columns;
    int centre = window->centre;
    if (window->is_whole)
        return reach;
    return (struct interval){centre ? columns[centre - 1] + 1 : reach.first,
                             centre < window->count ? columns[centre] : reach.last};
}

/* The columns whose kills may be credited to the central archer. */
static inline struct interval window_between(const struct window *window, struct interval reach)
{
    const uint16_t *columns = window->archers.columns;
    int centre = window->centre;
    return (struct interval){centre ? columns[centre - 1] + 1 : reach.first,
                             centre + 1 < window->count ? columns[centre + 1] - 1 : reach.last};
}

/* How a board's games are played: in SIMD bit lanes where it has target lists, and otherwise one at
 * a time. Read-only, and shared by all tasks. */
struct evaluator {
    const struct castle *castle;
    const struct targets *targets; /* NULL: game by game */
    const struct kernel *kernel;
    /* The effort that one task should take. A unit is about a nanosecond of work. */
    uint64_t task_effort;
};

/* Whether windows may ask for their credit. */
bool evaluator_gives_credit(const struct evaluator *evaluator);

/* Fills in the values of 1 to LANES windows, which do not depend on one another. `lanes` is working
 * memory. Returns the effort. */
uint64_t simd_eval(const struct evaluator *evaluator, struct window *windows, int count,
                   struct lanes *lanes);

/* Scores every placement, in lexicographic order: for small boards, ranking and generating. */

struct enumeration {
    struct scored_placement best; /* the first of the best */
    uint32_t best_count;
    uint32_t better_count; /* placements that kill more than the rival */
    /* Of the placements that improve on the rival, those that keep most of its archers, and then
     * the first of the best. `kept` is -1 if there is none. */
    struct scored_placement hint;
    int kept;
};

#define ENUMERATION_EMPTY ((struct enumeration){.best.kills = -1, .kept = -1})

/* What placements are compared with. If it lacks archers, every placement improves on it. */
struct rival {
    int kills, archers;
    struct placement placement;
};

static inline bool improves_on(const struct rival *rival, const struct castle *castle, int kills)
{
    return kills > rival->kills || rival->archers < castle->archers;
}

struct enumeration_scratch {
    struct window windows[LANES];
    struct lanes lanes;
};

/* Scores the placements numbered from `first` up to `end`, which are at most LANES. */
struct enumeration enumerate(const struct evaluator *evaluator, uint32_t first, uint32_t end,
                             const struct rival *rival, struct enumeration_scratch *scratch);

/* The order in which parts are added does not matter. */
void enumeration_add(struct enumeration *whole, const struct enumeration *part, int archers);

/* Windows that wait for simd_eval, cut into *groups* that can run side by side. A group's cost
 * grows with its *archer columns*, where any of its windows has an archer, so it ends once it has a
 * task's worth of those. */

struct window_queue {
    const struct evaluator *evaluator;
    uint32_t count, capacity;
    struct window *windows;
    uint32_t *owners; /* for each window, a number of the caller's */
    uint32_t groups;
    uint32_t *group_starts;

    uint64_t column_effort;  /* of one archer column, as last seen */
    uint32_t archer_columns; /* summed over all groups */
    uint32_t group_columns, group_columns_max;
    uint32_t group_of_column[CASTLE_SIDE_MAX]; /* the last group with an archer there, from 1 */
};

size_t window_queue_size(uint32_t capacity);

/* Returns false when memory runs out. Either way, window_queue_release must follow. */
bool window_queue_create(struct window_queue *queue, const struct evaluator *evaluator,
                         uint32_t capacity);
void window_queue_release(struct window_queue *queue);

/* `column_effort` is a guess, or what a similar queue took. */
void window_queue_clear(struct window_queue *queue, uint64_t column_effort);

void window_queue_add(struct window_queue *queue, const struct window *window, uint32_t owner);

/* What evaluating all groups is expected to take. */
static inline uint64_t window_queue_effort(const struct window_queue *queue)
{
    return queue->archer_columns * queue->column_effort;
}

/* Different groups may be evaluated at the same time. Returns the effort. */
uint64_t window_queue_eval(struct window_queue *queue, uint32_t group, struct lanes *lanes);
