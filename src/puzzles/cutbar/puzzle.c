/* Bar cutting: its constant, and the commands that solve and generate. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/generation.h"
#include "puzzles/cutbar/internal.h"

static struct json cutbar_json(struct cutbar puzzle)
{
    struct json json = json_object();
    json_put(&json, "length", json_integer(puzzle.length));
    json_put(&json, "cutters", json_integer(puzzle.cutters));
    return json;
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

const struct puzzle cutbar_puzzle = {
    .name = "cutbar",
    .title = "bar cutting",
    .solve = {solve, solve_fields, "find the fewest rounds that cut a bar into 1 cm pieces", NULL},
    .check = {cutbar_check, cutbar_check_fields, "judge a schedule of cuts, and give a hint", NULL},
    .generate = {generate, generate_fields, "make a bar to cut", NULL},
    .judge_text = {"n m", .header = {"length", "cutters"}},
    .attempt = "schedule",
    .tester = &cutbar_tester,
};
