/* The command castle. */
#include "handlers/castle_work.h"
#include "handlers/handlers.h"

struct params {
    struct castle_fields puzzle;
    uint64_t time_limit_ms;
    unsigned format;
};

const struct field castle_table[] = {
    CASTLE_FIELDS(struct params),
    TIME_LIMIT_FIELD(struct params),
    FORMAT_FIELD(struct params, NULL),
    {0},
};

struct solving {
    struct castle_work work;
    enum format format;
};

static cJSON *placement_json(const struct placement *placement, int archers)
{
    uint32_t columns[CASTLE_ARCHERS_MAX];
    for (int i = 0; i < archers; i++)
        columns[i] = placement->columns[i];
    return json_integers(columns, (size_t)archers);
}

static struct reply refuse_unproven(const struct search_result *result, int archers)
{
    struct problem error;
    problem_set(&error, PROBLEM_TIME_LIMIT_EXCEEDED,
                "time ran out before the optimum was proven; it is from %d to %d kills",
                result->best.kills, result->upper_bound);
    struct json json = problem_json(&error);
    cJSON *best = json_put(&json, "best", cJSON_CreateObject());
    json_add(&json, best, "kills", json_integer(result->best.kills));
    json_add(&json, best, "placement", placement_json(&result->best.placement, archers));
    json_put(&json, "upper_bound", json_integer(result->upper_bound));
    return reply_problem_json(&error, &json);
}

static struct reply report(const struct solving *solving)
{
    const struct castle *castle = solving->work.castle;
    struct search_result result = search_result(&solving->work.search);
    if (result.out_of_memory)
        return reply_no_memory();
    if (!result.is_done)
        return refuse_unproven(&result, castle->archers);
    if (solving->format != FORMAT_JSON)
        return reply_integer_line(result.best.kills);

    struct json json = json_object();
    json_put(&json, "rows", json_integer(castle->rows));
    json_put(&json, "columns", json_integer(castle->columns));
    json_put(&json, "range", json_integer(castle->range));
    json_put(&json, "archers", json_integer(castle->archers));
    json_put(&json, "enemies", json_integer(castle->enemies));
    json_put(&json, "max_kills", json_integer(result.best.kills));
    json_put(&json, "placement", placement_json(&result.best.placement, castle->archers));
    return reply_json(&json);
}

static struct reply answer(void *state)
{
    struct reply reply = report(state);
    castle_work_release(state);
    return reply;
}

struct reply handle_castle(const struct request *request)
{
    struct params given = {0};
    struct problem error;
    struct solving *solving;
    if (!fields_read(request->fields, NULL, castle_table, &given, &error) ||
        !(solving = castle_work_create(&given.puzzle, sizeof *solving, &error)))
        return reply_problem(&error);
    solving->format = given.format;
    return castle_work_search(&solving->work, search_plan_for(solving->work.castle),
                              given.time_limit_ms, answer);
}
