#include "core/generation.h"

#include <inttypes.h>
#include <stdio.h>

#include "runtime/system.h"

const char *const difficulty_names[] = {"easy", "medium", "hard", NULL};

bool generation_read(const struct generation_fields *given, const char *order_field,
                     struct generation *generation, struct problem *error)
{
    if (order_field && given->difficulty != NO_DIFFICULTY)
        return problem_field(error, PLACE("difficulty"),
                             "cannot go with %s: a puzzle is either of a level or made to order",
                             order_field);
    if (given->seed && !field_read_name(given->seed, PLACE("seed"), generation->seed, error))
        return false;
    if (!given->seed)
        snprintf(generation->seed, sizeof generation->seed, "%012" PRIx64, entropy() >> 16);
    generation->is_repeatable = given->seed != NULL;
    generation->is_judge = given->is_judge;
    generation->difficulty = given->difficulty;
    if (!order_field && given->difficulty == NO_DIFFICULTY)
        generation->difficulty = DIFFICULTY_MEDIUM;
    generation->random = random_from_seed(generation->seed);
    return true;
}

struct json generation_json(const struct generation *generation, struct json *puzzle, cJSON *par)
{
    const char *difficulty = difficulty_names[generation->difficulty];
    struct json json = json_object();
    json_put(&json, "seed", cJSON_CreateString(generation->seed));
    json_put(&json, "difficulty", difficulty ? cJSON_CreateString(difficulty) : cJSON_CreateNull());
    json_put(&json, "puzzle", puzzle->root);
    json_put(&json, "par", par);
    json.failed |= puzzle->failed;
    return json;
}

struct reply generation_reply(const struct generation *generation, struct reply reply)
{
    if (generation->is_repeatable && reply.status == 200)
        reply.cache_control = "public, max-age=86400";
    return reply;
}
