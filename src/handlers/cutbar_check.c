/* The command cutbar/check. */
#include <stdlib.h>

#include "handlers/cutbar_fields.h"
#include "handlers/handlers.h"
#include "puzzles/cutbar/bar.h"

struct params {
    struct cutbar puzzle;
    const cJSON *schedule;
};

const struct field cutbar_check_table[] = {
    CUTBAR_FIELDS(struct params, BAR_LENGTH_MAX),
    {"schedule", FIELD_IN(struct params, schedule), .required = true,
     .help = "the player's rounds of cuts, such as [[4],[2,6]]"},
    {0},
};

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

static bool read_schedule(const cJSON *schedule, struct attempt *attempt, struct problem *error)
{
    if (!cJSON_IsArray(schedule))
        return problem_field(error, PLACE("schedule"),
                             "must be an array of rounds, such as [[4],[2,6]]");
    uint32_t *entry = attempt->schedule;
    const cJSON *round, *item;
    cJSON_ArrayForEach (round, schedule) {
        const struct place round_place = {PLACE("schedule"), .index = attempt->rounds++};
        struct place place = {&round_place, .index = 0};
        if (!cJSON_IsArray(round))
            return problem_field(error, &round_place, "must be an array of cuts");
        *entry++ = (uint32_t)cJSON_GetArraySize(round);
        cJSON_ArrayForEach (item, round) {
            uint128 cut = 0;
            if (!field_read_integer(item, &place, 1, attempt->puzzle.length - 1, &cut, error))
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

static struct reply judge(void *state, void *scratch)
{
    static const char *const reasons[] = {
        [BAR_TOO_MANY_CUTS] = "too_many_cuts",
        [BAR_ALREADY_CUT] = "already_cut",
        [BAR_SAME_PIECE] = "same_piece",
    };
    (void)scratch;
    const struct attempt *attempt = state;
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
    return reply_verdict(&json);
}

struct reply handle_cutbar_check(const struct request *request)
{
    struct params given = {0};
    struct problem error;
    if (!fields_read(request->fields, NULL, cutbar_check_table, &given, &error))
        return reply_problem(&error);
    size_t size = attempt_size(given.schedule);
    struct attempt *attempt = malloc(size);
    if (!attempt)
        return reply_no_memory();
    *attempt = (struct attempt){.puzzle = given.puzzle};
    /* Each cut looks for the left end of its piece, at about 40 cm a nanosecond. */
    struct work_cost cost = cutbar_cost(given.puzzle);
    cost.nanoseconds += (int64_t)(size / sizeof *attempt->schedule * given.puzzle.length / 40);
    struct reply reply = read_schedule(given.schedule, attempt, &error)
                             ? reply_compute(cost, judge, attempt, size)
                             : reply_problem(&error);
    free(attempt);
    return reply;
}
