#include "puzzles/castle/census.h"

struct enumeration enumerate(const struct evaluator *evaluator, uint32_t first, uint32_t end,
                             int rival_kills, struct enumeration_scratch *scratch)
{
    const struct castle *castle = evaluator->castle;
    const int count = (int)(end - first), last = castle->archers - 1;
    struct window *windows = scratch->windows;
    struct placement placement = placement_at(castle->columns, castle->archers, first);
    for (int i = 0; i < count; placement_advance(&placement, castle->columns, castle->archers)) {
        /* A run in which only the last archer moves. */
        const struct window start = window_whole(&placement, castle->archers);
        for (int column = placement.columns[last]; column < castle->columns && i < count; i++) {
            windows[i] = start;
            windows[i].archers.columns[last] = (uint16_t)column++;
        }
        placement.columns[last] = (uint16_t)(castle->columns - 1);
    }
    simd_eval(evaluator, windows, count, &scratch->lanes);

    struct enumeration enumeration = ENUMERATION_EMPTY;
    for (const struct window *window = windows; window < windows + count; window++) {
        if (window->cover > enumeration.best.kills) {
            enumeration.best = (struct scored_placement){window->cover, window->archers};
            enumeration.best_count = 0;
        }
        enumeration.best_count += window->cover == enumeration.best.kills;
        enumeration.better_count += window->cover > rival_kills;
    }
    return enumeration;
}

void enumeration_add(struct enumeration *whole, const struct enumeration *part, int archers)
{
    whole->better_count += part->better_count;
    if (part->best.kills > whole->best.kills) {
        whole->best = part->best;
        whole->best_count = part->best_count;
    } else if (part->best.kills == whole->best.kills) {
        whole->best_count += part->best_count;
        if (columns_precede(part->best.placement.columns, archers, whole->best.placement.columns,
                            archers))
            whole->best = part->best;
    }
}
