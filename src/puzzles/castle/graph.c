#include "puzzles/castle/graph.h"

#include <stdlib.h>

size_t graph_size_empty(uint32_t nodes, uint32_t cells)
{
    return sizeof(struct graph) + sizeof(struct node) * nodes + 2 * sizeof(sums) * cells;
}

struct graph *graph_create(const struct castle *castle, int width, int centre, uint32_t nodes,
                           uint32_t cells)
{
    struct graph *graph = malloc(graph_size_empty(nodes, cells));
    if (!graph)
        return NULL;
    memset(graph, 0, offsetof(struct graph, chunks));
    graph->castle = castle;
    graph->width = width;
    graph->centre = centre;
    graph->edge_size = (offsetof(struct edge, archers) + sizeof(uint16_t) * width + 3) / 4 * 4;
    graph->before = (sums *)(graph + 1);
    graph->after = graph->before + cells;
    graph->nodes = (struct node *)(graph->after + cells);
    graph->size = graph_size_empty(nodes, cells);
    return graph;
}

static void drop_chunks(struct graph *graph, uint32_t kept)
{
    for (; graph->chunk_count > kept; graph->size -= EDGE_CHUNK * graph->edge_size)
        free(graph->chunks[--graph->chunk_count]);
}

void graph_free(struct graph *graph)
{
    if (graph)
        drop_chunks(graph, 0);
    free(graph);
}

/* The cells of a node with these counts. */
static uint32_t cells_for(uint32_t counts)
{
    return counts ? 32 - __builtin_clz(counts) - __builtin_ctz(counts) : 0;
}

const struct node *graph_add_node(struct graph *graph, uint32_t counts)
{
    struct node *node = &graph->nodes[graph->node_count];
    uint32_t first = graph->cell_count;
    *node = (struct node){counts, first - (counts ? __builtin_ctz(counts) : 0), NO_EDGE, NO_EDGE};
    graph->cell_count += cells_for(counts);
    for (uint32_t cell = first; cell < graph->cell_count; cell++)
        graph->before[cell] = graph->after[cell] = (sums){0};
    if (!graph->node_count++)
        graph->before[0] += 1;
    return node;
}

bool graph_reserve(struct graph *graph, uint32_t edges)
{
    while (graph->chunk_count * EDGE_CHUNK < graph->edge_count + edges) {
        char *chunk = malloc(EDGE_CHUNK * graph->edge_size);
        if (!chunk)
            return false;
        graph->chunks[graph->chunk_count++] = chunk;
        graph->size += EDGE_CHUNK * graph->edge_size;
    }
    return true;
}

static inline sums higher(sums a, sums b)
{
    sums a_is_higher = a > b;
    return (a & a_is_higher) | (b & ~a_is_higher);
}

void graph_clear_forward(struct graph *graph)
{
    graph->kept = 0;
    memset(graph->before + 1, 0, sizeof(sums) * (graph->cell_count - 1));
    for (struct node *node = graph->nodes; node < graph->nodes + graph->node_count; node++)
        node->last_in = node->last_out = NO_EDGE;
}

void graph_forward(struct graph *graph, const struct threshold *threshold, uint32_t first,
                   uint32_t end)
{
    const sums needed = threshold_sum(threshold);
    sums *before = graph->before;
    for (uint32_t index = first; index < end; index++) {
        struct edge *edge = graph_edge(graph, index);
        struct node *from = &graph->nodes[edge->from], *to = &graph->nodes[edge->to];
        const sums value = edge->value;
        uint32_t left = edge->counts, counts = 0;
        if (edge->adds)
            left &= threshold->counts[edge->archers[graph->centre]];
        for (; left; left &= left - 1) {
            uint32_t count = __builtin_ctz(left), cell = to->cell + count + edge->adds;
            sums start = before[from->cell + count];
            if (sums_suffice(start, value, graph->after[cell], needed)) {
                before[cell] = higher(before[cell], start + value);
                counts |= 1U << count;
            }
        }
        if (!counts)
            continue;
        struct edge *kept = graph_edge(graph, graph->kept);
        if (kept != edge)
            memcpy(kept, edge, graph->edge_size);
        kept->counts = counts;
        kept->next_in = to->last_in;
        kept->next_out = from->last_out;
        to->last_in = from->last_out = graph->kept++;
    }
}

void graph_close_forward(struct graph *graph)
{
    graph->edge_count = graph->kept;
}

void graph_clear_backward(struct graph *graph)
{
    drop_chunks(graph, graph->edge_count / EDGE_CHUNK + 1);
    graph->live_edges = graph->live_cells = 0;
    memset(graph->after, 0, sizeof(sums) * graph->cell_count);
    graph->after[graph->nodes[graph->castle->columns].cell + graph->castle->archers] += 1;
}

void graph_backward(struct graph *graph, const struct threshold *threshold, uint32_t first,
                    uint32_t end)
{
    const sums needed = threshold_sum(threshold);
    sums *after = graph->after;
    for (uint32_t index = end; index-- > first;) {
        struct edge *edge = graph_edge(graph, index);
        const uint32_t from = graph->nodes[edge->from].cell;
        const uint32_t to = graph->nodes[edge->to].cell + edge->adds;
        const sums value = edge->value;
        uint32_t counts = 0;
        for (uint32_t left = edge->counts; left; left &= left - 1) {
            uint32_t count = __builtin_ctz(left);
            sums rest = after[to + count];
            if (sums_suffice(graph->before[from + count], value, rest, needed)) {
                after[from + count] = higher(after[from + count], rest + value);
                counts |= 1U << count;
            }
        }
        edge->counts = counts;
        graph->live_edges += counts != 0;
        graph->live_cells += cells_for(counts);
    }
}

int graph_bound(const struct graph *graph)
{
    return MIN(graph->after[0][COVER], graph->after[0][CREDIT]) - 1;
}

static bool is_on_longest_path(const struct graph *graph, const struct edge *edge, uint32_t count,
                               enum bound bound)
{
    if (!(edge->counts >> count & 1))
        return false;
    sums rest = graph->after[graph->nodes[edge->to].cell + count + edge->adds];
    return (rest + edge->value)[bound] ==
           graph->after[graph->nodes[edge->from].cell + count][bound];
}

struct placement graph_longest_path(const struct graph *graph, enum bound bound)
{
    struct placement path = {0};
    for (uint32_t node = 0, count = 0; (int)count < graph->castle->archers;) {
        const struct edge *edge = graph_edge(graph, graph->nodes[node].last_out);
        while (!is_on_longest_path(graph, edge, count, bound))
            edge = graph_edge(graph, edge->next_out);
        if (edge->adds)
            path.columns[count++] = edge->archers[graph->centre];
        node = edge->to;
    }
    return path;
}
