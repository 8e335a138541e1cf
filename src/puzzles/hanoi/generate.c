#include "puzzles/hanoi/generate.h"

#include <stdlib.h>

#include "puzzles/hanoi/plan.h"
#include "puzzles/hanoi/ring.h"

static const struct level {
    unsigned min_disks, max_disks;
    unsigned min_moves, max_moves;
    bool needs_detour;
} levels[] = {
    [DIFFICULTY_EASY] = {3, 4, 5, 15, false},
    [DIFFICULTY_MEDIUM] = {5, 5, 16, 31, false},
    /* A detour of any disk but the sixth is shorter than this. */
    [DIFFICULTY_HARD] = {6, 6, 33, 63, true},
};

struct hanoi hanoi_generate(struct random *random, enum difficulty difficulty)
{
    const struct level *level = &levels[difficulty];
    for (;; random_reject(random)) {
        struct hanoi puzzle = {.pegs = 3};
        puzzle.disks = random_between(random, level->min_disks, level->max_disks);
        for (unsigned disk = 1; disk <= puzzle.disks; disk++) {
            puzzle.from.peg_of[disk] = (uint8_t)random_between(random, 0, 2);
            puzzle.to.peg_of[disk] = (uint8_t)random_between(random, 0, 2);
        }
        uint128 moves = hanoi_distance(&puzzle);
        if (moves >= level->min_moves && moves <= level->max_moves &&
            (!level->needs_detour || hanoi_needs_detour(&puzzle)))
            return puzzle;
    }
}

unsigned hanoi_order_moves_max(struct hanoi_order order)
{
    struct hanoi_plan plan;
    hanoi_plan(&plan, &(struct hanoi){order.disks, order.pegs, hanoi_tower(0), hanoi_tower(1)});
    return (unsigned)plan.moves;
}

struct work_cost hanoi_order_cost(struct hanoi_order order)
{
    int64_t each_position = order.pegs == 3 ? 20 : 6;
    return (struct work_cost){
        .nanoseconds = each_position * order.disks * hanoi_positions(order.pegs, order.disks),
    };
}

bool hanoi_generate_to_order(struct random *random, struct hanoi_order *order, struct hanoi *puzzle)
{
    struct bfs_layer *layer = bfs_layer_create(order->pegs, order->disks);
    if (!layer)
        return false;
    if (!order->moves) {
        unsigned most = hanoi_order_moves_max(*order);
        order->moves = random_between(random, (most + 1) / 2, (3 * most + 3) / 4);
    }
    struct hanoi_position centre = {0};
    for (unsigned disk = 1; disk <= order->disks; disk++)
        centre.peg_of[disk] = (uint8_t)random_between(random, 0, order->pegs - 1);
    /* While nothing is that far away, the centre is made more like a tower, from which some
     * position is at every allowed distance. */
    uint32_t count;
    for (unsigned disk = order->disks; !(count = bfs_layer_find(layer, &centre, order->moves));) {
        while (centre.peg_of[disk] == centre.peg_of[order->disks])
            disk--;
        centre.peg_of[disk] = centre.peg_of[order->disks];
    }
    struct hanoi_position far = bfs_layer_position(layer, random_between(random, 0, count - 1));
    free(layer);
    bool starts_far = random_between(random, 0, 1);
    *puzzle = (struct hanoi){order->disks, order->pegs, starts_far ? far : centre,
                             starts_far ? centre : far};
    return true;
}
