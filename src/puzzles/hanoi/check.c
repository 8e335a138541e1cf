/* The command hanoi/check. */
#include <stdlib.h>

#include "puzzles/hanoi/internal.h"
#include "puzzles/hanoi/solver/attempt.h"

enum {
    CHECK_DISKS_MAX = 53, /* up to here every count is a safe JSON number */
    EXPLAINED_MOVES_MAX = 10000,
    EXPLAINED_MOVE_NANOSECONDS = 1000,
};

struct params {
    struct hanoi_attempt_fields attempt;
    bool explain;
    uint64_t time_limit_ms;
};

/* "A C,A B" is a list of moves, but "1,0,2" and "disk 1, A, C" are one move each. */
static enum list_kind detect_moves(const char *text, const cJSON *others)
{
    if (detect_list(text, others) == LIST_JSON)
        return LIST_JSON_OR_NONE;
    if (strpbrk(text, "[#\r\n") || !strchr(text, ','))
        return LIST_NONE;
    const char *last = skip_gap(strrchr(text, ',') + 1, false);
    bool is_list = strcspn(text, " \t>\xE2") < strcspn(text, ",") && strpbrk(last, " \t>\xE2");
    return is_list ? LIST_COMMAS : LIST_NONE;
}

const struct field hanoi_check_fields[] = {
    HANOI_FIELDS(struct params, attempt.puzzle),
    {"moves", FIELD_IN(struct params, attempt.moves), .required = true, .list = detect_moves,
     .help = "the player's moves"},
    {"notation", FIELD_IN(struct params, attempt.notation),
     .help = "how a line of moves is written, such as \"{to} <- {from}\""},
    {"explain", FIELD_IN(struct params, explain), .help = "list the moves as they were read"},
    TIME_LIMIT_FIELD(struct params),
    {0},
};

struct check {
    struct hanoi_review review;
    struct named_hanoi hanoi;
    struct hanoi_attempt attempt;
    bool explains;
    struct hanoi_moves moves; /* it has its items only if it explains them */
};

static const char *const reasons[] = {
    [HANOI_SAME_PEG] = "same_peg",
    [HANOI_EMPTY_PEG] = "empty_peg",
    [HANOI_WRONG_DISK] = "wrong_disk",
    [HANOI_LARGER_ON_SMALLER] = "larger_on_smaller",
};

/* The moves that were played, each with its disk, and the pegs of an illegal one. */
static void explain(struct json *json, cJSON *illegal, const struct named_hanoi *hanoi,
                    const struct hanoi_moves *moves, size_t played)
{
    cJSON *list = json_put(json, "moves", cJSON_CreateArray());
    struct hanoi_position position = hanoi->puzzle.from;
    for (size_t i = 0; i < played; i++) {
        struct hanoi_move move = moves->items[i];
        for (move.disk = 1; position.peg_of[move.disk] != move.from;)
            move.disk++;
        position.peg_of[move.disk] = move.to;
        hanoi_add_move(json, json_add(json, list, NULL, cJSON_CreateObject()), hanoi, move);
    }
    if (played < moves->count) {
        struct hanoi_move move = moves->items[played];
        json_add(json, illegal, "from", cJSON_CreateStringReference(hanoi->names[move.from]));
        json_add(json, illegal, "to", cJSON_CreateStringReference(hanoi->names[move.to]));
    }
}

static void put_what_was_read(struct json *json, const struct hanoi_moves *moves)
{
    cJSON *read =
        json_put(json, "read", moves->is_text ? cJSON_CreateObject() : cJSON_CreateNull());
    if (!moves->is_text)
        return;
    json_add(json, read, "first_line", json_integer_or_null(moves->first_line, moves->first_line));
    json_add(json, read, "last_line", json_integer_or_null(moves->last_line, moves->last_line));
    json_add(json, read, "notation",
             *moves->notation ? cJSON_CreateString(moves->notation) : cJSON_CreateNull());
}

static struct reply report(void *state, void *scratch)
{
    (void)scratch;
    const struct check *check = state;
    const struct named_hanoi *hanoi = &check->hanoi;
    const struct hanoi_attempt *attempt = &check->attempt;
    const struct hanoi_verdict *verdict = &attempt->verdict;
    bool is_legal = attempt->fault == HANOI_LEGAL;
    bool solved = is_legal && hanoi_is_solved(&attempt->rest);
    struct json json = json_object();
    json_put(&json, "solved", cJSON_CreateBool(solved));
    json_put(&json, "optimal",
             solved && !verdict->knows_min_moves
                 ? cJSON_CreateNull()
                 : cJSON_CreateBool(solved && attempt->played <= verdict->min_moves));
    json_put(&json, "played", json_integer(attempt->played));
    cJSON *illegal =
        json_put(&json, "illegal", is_legal ? cJSON_CreateNull() : cJSON_CreateObject());
    if (!is_legal) {
        json_add(&json, illegal, "index", json_integer(attempt->played));
        json_add(&json, illegal, "reason", cJSON_CreateString(reasons[attempt->fault]));
    }
    json_put(&json, "first_wasted",
             json_integer_or_null(verdict->has_wasted, verdict->first_wasted));
    hanoi_put_pegs(&json, hanoi);
    hanoi_put_position(&json, "position", hanoi, &attempt->rest.from);
    json_put(&json, "min_moves",
             json_integer_or_null(verdict->knows_min_moves, verdict->min_moves));
    json_put(&json, "remaining_moves",
             json_integer_or_null(verdict->knows_remaining, verdict->remaining_moves));
    if (verdict->remaining_moves)
        hanoi_add_move(&json, json_put(&json, "hint", cJSON_CreateObject()), hanoi, verdict->hint);
    else
        json_put(&json, "hint", cJSON_CreateNull());
    if (check->explains)
        explain(&json, illegal, hanoi, &check->moves, attempt->played);
    else
        json_put(&json, "moves", cJSON_CreateNull());
    put_what_was_read(&json, &check->moves);
    return reply_verdict(&json);
}

static void release_check(void *state)
{
    free(((struct check *)state)->moves.items);
    free(state);
}

static struct reply conclude(struct check *check)
{
    struct work_cost cost = {(int64_t)check->moves.count * EXPLAINED_MOVE_NANOSECONDS,
                             .is_search = false};
    return reply_compute_owned(cost, report, check, release_check);
}

static void release_review(void *state)
{
    hanoi_search_release(state);
    release_check(state);
}

/* What the review did not settle stays null. */
static struct reply answer_review(void *state)
{
    struct check *check = state;
    hanoi_review_stop(&check->review);
    if (check->review.search.progress.status != HANOI_NO_MEMORY)
        return conclude(check);
    release_check(check);
    return reply_no_memory();
}

/* Takes over the moves. NULL means `error`. */
static struct check *play(const struct named_hanoi *hanoi, struct hanoi_moves moves, bool explains,
                          struct problem *error)
{
    struct check *check = NULL;
    if (explains && moves.count > EXPLAINED_MOVES_MAX)
        problem_field(error, PLACE("explain"), "takes at most %d moves", EXPLAINED_MOVES_MAX);
    else if (!(check = malloc(sizeof *check)))
        problem_no_memory(error);
    if (check) {
        check->hanoi = *hanoi;
        check->explains = explains;
        check->moves = moves;
        check->moves.items = explains ? moves.items : NULL;
        check->moves.count = explains ? moves.count : 0;
        hanoi_attempt_replay(&check->attempt, &hanoi->puzzle, moves.items, moves.count);
    }
    if (!check || !explains)
        free(moves.items);
    return check;
}

static struct reply refuse_moves(const struct hanoi_moves *moves, struct problem *error)
{
    if (error->code == PROBLEM_INTERNAL)
        return reply_no_memory();
    struct json json = json_object();
    if (moves->played != SIZE_MAX)
        json_put(&json, "played", json_integer(moves->played));
    if (*moves->notation) {
        json_put(&json, "notation", cJSON_CreateString(moves->notation));
        problem_advise_fields(error, ". To read only the lines like \"%s\", set notation to that",
                              moves->notation);
    }
    return reply_problem_with(error, &json);
}

struct reply hanoi_check(const struct request *request)
{
    struct params given = {0};
    struct problem error;
    struct named_hanoi hanoi;
    struct hanoi_moves moves;
    struct check *check;
    if (!fields_read(request->fields, NULL, hanoi_check_fields, &given, &error)) {
        if (error.code == PROBLEM_MISSING_FIELD)
            problem_append(&error, ", and the input is empty or lacks it; for no moves, give []");
        return reply_problem(&error);
    }
    if (!hanoi_moves_read(&given.attempt, CHECK_DISKS_MAX, &hanoi, &moves, &error))
        return refuse_moves(&moves, &error);
    if (!(check = play(&hanoi, moves, given.explain, &error)))
        return reply_problem(&error);
    if (!hanoi_review_is_needed(&check->attempt))
        return conclude(check);
    hanoi_review_start(&check->review, &check->attempt);
    return hanoi_work((struct reply_work){
        check, &hanoi_review_steps, hanoi_review_cost(&check->attempt), answer_review,
        release_review, .time_limit_ms = given.time_limit_ms, .is_optional = true});
}
