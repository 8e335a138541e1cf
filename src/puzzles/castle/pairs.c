#include "puzzles/castle/pairs.h"

/* A break, and a node for an archer, in each column. */
static uint32_t node_count(const struct castle *castle)
{
    return 2 * (uint32_t)castle->columns + 1;
}

size_t pairs_size_max(const struct castle *castle)
{
    size_t gaps = MIN(2 * castle_reach(castle), castle->columns / 2);
    size_t edges = castle->columns * (gaps + 3) + EDGE_CHUNK;
    return graph_size_empty(node_count(castle), node_count(castle) * (castle->archers + 1)) +
           edges * (sizeof(struct edge) + 2 * sizeof(uint16_t));
}

struct graph *pairs_create(const struct castle *castle)
{
    const uint32_t nodes = node_count(castle), counts = (uint32_t)castle->archers + 1;
    struct graph *graph = graph_create(castle, 2, 1, nodes, nodes * counts);
    if (!graph)
        return NULL;
    for (uint32_t node = 0; node < nodes; node++)
        graph_add_node(graph, (1U << counts) - 1);
    /* Nothing is known yet of what follows a node. */
    for (uint32_t cell = 0; cell < graph->cell_count; cell++)
        graph->after[cell] = (sums){0} + INT16_MAX;
    return graph;
}

static int solo_kills(const struct column_facts *facts, int column)
{
    return column == NO_ARCHER ? 0 : facts->solo_kills[column];
}

static void add_edge(struct graph *graph, const struct column_facts *facts, uint32_t from,
                     uint32_t to, int left, int right)
{
    const struct castle *castle = graph->castle;
    const int reach = castle_reach(castle), adds = right != NO_ARCHER;
    int cover = solo_kills(facts, left) + solo_kills(facts, right);
    if (cover) {
        int first = left == NO_ARCHER ? MAX(right - reach, 0) : left + 1;
        int last = adds ? right : MIN(left + reach, castle->columns - 1);
        cover = MIN(cover, facts->enemies_before[last + 1] - facts->enemies_before[first]);
    }
    struct edge *edge = graph_edge(graph, graph->edge_count++);
    edge->from = from;
    edge->to = to;
    edge->counts = (1U << (castle->archers + 1 - adds)) - 1;
    edge->value = (sums){(int16_t)cover, (int16_t)solo_kills(facts, right)};
    edge->adds = (uint8_t)adds;
    edge->closed = 0;
    edge->archers[0] = (uint16_t)left;
    edge->archers[1] = (uint16_t)right;
}

bool pairs_add_column(struct graph *graph, const struct column_facts *facts,
                      const struct threshold *threshold, int column)
{
    const struct castle *castle = graph->castle;
    const uint32_t first = graph->edge_count, archer = graph_breaks(graph);
    const int farthest = MIN(column + 2 * castle_reach(castle), castle->columns - 1);
    if (!graph_reserve(graph, (uint32_t)(farthest - column) + 3))
        return false;
    add_edge(graph, facts, column, column + 1, NO_ARCHER, NO_ARCHER);
    add_edge(graph, facts, column, archer + column, NO_ARCHER, column);
    for (int next = column + 1; next <= farthest; next++)
        add_edge(graph, facts, archer + column, archer + next, column, next);
    add_edge(graph, facts, archer + column, farthest + 1, column, NO_ARCHER);
    graph_forward(graph, threshold, first, graph->edge_count);
    graph_close_forward(graph);
    return true;
}
