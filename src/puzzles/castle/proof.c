#include "puzzles/castle/proof.h"

#include <stdlib.h>

#include "puzzles/castle/breed.h"
#include "puzzles/castle/pairs.h"
#include "puzzles/castle/region.h"
#include "puzzles/castle/sides.h"

enum {
    EFFORT_PER_EDGE = 30,
    EFFORT_PER_WINDOW = 100, /* to make it and take its values, apart from playing it */
    GUESS_SHARE = 8,
    GUESSES_MIN = LANES / 4,
    GUESSES_MAX = 2 * LANES,
    GUESS_BATCHES_MAX = 4,
    ROUND_WINDOWS_MIN = 4 * LANES,
    ROUND_WINDOWS_MAX = 16 * LANES,
    ROUND_EDGES_MAX = 4 * ROUND_WINDOWS_MAX,
    /* The most that making room for one old edge's proposals can allocate. */
    GROWTH_STEP =
        EDGE_CHUNK * (sizeof(struct edge) + sizeof(uint16_t) * 2 * (CASTLE_ARCHERS_MAX + 1)),
};

/* A stage does a slice of its work, and names the stage that follows unless it has more to do. */
struct proof;
typedef void stage(struct proof *proof);

struct proof {
    const struct scorer *scorer;
    const struct castle *castle;
    struct proof_settings settings;
    stage *stage;      /* NULL at the end */
    uint32_t cursor;   /* within the stage */
    int64_t allowance; /* the edges that this step may still look at */
    bool out_of_memory;

    struct round round;
    bool awaits_round;
    uint64_t round_effort;

    struct scored_placement best;
    struct breeder breeder;
    struct column_facts facts;
    struct demand demand;

    /* The last region is the one in the graph. */
    struct region regions[REGIONS_MAX];
    int region_count;
    struct region_survey survey;

    struct graph *graph;
    struct widening widening;
    struct sides sides;
    int pruned_for;       /* demand.kills when the last passes began */
    bool has_tried_paths; /* this graph's longest */
    bool is_single;       /* the graph holds one placement, and so stays small */

    uint64_t window_effort, breed_effort; /* so far */
    uint64_t effort_per_window;           /* as last seen, like the next two */
    uint64_t window_post_effort, guess_post_effort;
};

static stage play_solos, take_solos, start_region, add_pairs, pass_forward, pass_backward, decide,
    take_guesses, take_children, add_nodes, sweep, settle, survey;

static void go_to(struct proof *proof, stage *next)
{
    proof->stage = next;
    proof->cursor = 0;
}

static void play_round_then(struct proof *proof, stage *next)
{
    proof->awaits_round = proof->round.count > 0;
    go_to(proof, next);
}

static void run_out_of_memory(struct proof *proof)
{
    proof->out_of_memory = true;
    proof->stage = NULL;
}

/* Moves the cursor on through `count` items, as far as the allowance goes. Returns where it was. */
static uint32_t take_slice(struct proof *proof, uint32_t count)
{
    uint32_t first = proof->cursor;
    proof->cursor = (uint32_t)LEAST(count, first + proof->allowance);
    proof->allowance -= proof->cursor - first;
    return first;
}

static size_t held(const struct proof *proof)
{
    const struct widening *widening = &proof->widening;
    return sizeof *proof + round_size(proof->round.capacity) +
           (proof->graph ? proof->graph->size : 0) +
           (widening->graph ? widening->graph->size + widening->old_before_size : 0);
}

static struct region *current_region(struct proof *proof)
{
    return &proof->regions[proof->region_count - 1];
}

static void offer(struct proof *proof, const struct scored_placement *played)
{
    breed_offer(&proof->breeder, played);
    if (played->kills > proof->best.kills) {
        proof->best = *played;
        proof->demand.kills = MOST(played->kills, proof->settings.known_kills) + 1;
    }
}

/* Learns from the round that was just played. Returns the effort for one column of a batch. */
static uint64_t take_round(struct proof *proof)
{
    const struct round *round = &proof->round;
    for (const struct window *window = round->windows; window < round->windows + round->count;
         window++)
        if (window->is_whole)
            offer(proof, &(struct scored_placement){window->cover, window->archers});
    proof->allowance -= round->count;
    return round->count ? proof->round_effort / round->posts : round->post_effort;
}

/* Each archer alone. */

static void play_solos(struct proof *proof)
{
    const struct castle *castle = proof->castle;
    round_start(&proof->round, (uint64_t)castle->rows * 16);
    for (int column = 0; column < castle->columns; column++) {
        struct window solo = window_whole(&(struct placement){{(uint16_t)column}}, 1);
        round_add(&proof->round, &solo, 0);
        proof->facts.enemies_before[column + 1] =
            proof->facts.enemies_before[column] + castle_enemies_in(castle, column);
    }
    play_round_then(proof, take_solos);
}

static void take_solos(struct proof *proof)
{
    const struct castle *castle = proof->castle;
    for (int column = 0; column < castle->columns; column++)
        proof->facts.solo_kills[column] = proof->round.windows[column].cover;
    /* Mixed lanes walk further than single ones, and more so the more is in range. */
    uint64_t solo = proof->round_effort / castle->columns;
    proof->guess_post_effort = solo + castle_sightings(castle) / castle->columns / 2;
    proof->window_post_effort = 3 * proof->guess_post_effort;
    uint64_t posts = LEAST(castle->columns, 2 * castle_reach(castle) + 32);
    proof->effort_per_window = proof->guess_post_effort * posts / LANES + EFFORT_PER_WINDOW;
    go_to(proof, start_region);
}

/* Guessing. */

static void add_guess(struct proof *proof, struct placement guess)
{
    struct window window = window_whole(&guess, proof->castle->archers);
    round_add(&proof->round, &window, 0);
}

static bool may_guess_more(const struct proof *proof)
{
    return proof->round.count < GUESSES_MAX && proof->round.batches <= GUESS_BATCHES_MAX;
}

static void try_longest_paths(struct proof *proof)
{
    round_start(&proof->round, proof->guess_post_effort);
    for (enum bound bound = 0; bound < BOUNDS; bound++)
        add_guess(proof, graph_longest_path(proof->graph, bound));
    proof->has_tried_paths = true;
    play_round_then(proof, take_guesses);
}

/* Whether a climb is cheap beside a graph with that many edges. */
static bool should_climb(const struct proof *proof, uint32_t edges)
{
    const struct castle *castle = proof->castle;
    return proof->settings.guesses && breed_is_climbing(&proof->breeder) &&
           (int)edges > castle->archers * castle->columns / 4;
}

static void climb(struct proof *proof)
{
    round_start(&proof->round, proof->guess_post_effort);
    while (breed_is_climbing(&proof->breeder) && may_guess_more(proof))
        add_guess(proof, breed_move(&proof->breeder));
    play_round_then(proof, take_guesses);
}

static void take_guesses(struct proof *proof)
{
    take_round(proof);
    go_to(proof, proof->graph ? decide : start_region);
}

/* Breeding may take a share of the effort that windows have taken, and are about to take. With two
 * archers the first windows are all the placements. */
static int64_t breeding_allowance(const struct proof *proof)
{
    if (!proof->settings.guesses || proof->castle->archers <= 2)
        return 0;
    uint64_t coming = 2 * proof->effort_per_window * proof->graph->live_edges;
    return (int64_t)((proof->window_effort + coming) / GUESS_SHARE) - (int64_t)proof->breed_effort;
}

static bool should_breed(const struct proof *proof)
{
    uint64_t least = proof->guess_post_effort * LEAST(proof->castle->columns, 64) / 2;
    return breeding_allowance(proof) > (int64_t)least;
}

static void breed(struct proof *proof)
{
    const int64_t allowance = breeding_allowance(proof);
    struct round *round = &proof->round;
    round_start(round, proof->guess_post_effort);
    while (round->count < GUESSES_MIN ||
           (may_guess_more(proof) && (int64_t)round_effort(round) < allowance))
        add_guess(proof, breed_child(&proof->breeder));
    play_round_then(proof, take_children);
}

static void take_children(struct proof *proof)
{
    proof->guess_post_effort = take_round(proof);
    proof->breed_effort += proof->round_effort + proof->round.count * EFFORT_PER_WINDOW;
    go_to(proof, decide);
}

/* The first graph of a region. */

/* On a short board with long range even the first graph costs more than a climb, which may make it
 * needless. */
static bool should_climb_first(const struct proof *proof)
{
    const struct castle *castle = proof->castle;
    uint32_t gaps = (uint32_t)LEAST(2 * castle_reach(castle), castle->columns / 2);
    return should_climb(proof, gaps * castle->columns) &&
           gaps * castle->archers * EFFORT_PER_EDGE / 2 >
               proof->guess_post_effort + castle->archers * EFFORT_PER_WINDOW;
}

static void start_region(struct proof *proof)
{
    if (should_climb_first(proof)) {
        climb(proof);
        return;
    }
    region_demand(current_region(proof), proof->castle, &proof->demand);
    proof->graph = pairs_create(proof->castle);
    proof->sides = (struct sides){0};
    proof->pruned_for = proof->demand.kills;
    proof->has_tried_paths = proof->is_single = false;
    go_to(proof, add_pairs);
    if (!proof->graph)
        run_out_of_memory(proof);
}

static void start_backward(struct proof *proof)
{
    graph_clear_backward(proof->graph);
    proof->allowance -= proof->graph->cell_count / 16;
    go_to(proof, pass_backward);
}

static void add_pairs(struct proof *proof)
{
    const struct castle *castle = proof->castle;
    proof->allowance -= (2 * castle_reach(castle) + 3) * (castle->archers / 4 + 1);
    if (!pairs_add_column(proof->graph, &proof->facts, &proof->demand, (int)proof->cursor++))
        run_out_of_memory(proof);
    else if ((int)proof->cursor == castle->columns)
        start_backward(proof);
}

/* Pruning. */

static void start_forward(struct proof *proof)
{
    graph_clear_forward(proof->graph);
    proof->allowance -= proof->graph->cell_count / 8;
    proof->pruned_for = proof->demand.kills;
    go_to(proof, pass_forward);
}

static void pass_forward(struct proof *proof)
{
    struct graph *graph = proof->graph;
    uint32_t first = take_slice(proof, graph->edge_count);
    graph_forward(graph, &proof->demand, first, proof->cursor);
    if (proof->cursor == graph->edge_count) {
        graph_close_forward(graph);
        start_backward(proof);
    }
}

static void pass_backward(struct proof *proof)
{
    struct graph *graph = proof->graph;
    const uint32_t count = graph->edge_count, done = take_slice(proof, count);
    graph_backward(graph, &proof->demand, count - proof->cursor, count - done);
    if (proof->cursor == count) {
        struct region *region = current_region(proof);
        region->bound = LEAST(region->bound, graph_bound(graph));
        go_to(proof, decide);
    }
}

/* Widening. */

static void drop_widening(struct proof *proof)
{
    graph_free(proof->widening.graph);
    free(proof->widening.old_before);
    proof->widening = (struct widening){0};
}

static bool has_room(const struct proof *proof, size_t more)
{
    return proof->is_single || held(proof) + more <= proof->settings.memory;
}

static void start_survey(struct proof *proof)
{
    drop_widening(proof);
    memset(&proof->survey, 0, sizeof proof->survey);
    go_to(proof, survey);
}

/* Credit is the weaker bound where there are arrows to spare, and playing for it takes most of a
 * window's time. An edge that is not played for it keeps the credit that it had. */
static bool is_credit_useful(const struct proof *proof, enum growth growth)
{
    const sums longest = proof->graph->after[0];
    int cover_slack = longest[COVER] - proof->demand.kills;
    int credit_slack = longest[CREDIT] - proof->demand.kills;
    return scorer_gives_credit(proof->scorer) &&
           (growth == GROW_NOTHING || longest[CREDIT] <= proof->castle->enemies ||
            credit_slack <= 4 * cover_slack + 10);
}

static void start_widening(struct proof *proof)
{
    int slack = graph_bound(proof->graph) - proof->best.kills;
    enum growth growth = sides_choose(&proof->sides, proof->graph, slack);
    if (!has_room(proof, widen_size(proof->graph, growth)))
        start_survey(proof);
    else if (widen_start(&proof->widening, proof->graph, growth, is_credit_useful(proof, growth)))
        go_to(proof, add_nodes);
    else
        run_out_of_memory(proof);
}

static void add_nodes(struct proof *proof)
{
    uint32_t count = (uint32_t)proof->allowance, made = proof->widening.graph->node_count;
    if (widen_add_nodes(&proof->widening, count)) {
        round_start(&proof->round, proof->window_post_effort);
        go_to(proof, sweep);
    }
    proof->allowance -= proof->widening.graph->node_count - made;
}

/* A round is large enough to share among workers, and small enough to profit from those before. */
static bool is_round_full(const struct proof *proof)
{
    const struct round *round = &proof->round;
    const struct graph *graph = proof->widening.graph;
    uint64_t wanted = MOST(proof->graph->live_edges / 4 / LANES * LANES, ROUND_WINDOWS_MIN);
    wanted =
        LEAST(LEAST(wanted, ROUND_WINDOWS_MAX), proof->scorer->task_effort / EFFORT_PER_WINDOW);
    /* Stopping a little short avoids a last batch that is nearly empty. */
    return round->count > wanted - LEAST(wanted, LANES / 16) ||
           round->count + WIDEN_FAN_MAX > round->capacity ||
           graph->edge_count - graph->kept >= ROUND_EDGES_MAX;
}

static void sweep(struct proof *proof)
{
    struct widening *widening = &proof->widening;
    while (widening->next < proof->graph->edge_count && !is_round_full(proof)) {
        if (proof->allowance <= 0)
            return;
        if (!has_room(proof, GROWTH_STEP)) {
            start_survey(proof);
            return;
        }
        if (!graph_reserve(widening->graph, WIDEN_FAN_MAX)) {
            run_out_of_memory(proof);
            return;
        }
        proof->allowance -= widen_propose(widening, &proof->demand, &proof->round);
    }
    play_round_then(proof, settle);
}

static void settle(struct proof *proof)
{
    struct widening *widening = &proof->widening;
    proof->window_post_effort = take_round(proof);
    proof->window_effort += proof->round_effort + proof->round.count * EFFORT_PER_WINDOW;
    if (proof->round.count >= LANES)
        proof->effort_per_window = proof->round_effort / proof->round.count + EFFORT_PER_WINDOW;
    widen_settle(widening, &proof->demand, &proof->round);
    if (widening->next < proof->graph->edge_count) {
        round_start(&proof->round, proof->window_post_effort);
        go_to(proof, sweep);
        return;
    }
    sides_note_growth(&proof->sides, widening->growth);
    struct graph *old = proof->graph;
    proof->graph = widening->graph;
    widening->graph = old;
    drop_widening(proof);
    proof->has_tried_paths = false;
    start_backward(proof);
}

/* Halving, when the next graph does not fit. */

static void survey(struct proof *proof)
{
    uint32_t first = take_slice(proof, proof->graph->edge_count);
    region_survey(&proof->survey, proof->graph, first, proof->cursor);
    if (proof->cursor < proof->graph->edge_count)
        return;
    struct region *region = current_region(proof);
    proof->is_single = !region_halve(region, region + 1, proof->castle, &proof->survey);
    proof->region_count += !proof->is_single;
    region_demand(current_region(proof), proof->castle, &proof->demand);
    proof->has_tried_paths = false;
    start_forward(proof);
}

static void finish_region(struct proof *proof)
{
    graph_free(proof->graph);
    proof->graph = NULL;
    go_to(proof, --proof->region_count ? start_region : NULL);
}

/* Once a window holds its whole cluster the values are exact, and playing the longest path ends
 * the region. So that is done even without guesses. */
static void decide(struct proof *proof)
{
    const struct graph *graph = proof->graph;
    bool is_exact = graph->width >= 2 * proof->castle->archers + 2;
    if (current_region(proof)->bound < proof->demand.kills)
        finish_region(proof);
    else if (proof->has_tried_paths && should_climb(proof, graph->live_edges))
        climb(proof);
    else if (proof->pruned_for < proof->demand.kills ||
             graph->live_edges < graph->edge_count - graph->edge_count / 8)
        start_forward(proof);
    else if (!proof->has_tried_paths && (proof->settings.guesses || is_exact))
        try_longest_paths(proof);
    else if (should_breed(proof))
        breed(proof);
    else
        start_widening(proof);
}

static uint32_t round_capacity(const struct castle *castle)
{
    uint64_t windows = (uint64_t)placement_count(castle->columns, castle->archers) + LANES;
    return (uint32_t)LEAST(windows, ROUND_WINDOWS_MAX) + WIDEN_FAN_MAX;
}

size_t proof_size_min(const struct castle *castle)
{
    return sizeof(struct proof) + round_size(round_capacity(castle)) + 2 * pairs_size_max(castle) +
           4 * GROWTH_STEP;
}

struct proof *proof_create(const struct scorer *scorer, struct proof_settings settings,
                           const struct scored_placement *first)
{
    const struct castle *castle = scorer->castle;
    struct proof *proof = calloc(1, sizeof *proof);
    if (!proof)
        return NULL;
    proof->scorer = scorer;
    proof->castle = proof->breeder.castle = castle;
    proof->settings = settings;
    proof->stage = play_solos;
    proof->regions[proof->region_count++] = region_all(castle);
    proof->best.kills = -1;
    offer(proof, first);
    if (round_create(&proof->round, scorer, round_capacity(castle)))
        return proof;
    proof_free(proof);
    return NULL;
}

void proof_free(struct proof *proof)
{
    if (!proof)
        return;
    drop_widening(proof);
    graph_free(proof->graph);
    round_release(&proof->round);
    free(proof);
}

struct proof_status proof_step(struct proof *proof, uint64_t round_effort)
{
    proof->round_effort = round_effort;
    proof->awaits_round = false;
    proof->allowance = (int64_t)(proof->scorer->task_effort / EFFORT_PER_EDGE) + 1;
    while (proof->stage && !proof->awaits_round && proof->allowance > 0 &&
           proof->best.kills < castle_kills_max(proof->castle))
        proof->stage(proof);

    int bound = proof->demand.kills - 1;
    for (int i = 0; i < proof->region_count; i++)
        bound = MOST(bound, proof->regions[i].bound);
    return (struct proof_status){
        .is_done = !proof->stage && !proof->out_of_memory,
        .out_of_memory = proof->out_of_memory,
        .best = proof->best,
        .upper_bound = bound,
        .held = held(proof),
        .batches = proof->awaits_round ? proof->round.batches : 0,
    };
}

uint64_t proof_play(struct proof *proof, uint32_t batch, struct lanes *lanes)
{
    return round_play(&proof->round, batch, lanes);
}
