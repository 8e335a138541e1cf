/* POST /castle, POST /castle/check and GET /castle/generate. All three run on the pool. */
#include <stdlib.h>

#include "handlers/castle_fields.h"
#include "handlers/generation.h"
#include "puzzles/castle/game.h"
#include "puzzles/castle/generate.h"
#include "puzzles/castle/search.h"

const struct judge_form castle_judge_form = {
    "N M D, then N rows of M cells", {"rows", "columns", "range"}, "board", CASTLE_SIDE_MAX};

enum { RANKED_PLACEMENTS_MAX = 100000, QUICK_REPLAY_SHOTS = 256 };

/* The search comes first, so that search_steps can be given the whole. */
struct castle_work {
    struct search search;
    struct castle *castle;
    enum format format;
    struct placement attempt;
};

static void release(void *state)
{
    struct castle_work *work = state;
    search_release(&work->search);
    free(work->castle);
    free(work);
}

static struct castle_work *create_work(const struct castle_fields *given, struct problem *why)
{
    struct castle *castle = castle_fields_read(given, why);
    struct castle_work *work = castle ? calloc(1, sizeof *work) : NULL;
    if (work) {
        work->castle = castle;
    } else if (castle) {
        free(castle);
        problem_no_memory(why);
    }
    return work;
}

static struct reply reply_work(struct castle_work *work, enum job_class class,
                               struct reply (*answer)(void *state, enum job_outcome outcome),
                               uint64_t time_limit_ms, const struct options *options)
{
    if (!time_limit_ms || time_limit_ms > options->search_timeout_ms)
        time_limit_ms = options->search_timeout_ms;
    return (struct reply){REPLY_WORK,
                          .work = {work, &search_steps, class, time_limit_ms, answer, release}};
}

static cJSON *placement_json(const struct placement *placement, int archers)
{
    uint32_t columns[CASTLE_ARCHERS_MAX];
    for (int i = 0; i < archers; i++)
        columns[i] = placement->columns[i];
    return json_integers(columns, (size_t)archers);
}

static struct reply refuse_unproven(const struct search_result *result, int archers)
{
    struct problem why;
    problem_set(&why, PROBLEM_TIME_LIMIT_EXCEEDED,
                "time ran out before the optimum was proven; it is from %d to %d kills",
                result->best.kills, result->upper_bound);
    struct json json = problem_json(&why);
    cJSON *best = json_put(&json, "best", cJSON_CreateObject());
    json_add(&json, best, "kills", json_integer(result->best.kills));
    json_add(&json, best, "placement", placement_json(&result->best.placement, archers));
    json_put(&json, "upper_bound", json_integer(result->upper_bound));
    return reply_problem_json(why.code, &json);
}

static struct reply answer_search(void *state, enum job_outcome outcome)
{
    const struct castle_work *work = state;
    const struct castle *castle = work->castle;
    struct search_result result = search_result(&work->search);
    if (outcome == JOB_NEVER_STARTED)
        return reply_refusal(PROBLEM_BUSY, "the time limit passed while other searches ran");
    if (result.out_of_memory)
        return reply_no_memory();
    if (!result.is_done)
        return refuse_unproven(&result, castle->archers);
    if (work->format != FORMAT_JSON)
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

struct reply handle_castle(const struct request *request)
{
    struct castle_fields given = {0};
    unsigned format = FORMAT_JSON;
    const struct field fields[] = {CASTLE_FIELDS(given), FORMAT_FIELD(&format, NULL)};
    struct problem why;
    struct castle_work *work;
    if (!fields_read(request->fields, NULL, fields, COUNT_OF(fields), &why) ||
        !(work = create_work(&given, &why)))
        return reply_problem(&why);
    work->format = format;
    search_start(&work->search, work->castle, search_plan_for(work->castle));
    return reply_work(work, search_is_small(work->castle) ? JOB_SMALL : JOB_LARGE, answer_search,
                      given.time_limit_ms, request->options);
}

static void put_turns(struct json *json, const struct castle_work *work)
{
    cJSON *turns = json_put(json, "turns", cJSON_CreateArray());
    struct game game;
    game_start(&game, work->castle, &work->attempt, work->castle->archers);
    for (struct turn turn; game_next_turn(&game, &turn);) {
        cJSON *record = json_add(json, turns, NULL, cJSON_CreateObject());
        cJSON *shots = json_add(json, record, "shots", cJSON_CreateArray());
        for (int i = 0; i < turn.shot_count; i++) {
            cJSON *shot = json_add(json, shots, NULL, cJSON_CreateObject());
            json_add(json, shot, "archer", json_integer(turn.shots[i].archer));
            json_add(json, shot, "row", json_integer(turn.shots[i].row));
            json_add(json, shot, "column", json_integer(turn.shots[i].column));
        }
        json_add(json, record, "killed", json_integer(turn.killed));
        json_add(json, record, "escaped", json_integer(turn.escaped));
    }
}

/* The replay does not depend on the ranking, so it is given even if that never started. */
static struct reply answer_check(void *state, enum job_outcome outcome)
{
    (void)outcome;
    const struct castle_work *work = state;
    struct search_result result = search_result(&work->search);
    if (result.out_of_memory)
        return reply_no_memory();
    const struct census *census = &result.census;
    uint32_t placements = placement_count(work->castle->columns, work->castle->archers);
    bool is_ranked = result.is_done && placements <= RANKED_PLACEMENTS_MAX;

    struct json json = json_object();
    json_put(&json, "kills", json_integer(work->search.plan.rival_kills));
    json_put(&json, "max_kills", json_integer_or_null(is_ranked, census->best.kills));
    json_put(&json, "optimal",
             is_ranked ? cJSON_CreateBool(!census->better_count) : cJSON_CreateNull());
    json_put(&json, "placements", json_integer_or_null(is_ranked, placements));
    json_put(&json, "better_placements", json_integer_or_null(is_ranked, census->better_count));
    put_turns(&json, work);
    return reply_json(&json);
}

struct reply handle_castle_check(const struct request *request)
{
    struct castle_fields given = {0};
    const cJSON *placement = NULL;
    const struct field fields[] = {
        CASTLE_FIELDS(given),
        {"placement", .required = true, .value = &placement},
    };
    struct problem why;
    struct castle_work *work;
    if (!fields_read(request->fields, NULL, fields, COUNT_OF(fields), &why) ||
        !(work = create_work(&given, &why)))
        return reply_problem(&why);
    const struct castle *castle = work->castle;
    if (!castle_placement_read(castle, placement, &work->attempt, &why)) {
        release(work);
        return reply_problem(&why);
    }

    /* One game takes less time than reading its board did. */
    struct search_plan plan = search_plan_for(castle);
    plan.rival_kills = game_kills(castle, &work->attempt, castle->archers);
    bool ranks = placement_count(castle->columns, castle->archers) <= RANKED_PLACEMENTS_MAX;
    plan.method = ranks ? SEARCH_RANK : SEARCH_NOTHING;
    search_start(&work->search, castle, plan);

    enum job_class class =
        castle->rows * castle->archers <= QUICK_REPLAY_SHOTS ? JOB_SMALL : JOB_BULK;
    if (ranks && !search_is_small(castle))
        class = JOB_LARGE;
    return reply_work(work, class, answer_check, given.time_limit_ms, request->options);
}

static struct reply generate(void *query, void *scratch)
{
    struct generation *generation = query;
    struct castle *castle = castle_generate(&generation->random, generation->difficulty, scratch);
    if (!castle)
        return reply_no_memory();
    struct json json = json_object();
    cJSON *board = json_put(&json, "board", cJSON_CreateArray());
    for (int row = 0; row < castle->rows; row++) {
        char cells[CASTLE_SIDE_MAX + 1] = "";
        for (int column = 0; column < castle->columns; column++)
            cells[column] = castle_has_enemy(castle, row, column) ? '1' : '0';
        json_add(&json, board, NULL, cJSON_CreateString(cells));
    }
    json_put(&json, "range", json_integer(castle->range));
    json_put(&json, "archers", json_integer(castle->archers));
    free(castle);
    return generation_reply(generation, &json);
}

struct reply handle_castle_generate(const struct request *request)
{
    struct generation generation;
    struct problem why;
    if (!generation_read(request, &generation, &why))
        return reply_problem(&why);
    return reply_later(JOB_SMALL, generate, &generation, sizeof generation);
}
