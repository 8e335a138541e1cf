#include "puzzles/castle/region.h"

struct subproblem subproblem_all(const struct castle *castle)
{
    struct subproblem subproblem = {.bound = castle_kills_max(castle)};
    for (int i = 0; i < castle->archers; i++)
        subproblem.last.columns[i] = (uint16_t)(castle->columns - 1);
    return subproblem;
}

void subproblem_restrict(const struct subproblem *subproblem, const struct castle *castle,
                         struct threshold *threshold)
{
    memset(threshold->counts, 0, sizeof threshold->counts[0] * castle->columns);
    for (int i = 0; i < castle->archers; i++)
        for (int column = subproblem->first.columns[i]; column <= subproblem->last.columns[i];
             column++)
            threshold->counts[column] |= 1U << i;
}

void histogram_add(struct edge_histogram *histogram, const struct graph *graph, uint32_t first,
                   uint32_t end)
{
    for (uint32_t index = first; index < end; index++) {
        const struct edge *edge = graph_edge(graph, index);
        for (uint32_t left = edge->adds ? edge->counts : 0; left; left &= left - 1)
            histogram->edges[__builtin_ctz(left)][edge->archers[graph->centre]]++;
    }
}

/* The archer with the most edges on the lighter side of its middle is the one to halve by. */
bool subproblem_split(struct subproblem *subproblem, struct subproblem *other,
                      const struct castle *castle, const struct edge_histogram *histogram)
{
    uint32_t max = 0;
    int chosen = 0, middle = 0;
    for (int i = 0; i < castle->archers; i++) {
        const uint32_t *edges = histogram->edges[i];
        int first = subproblem->first.columns[i], last = subproblem->last.columns[i];
        while (first < last && !edges[first])
            first++;
        while (first < last && !edges[last])
            last--;
        subproblem->first.columns[i] = (uint16_t)first;
        subproblem->last.columns[i] = (uint16_t)last;
        uint32_t sides[2] = {0};
        for (int column = first; column <= last; column++)
            sides[column > (first + last) / 2] += edges[column];
        if (MIN(sides[0], sides[1]) > max) {
            max = MIN(sides[0], sides[1]);
            chosen = i;
            middle = (first + last) / 2;
        }
    }
    if (!max)
        return false;
    *other = *subproblem;
    subproblem->last.columns[chosen] = (uint16_t)middle;
    other->first.columns[chosen] = (uint16_t)(middle + 1);
    return true;
}
