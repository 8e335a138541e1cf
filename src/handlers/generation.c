#include "handlers/generation.h"

#include <inttypes.h>

#include "runtime/entropy.h"

static const char *const difficulties[] = {"easy", "medium", "hard", NULL};

bool generation_read(const struct request *request, struct generation *generation,
                     struct problem *why)
{
    unsigned difficulty = DIFFICULTY_MEDIUM;
    const cJSON *seed = NULL;
    const struct field fields[] = {
        {"difficulty", .choice = &difficulty, .keywords = difficulties},
        {"seed", .value = &seed},
    };
    if (!fields_read(request->fields, NULL, fields, COUNT_OF(fields), why) ||
        (seed && !field_read_name(seed, PLACE("seed"), generation->seed, why)))
        return false;
    if (!seed)
        snprintf(generation->seed, sizeof generation->seed, "%012" PRIx64, entropy() >> 16);
    generation->is_repeatable = seed != NULL;
    generation->difficulty = difficulty;
    generation->random = random_from_seed(generation->seed);
    return true;
}

struct reply generation_reply(const struct generation *generation, struct json *puzzle)
{
    struct json json = json_object();
    json_put(&json, "seed", cJSON_CreateString(generation->seed));
    json_put(&json, "difficulty", cJSON_CreateString(difficulties[generation->difficulty]));
    json_put(&json, "puzzle", puzzle->root);
    json.failed |= puzzle->failed;
    struct reply reply = reply_json(&json);
    if (generation->is_repeatable && reply.status == 200)
        reply.cache_control = "public, max-age=86400";
    return reply;
}
