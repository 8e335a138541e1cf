/* Makes the next graph, whose windows have one place more. graph.h has the method. */
#include <stdlib.h>

#include "puzzles/castle/solver/graph.h"

static uint32_t kept_nodes(const struct graph *old, enum growth growth)
{
    return growth == GROW_NOTHING ? old->node_count : graph_breaks(old);
}

static uint32_t node_count(const struct graph *old, enum growth growth)
{
    return kept_nodes(old, growth) + (growth == GROW_NOTHING ? 0 : old->edge_count);
}

static uint32_t cell_count(const struct graph *old, enum growth growth)
{
    return kept_nodes(old, growth) * (old->castle->archers + 1) +
           (growth == GROW_NOTHING ? 0 : old->live_cells);
}

size_t refine_size(const struct graph *old, enum growth growth)
{
    uint32_t cells = cell_count(old, growth);
    return graph_size_empty(node_count(old, growth), cells) + sizeof(sums) * cells;
}

bool refine_start(struct refinement *refinement, const struct graph *old, enum growth growth,
                  bool wants_credit)
{
    uint32_t cells = cell_count(old, growth);
    *refinement = (struct refinement){
        .old = old,
        .graph = graph_create(old->castle, old->width + (growth != GROW_NOTHING),
                              old->centre + (growth == GROW_LEFT), node_count(old, growth), cells),
        .old_before = malloc(sizeof(sums) * cells),
        .old_before_size = sizeof(sums) * cells,
        .growth = growth,
        .wants_credit = wants_credit,
        .kept_nodes = kept_nodes(old, growth),
    };
    return refinement->graph && refinement->old_before;
}

static void copy_node(struct refinement *refinement, const struct node *node)
{
    const struct graph *old = refinement->old;
    uint32_t cell = graph_add_node(refinement->graph, node->counts)->cell;
    for (int count = 0; count <= old->castle->archers; count++) {
        refinement->old_before[cell + count] = old->before[node->cell + count];
        refinement->graph->after[cell + count] = old->after[node->cell + count];
    }
}

/* Growing right, a path at the node is about to take the old edge; growing left, it just has. */
static void make_node(struct refinement *refinement, const struct edge *edge)
{
    const struct graph *old = refinement->old;
    const bool is_taken = refinement->growth == GROW_LEFT;
    const uint32_t shift = is_taken ? edge->adds : 0;
    const uint32_t cell = graph_add_node(refinement->graph, edge->counts << shift)->cell + shift;
    const uint32_t from = old->nodes[edge->from].cell, to = old->nodes[edge->to].cell + edge->adds;
    const sums value = edge->value, none = {0};
    for (uint32_t left = edge->counts; left; left &= left - 1) {
        uint32_t count = __builtin_ctz(left);
        refinement->old_before[cell + count] =
            old->before[from + count] + (is_taken ? value : none);
        refinement->graph->after[cell + count] = old->after[to + count] + (is_taken ? none : value);
    }
}

bool refine_add_nodes(struct refinement *refinement, uint32_t count)
{
    const struct graph *old = refinement->old;
    const uint32_t all = node_count(old, refinement->growth), first = refinement->graph->node_count;
    for (uint32_t node = first; node < MIN(first + count, all); node++) {
        if (node < refinement->kept_nodes)
            copy_node(refinement, &old->nodes[node]);
        else
            make_node(refinement, graph_edge(old, node - refinement->kept_nodes));
    }
    return first + count >= all;
}

/* A side is also closed where the window holds the placement's first or last archer. */
static struct window window_of(const struct graph *graph, const struct edge *edge)
{
    struct window window = {0};
    int count = 0, centre = 0;
    for (int i = 0; i < graph->width; i++) {
        if (edge->archers[i] != NO_ARCHER) {
            window.archers.columns[count++] = edge->archers[i];
            centre += i < graph->centre;
        }
    }
    const int archers = graph->castle->archers;
    const int min = __builtin_ctz(edge->counts), max = 31 - __builtin_clz(edge->counts);
    if (edge->archers[0] == NO_ARCHER || max == centre)
        window.closed |= CLOSED_LEFT;
    if (edge->archers[graph->width - 1] == NO_ARCHER || min + count - centre == archers)
        window.closed |= CLOSED_RIGHT;
    window.count = (uint8_t)count;
    window.centre = (uint8_t)centre;
    window.is_whole = count == archers;
    return window;
}

/* An edge of the new graph, before it is known to be wanted. */
struct proposal {
    const struct edge *centre; /* the old edge with the same central strip */
    const sums *before;
    sums value, needed;
    uint32_t from, to;
    uint16_t column; /* the new one */
};

static void propose(struct refinement *refinement, const struct proposal *proposal,
                    struct window_queue *queue)
{
    struct graph *graph = refinement->graph;
    const struct edge *centre = proposal->centre;
    const struct node *from = &graph->nodes[proposal->from], *to = &graph->nodes[proposal->to];
    uint32_t counts = 0;
    for (uint32_t left = centre->counts & from->counts & to->counts >> centre->adds; left;
         left &= left - 1) {
        uint32_t count = __builtin_ctz(left);
        counts |=
            (uint32_t)sums_suffice(proposal->before[from->cell + count], proposal->value,
                                   graph->after[to->cell + count + centre->adds], proposal->needed)
            << count;
    }
    if (!counts)
        return;

    const uint32_t index = graph->edge_count++;
    struct edge *edge = graph_edge(graph, index);
    *edge = *centre;
    edge->from = proposal->from;
    edge->to = proposal->to;
    edge->counts = counts;
    const bool grows_left = refinement->growth == GROW_LEFT;
    edge->archers[grows_left ? 0 : graph->width - 1] = proposal->column;
    for (int i = 0; i < refinement->old->width; i++)
        edge->archers[i + grows_left] = centre->archers[i];

    struct window window = window_of(graph, edge);
    bool is_new = proposal->column != NO_ARCHER || window.closed != edge->closed;
    if (window.count && is_new) {
        window.wants_credit = refinement->wants_credit && edge->adds && !window.is_whole;
        edge->closed = window.closed;
        window_queue_add(queue, &window, index);
    }
}

uint32_t refine_propose(struct refinement *refinement, const struct threshold *threshold,
                        struct window_queue *queue)
{
    const struct graph *old = refinement->old;
    const uint32_t index = refinement->next++, kept = refinement->kept_nodes;
    const struct edge *centre = graph_edge(old, index);
    if (!centre->counts)
        return 1;
    /* The new sums are too low to test against until every edge into their node is settled. */
    const uint32_t last_in = old->nodes[centre->from].last_in;
    const bool is_settled = last_in == NO_EDGE || last_in < refinement->settled;
    struct proposal proposal = {
        .centre = centre,
        .before = is_settled ? refinement->graph->before : refinement->old_before,
        .value = centre->value,
        .needed = threshold_sum(threshold),
        .from = centre->from < kept ? centre->from : kept + index,
        .to = centre->to < kept ? centre->to : kept + index,
        .column = NO_ARCHER,
    };

    uint32_t looked_at = 1;
    if (refinement->growth == GROW_RIGHT && centre->to >= kept) {
        for (uint32_t other = old->nodes[centre->to].last_out; other != NO_EDGE; looked_at++) {
            const struct edge *edge = graph_edge(old, other);
            proposal.to = kept + other;
            proposal.column = edge->archers[old->width - 1];
            propose(refinement, &proposal, queue);
            other = edge->next_out;
        }
    } else if (refinement->growth == GROW_LEFT && centre->from >= kept) {
        for (uint32_t other = last_in; other != NO_EDGE; looked_at++) {
            const struct edge *edge = graph_edge(old, other);
            proposal.from = kept + other;
            proposal.column = edge->archers[0];
            propose(refinement, &proposal, queue);
            other = edge->next_in;
        }
    } else {
        if (refinement->growth == GROW_NOTHING)
            proposal.column = centre->archers[old->width - 1];
        propose(refinement, &proposal, queue);
    }
    return looked_at;
}

void refine_settle(struct refinement *refinement, const struct threshold *threshold,
                   const struct window_queue *queue)
{
    struct graph *graph = refinement->graph;
    for (uint32_t i = 0; i < queue->count; i++) {
        const struct window *window = &queue->windows[i];
        struct edge *edge = graph_edge(graph, queue->owners[i]);
        if (window->is_whole)
            edge->counts = 0;
        edge->value[COVER] = (int16_t)MIN(edge->value[COVER], window->cover);
        if (window->wants_credit)
            edge->value[CREDIT] = (int16_t)MIN(edge->value[CREDIT], window->credit);
    }
    graph_forward(graph, threshold, graph->kept, graph->edge_count);
    graph_close_forward(graph);
    refinement->settled = refinement->next;
}
