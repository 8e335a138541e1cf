/* POST /cutbar, POST /cutbar/check and GET /cutbar/generate. */
#include <stdlib.h>

#include "handlers/generation.h"
#include "puzzles/cutbar/bar.h"

const struct judge_form cutbar_judge_form = {"n m", .header = {"length", "cutters"}};

/* clang-format off */
#define CUTBAR_FIELDS(puzzle, max_length)                                                      \
    {"length", "n", .required = true, .integer = &(puzzle).length, .min = 1, .max = (max_length)}, \
    {"cutters", "m", .required = true, .integer = &(puzzle).cutters, .min = 1, .max = SAFE_INTEGER_MAX}
/* clang-format on */

/* Longer bars are cut on the pool. */
enum { QUICK_LENGTH = 2000 };

static struct json describe(struct cutbar puzzle)
{
    struct json json = json_object();
    json_put(&json, "length", json_integer(puzzle.length));
    json_put(&json, "cutters", json_integer(puzzle.cutters));
    return json;
}

static struct json describe_solved(struct cutbar puzzle)
{
    struct json json = describe(puzzle);
    json_put(&json, "min_rounds", json_integer(cutbar_min_rounds(puzzle)));
    return json;
}

static struct reply explain(void *query, void *scratch)
{
    (void)scratch;
    const struct cutbar *puzzle = query;
    struct bar *bar = bar_create(*puzzle);
    if (!bar)
        return reply_no_memory();
    struct json json = describe_solved(*puzzle);
    cJSON *schedule = json_put(&json, "schedule", cJSON_CreateArray());
    for (struct bar_list cuts; (cuts = bar_play_best(bar)).count;)
        json_add(&json, schedule, NULL, json_integers(cuts.values, cuts.count));
    free(bar);
    return reply_json(&json);
}

struct reply handle_cutbar(const struct request *request)
{
    struct cutbar puzzle = {0};
    bool explains = false;
    unsigned format = FORMAT_JSON;
    const struct field fields[] = {
        CUTBAR_FIELDS(puzzle, SAFE_INTEGER_MAX),
        {"explain", .flag = &explains},
        FORMAT_FIELD(&format, NULL),
    };
    struct problem why;
    if (!fields_read(request->fields, NULL, fields, COUNT_OF(fields), &why))
        return reply_problem(&why);
    if (explains && puzzle.length > BAR_LENGTH_MAX) {
        problem_field(&why, PLACE("explain"), "takes a length of at most %d", BAR_LENGTH_MAX);
        return reply_problem(&why);
    }
    if (format != FORMAT_JSON)
        return reply_integer_line(cutbar_min_rounds(puzzle));
    if (explains)
        return request_compute(request, puzzle.length > QUICK_LENGTH, explain, &puzzle,
                               sizeof puzzle);
    struct json json = describe_solved(puzzle);
    json_put(&json, "schedule", cJSON_CreateNull());
    return reply_json(&json);
}

struct attempt {
    struct cutbar puzzle;
    size_t rounds;
    uint32_t schedule[]; /* for each round, the number of its cuts and then the cuts */
};

static size_t attempt_size(const cJSON *schedule)
{
    size_t entries = 0;
    const cJSON *round;
    cJSON_ArrayForEach (round, schedule)
        entries += 1 + (size_t)cJSON_GetArraySize(round);
    return sizeof(struct attempt) + entries * sizeof(uint32_t);
}

static bool read_schedule(const cJSON *schedule, struct attempt *attempt, struct problem *why)
{
    if (!cJSON_IsArray(schedule))
        return problem_field(why, PLACE("schedule"),
                             "must be an array of rounds, such as [[4],[2,6]]");
    uint32_t *entry = attempt->schedule;
    const cJSON *round, *item;
    cJSON_ArrayForEach (round, schedule) {
        const struct place round_place = {PLACE("schedule"), .index = attempt->rounds++};
        struct place place = {&round_place, .index = 0};
        if (!cJSON_IsArray(round))
            return problem_field(why, &round_place, "must be an array of cuts");
        *entry++ = (uint32_t)cJSON_GetArraySize(round);
        cJSON_ArrayForEach (item, round) {
            uint128 cut = 0;
            if (!field_read_integer(item, &place, 1, attempt->puzzle.length - 1, &cut, why))
                return false;
            *entry++ = (uint32_t)cut;
            place.index++;
        }
    }
    return true;
}

/* Adds what follows from the bar as the player left it. */
static void put_outlook(struct json *json, struct bar *bar, struct cutbar puzzle)
{
    json_put(json, "min_rounds", json_integer(cutbar_min_rounds(puzzle)));
    struct bar_list cuts = bar_play_best(bar);
    cJSON *hint = cuts.count ? json_integers(cuts.values, cuts.count) : cJSON_CreateNull();
    size_t remaining = 0;
    for (; cuts.count; cuts = bar_play_best(bar))
        remaining++;
    json_put(json, "remaining_rounds", json_integer(remaining));
    json_put(json, "hint", hint);
}

static struct reply judge(void *query, void *scratch)
{
    static const char *const reasons[] = {
        [BAR_TOO_MANY_CUTS] = "too_many_cuts",
        [BAR_ALREADY_CUT] = "already_cut",
        [BAR_SAME_PIECE] = "same_piece",
    };
    (void)scratch;
    const struct attempt *attempt = query;
    struct bar *bar = bar_create(attempt->puzzle);
    if (!bar)
        return reply_no_memory();
    enum bar_fault fault = BAR_LEGAL;
    uint32_t culprit = 0;
    size_t played = 0;
    for (const uint32_t *round = attempt->schedule; played < attempt->rounds; played++) {
        fault = bar_play(bar, (struct bar_list){round + 1, *round}, &culprit);
        if (fault != BAR_LEGAL)
            break;
        round += 1 + *round;
    }

    struct bar_list pieces = bar_pieces(bar);
    bool is_legal = fault == BAR_LEGAL, solved = is_legal && pieces.count == attempt->puzzle.length;
    struct json json = json_object();
    json_put(&json, "solved", cJSON_CreateBool(solved));
    json_put(&json, "optimal",
             cJSON_CreateBool(solved && played == cutbar_min_rounds(attempt->puzzle)));
    json_put(&json, "played", json_integer(played));
    cJSON *illegal =
        json_put(&json, "illegal", is_legal ? cJSON_CreateNull() : cJSON_CreateObject());
    if (!is_legal) {
        json_add(&json, illegal, "index", json_integer(played));
        json_add(&json, illegal, "cut", json_integer(culprit));
        json_add(&json, illegal, "reason", cJSON_CreateString(reasons[fault]));
    }
    json_put(&json, "pieces", json_integers(pieces.values, pieces.count));
    put_outlook(&json, bar, attempt->puzzle);
    free(bar);
    return reply_json(&json);
}

struct reply handle_cutbar_check(const struct request *request)
{
    struct cutbar puzzle = {0};
    const cJSON *schedule = NULL;
    const struct field fields[] = {
        CUTBAR_FIELDS(puzzle, BAR_LENGTH_MAX),
        {"schedule", .required = true, .value = &schedule},
    };
    struct problem why;
    if (!fields_read(request->fields, NULL, fields, COUNT_OF(fields), &why))
        return reply_problem(&why);
    size_t size = attempt_size(schedule);
    struct attempt *attempt = malloc(size);
    if (!attempt)
        return reply_no_memory();
    *attempt = (struct attempt){.puzzle = puzzle};
    struct reply reply =
        read_schedule(schedule, attempt, &why)
            ? request_compute(request, puzzle.length > QUICK_LENGTH, judge, attempt, size)
            : reply_problem(&why);
    free(attempt);
    return reply;
}

struct reply handle_cutbar_generate(const struct request *request)
{
    struct generation generation;
    struct problem why;
    if (!generation_read(request, &generation, &why))
        return reply_problem(&why);
    struct json json = describe(cutbar_generate(&generation.random, generation.difficulty));
    return generation_reply(&generation, &json);
}
