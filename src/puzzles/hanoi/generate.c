/* The command hanoi/generate. */
#include "core/generation.h"
#include "puzzles/hanoi/internal.h"
#include "puzzles/hanoi/solver/hanoi.h"
#include "puzzles/hanoi/solver/plan.h"

enum { DEFAULT_DISKS = 5 };

struct params {
    struct generation_fields common;
    uint64_t disks, pegs; /* 0 when not given */
    const cJSON *moves;
};

const struct field hanoi_generate_fields[] = {
    GENERATION_FIELDS(struct params),
    {"disks", FIELD_IN(struct params, disks), .min = 1, .max = HANOI_ORDER_DISKS_MAX,
     .help = "to order: how many disks, by default 5"},
    {"pegs", FIELD_IN(struct params, pegs), .min = HANOI_PEGS_MIN, .max = HANOI_ORDER_PEGS_MAX,
     .help = "to order: how many pegs, by default 3"},
    {"moves", FIELD_IN(struct params, moves),
     .help = "to order: the exact par, from 1 to that of a whole tower"},
    {0},
};

struct generator {
    struct generation generation;
    struct hanoi_order order;
};

static struct reply present(const struct generation *generation, const struct hanoi *puzzle,
                            uint128 par)
{
    struct named_hanoi hanoi = {.puzzle = *puzzle};
    hanoi_name_pegs(&hanoi);
    struct json fields = json_object();
    json_put(&fields, "disks", json_integer(puzzle->disks));
    hanoi_put_pegs(&fields, &hanoi);
    hanoi_put_position(&fields, "from", &hanoi, &puzzle->from);
    hanoi_put_position(&fields, "to", &hanoi, &puzzle->to);
    struct json json = generation_json(generation, &fields, json_integer(par));
    return generation_reply(generation, reply_json(&json));
}

static struct reply make_to_order(void *state, void *scratch)
{
    (void)scratch;
    struct generator *generator = state;
    struct hanoi puzzle;
    if (!hanoi_generate_to_order(&generator->generation.random, &generator->order, &puzzle))
        return reply_no_memory();
    return present(&generator->generation, &puzzle, generator->order.moves);
}

static bool read_order(const struct params *given, struct hanoi_order *order, struct problem *error)
{
    order->disks = given->disks ? (unsigned)given->disks : DEFAULT_DISKS;
    order->pegs = given->pegs ? (unsigned)given->pegs : HANOI_PEGS_MIN;
    uint128 moves = 0;
    if (given->moves && !field_read_integer(given->moves, PLACE("moves"), 1,
                                            hanoi_order_moves_max(*order), &moves, error))
        return problem_append(error,
                              ", which is what a whole tower takes with disks=%u and pegs=%u",
                              order->disks, order->pegs);
    order->moves = (unsigned)moves;
    return true;
}

struct reply hanoi_generate(const struct request *request)
{
    struct params given = {.common = GENERATION_DEFAULTS};
    struct generator generator = {0};
    struct generation *generation = &generator.generation;
    struct problem error;
    if (!fields_read(request->fields, NULL, hanoi_generate_fields, &given, &error))
        return reply_problem(&error);
    const char *ordered = given.disks   ? "disks"
                          : given.pegs  ? "pegs"
                          : given.moves ? "moves"
                                        : NULL;
    if (!generation_read(&given.common, ordered, generation, &error) ||
        !read_order(&given, &generator.order, &error))
        return reply_problem(&error);
    if (ordered)
        return reply_compute(hanoi_order_cost(generator.order), make_to_order, &generator,
                             sizeof generator);
    struct hanoi puzzle = hanoi_generate_of_level(&generation->random, generation->difficulty);
    return present(generation, &puzzle, hanoi_distance(&puzzle));
}
