/* Bar cutting: its three commands, and its constant. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/generation.h"
#include "puzzles/cutbar/solver/cutbar.h"

/* The rows for a holder whose member `puzzle` is a struct cutbar. */
/* clang-format off */
#define CUTBAR_FIELDS(holder, max_length)                                                  \
    {"length", FIELD_IN(holder, puzzle.length), .alias = "n", .required = true, .min = 1,  \
     .max = (max_length), .help = "the bar's length in cm"},                               \
    {"cutters", FIELD_IN(holder, puzzle.cutters), .alias = "m", .required = true, .min = 1, \
     .max = SAFE_INTEGER_MAX, .help = "how many pieces can be cut in a round"}
/* clang-format on */

static struct json cutbar_json(struct cutbar puzzle)
{
    struct json json = json_object();
    json_put(&json, "length", json_integer(puzzle.length));
    json_put(&json, "cutters", json_integer(puzzle.cutters));
    return json;
}

/* What it takes to cut the whole bar and write down the result. */
static struct work_cost cutbar_cost(struct cutbar puzzle)
{
    return (struct work_cost){(int64_t)puzzle.length * 200, .is_search = false};
}

/* The command cutbar. */

struct solve_params {
    struct cutbar puzzle;
    bool explain;
    unsigned format;
};

static const struct field solve_fields[] = {
    CUTBAR_FIELDS(struct solve_params, SAFE_INTEGER_MAX),
    {"explain", FIELD_IN(struct solve_params, explain), .help = "list the cuts of each round"},
    FORMAT_FIELD(struct solve_params, NULL),
    {0},
};

/* Takes over `schedule`. */
static struct reply answer(struct cutbar puzzle, cJSON *schedule)
{
    struct json json = cutbar_json(puzzle);
    json_put(&json, "min_rounds", json_integer(cutbar_min_rounds(puzzle)));
    json_put(&json, "schedule", schedule);
    return reply_json(&json);
}

/* The schedule is one item, as json_integers makes them: it may have 99,999 rounds. */
static struct reply explain(void *state, void *scratch)
{
    (void)scratch;
    const struct cutbar *puzzle = state;
    struct bar *bar = bar_create(*puzzle);
    char *text = malloc(INTEGERS_SIZE(puzzle->length) + cutbar_min_rounds(*puzzle) * strlen("[],"));
    cJSON *schedule = NULL;
    if (bar && text) {
        char *end = stpcpy(text, "[");
        for (struct bar_list cuts; (cuts = bar_play_best(bar)).count;)
            end = json_write_integers(cuts.values, cuts.count,
                                      end > text + 1 ? stpcpy(end, ",") : end);
        stpcpy(end, "]");
        schedule = cJSON_CreateRaw(text);
    }
    free(text);
    free(bar);
    return answer(*puzzle, schedule);
}

static struct reply solve(const struct request *request)
{
    struct solve_params given = {0};
    struct problem error;
    if (!fields_read(request->fields, NULL, solve_fields, &given, &error))
        return reply_problem(&error);
    struct cutbar puzzle = given.puzzle;
    if (given.explain && puzzle.length > BAR_LENGTH_MAX) {
        problem_field(&error, PLACE("explain"), "takes a length of at most %d", BAR_LENGTH_MAX);
        return reply_problem(&error);
    }
    if (given.format != FORMAT_JSON)
        return reply_integer_line(cutbar_min_rounds(puzzle));
    return given.explain ? reply_compute(cutbar_cost(puzzle), explain, &puzzle, sizeof puzzle)
                         : answer(puzzle, cJSON_CreateNull());
}

/* The command cutbar/check. */

struct check_params {
    struct cutbar puzzle;
    const cJSON *schedule;
};

static const struct field check_fields[] = {
    CUTBAR_FIELDS(struct check_params, BAR_LENGTH_MAX),
    {"schedule", FIELD_IN(struct check_params, schedule), .required = true, .list = detect_list,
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

static struct reply check(const struct request *request)
{
    struct check_params given = {0};
    struct problem error;
    if (!fields_read(request->fields, NULL, check_fields, &given, &error))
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

/* The command cutbar/generate. */

struct generate_params {
    struct generation_fields common;
};

static const struct field generate_fields[] = {
    GENERATION_FIELDS(struct generate_params),
    GENERATION_FORMAT_FIELD(struct generate_params),
    {0},
};

static struct reply as_judge_text(struct cutbar puzzle)
{
    char *text;
    int size = asprintf(&text, "%" PRIu64 " %" PRIu64 "\n", puzzle.length, puzzle.cutters);
    return size < 0 ? reply_no_memory()
                    : reply_buffer(TYPE_TEXT, (struct reply_buffer){text, (size_t)size, free});
}

static struct reply generate(const struct request *request)
{
    struct generate_params given = {GENERATION_DEFAULTS};
    struct generation generation;
    struct problem error;
    if (!fields_read(request->fields, NULL, generate_fields, &given, &error) ||
        !generation_read(&given.common, NULL, &generation, &error))
        return reply_problem(&error);
    struct cutbar puzzle = cutbar_generate_of_level(&generation.random, generation.difficulty);
    if (generation.is_judge)
        return generation_reply(&generation, as_judge_text(puzzle));
    struct json fields = cutbar_json(puzzle);
    struct json json =
        generation_json(&generation, &fields, json_integer(cutbar_min_rounds(puzzle)));
    return generation_reply(&generation, reply_json(&json));
}

extern const struct tester cutbar_tester;

const struct puzzle cutbar_puzzle = {
    .name = "cutbar",
    .title = "bar cutting",
    .solve = {solve, solve_fields, "find the fewest rounds that cut a bar into 1 cm pieces", NULL},
    .check = {check, check_fields, "judge a schedule of cuts, and give a hint", NULL},
    .generate = {generate, generate_fields, "make a bar to cut", NULL},
    .judge_text = {"n m", .header = {"length", "cutters"}},
    .attempt = "schedule",
    .tester = &cutbar_tester,
};
