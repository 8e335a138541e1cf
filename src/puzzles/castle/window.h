/* A run of consecutive archers of a placement, and two numbers that bound their share of its kills
 * whatever the other archers are. docs/castle-search.md defines the terms and has the proofs. */
#pragma once

#include "puzzles/castle/castle.h"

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
