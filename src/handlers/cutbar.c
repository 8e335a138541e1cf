/* The command cutbar. */
#include <stdlib.h>

#include "handlers/cutbar_fields.h"
#include "handlers/handlers.h"
#include "puzzles/cutbar/bar.h"

struct params {
    struct cutbar puzzle;
    bool explain;
    unsigned format;
};

const struct field cutbar_table[] = {
    CUTBAR_FIELDS(struct params, SAFE_INTEGER_MAX),
    {"explain", FIELD_IN(struct params, explain), .help = "list the cuts of each round"},
    FORMAT_FIELD(struct params, NULL),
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

struct reply handle_cutbar(const struct request *request)
{
    struct params given = {0};
    struct problem error;
    if (!fields_read(request->fields, NULL, cutbar_table, &given, &error))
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
