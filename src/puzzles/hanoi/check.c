/* The command hanoi/check. */
#include <stdlib.h>

#include "core/puzzle.h"
#include "input/text.h"
#include "puzzles/hanoi/internal.h"
#include "puzzles/hanoi/notation.h"
#include "puzzles/hanoi/solver/attempt.h"

struct move_fields {
    const cJSON *disk, *from, *to;
};

static bool read_move(struct move_list *list, const cJSON *item, const struct place *place,
                      struct problem *error)
{
    static const struct field table[] = {
        {"from", FIELD_IN(struct move_fields, from), .required = true},
        {"to", FIELD_IN(struct move_fields, to), .required = true},
        {"disk", FIELD_IN(struct move_fields, disk)},
        {0},
    };
    if (cJSON_IsString(item))
        return move_list_add_text(list, item->valuestring, error) || pegs_blame(place, error);
    struct move_fields given = {0};
    size_t size = cJSON_IsArray(item) ? (size_t)cJSON_GetArraySize(item) : 0;
    if (size == 2 || size == 3) {
        given.disk = size == 3 ? item->child : NULL;
        given.from = size == 3 ? item->child->next : item->child;
        given.to = given.from->next;
    } else if (!cJSON_IsObject(item)) {
        return problem_field(error, place,
                             "must be a move: [\"A\",\"C\"], [1,\"A\",\"C\"] with its disk, "
                             "{\"from\":\"A\",\"to\":\"C\"} or \"A -> C\"");
    } else if (!fields_read(item, place, table, &given, error)) {
        return false;
    }
    uint128 disk = 0;
    if (given.disk &&
        !field_read_integer(given.disk, &(struct place){place, size ? NULL : "disk", 0}, 1,
                            list->disks, &disk, error))
        return false;
    struct written_move move = {.disk = (uint8_t)disk};
    return hanoi_peg_read(list->pegs, given.from,
                          &(struct place){place, size ? NULL : "from", size - 2}, &move.from,
                          error) &&
           hanoi_peg_read(list->pegs, given.to,
                          &(struct place){place, size ? NULL : "to", size - 1}, &move.to, error) &&
           move_list_add(list, move, error);
}

/* Gives a refusal its subject: an item of the array, or a line of the text. */
static bool blame_move(const cJSON *given, struct move_place place, struct problem *error)
{
    if (error->code != PROBLEM_INVALID_FIELD)
        return false;
    if (!cJSON_IsString(given))
        return pegs_blame(place.at ? &(struct place){PLACE("moves"), .index = place.index}
                                   : PLACE("moves"),
                          error);
    const struct problem fault = *error;
    problem_malformed(error, given->valuestring, place.at, "line ");
    size_t line = error->position.line;
    if (!input_is_body(given))
        problem_field(error, PLACE("moves"), "on line ");
    return problem_append(error, "%zu ", line) || problem_quote(error, &fault);
}

static bool read_list(const cJSON *given, struct move_list *list, struct problem *error)
{
    if (!cJSON_IsString(given) && !cJSON_IsArray(given))
        return problem_field(error, PLACE("moves"), "must be an array of moves, or a text of them");
    if (cJSON_IsString(given) && !move_list_read(list, given->valuestring, error))
        return blame_move(given, list->fault, error);
    for (const cJSON *item = given->child; item; item = item->next)
        if (!read_move(list, item, &(struct place){PLACE("moves"), .index = list->count}, error))
            return false;
    return move_list_finish(list, error) || blame_move(given, list->fault, error);
}

static bool give_moves(const struct move_list *list, uint8_t first, struct hanoi_moves *moves,
                       struct problem *error)
{
    *moves = (struct hanoi_moves){calloc(list->count + 1, sizeof *moves->items), list->count};
    if (!moves->items)
        return problem_no_memory(error);
    for (size_t i = 0; i < list->count; i++)
        moves->items[i] = (struct hanoi_move){.disk = list->moves[i].disk,
                                              .from = (uint8_t)(list->moves[i].from - first),
                                              .to = (uint8_t)(list->moves[i].to - first)};
    return true;
}

bool hanoi_moves_read(const struct hanoi_fields *given, const cJSON *list, unsigned max_disks,
                      struct named_hanoi *hanoi, struct hanoi_moves *moves, struct problem *error)
{
    struct hanoi_reading reading;
    if (!hanoi_fields_start(given, max_disks, hanoi, &reading, error))
        return false;
    struct move_list read = {.pegs = &reading.pegs, .disks = hanoi->puzzle.disks};
    uint8_t first = 0;
    bool is_read = read_list(list, &read, error);
    if (is_read && !pegs_settle(&reading.pegs, &first, error))
        is_read = reading.numbered ? pegs_blame(PLACE(reading.numbered), error)
                                   : blame_move(list, read.numbered, error);
    is_read = is_read && hanoi_fields_finish(given, first, &hanoi->puzzle, error) &&
              give_moves(&read, first, moves, error);
    free(read.moves);
    return is_read;
}

/* The command hanoi/check. */

enum {
    CHECK_DISKS_MAX = 53, /* up to here every count is a safe JSON number */
    EXPLAINED_MOVES_MAX = 10000,
    EXPLAINED_MOVE_NANOSECONDS = 1000,
};

struct params {
    struct hanoi_fields puzzle;
    const cJSON *moves;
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
    HANOI_FIELDS(struct params),
    {"moves", FIELD_IN(struct params, moves), .required = true, .list = detect_moves,
     .help = "the player's moves"},
    {"explain", FIELD_IN(struct params, explain), .help = "list the moves as they were read"},
    TIME_LIMIT_FIELD(struct params),
    {0},
};

struct check {
    struct hanoi_review review;
    struct named_hanoi hanoi;
    struct hanoi_attempt attempt;
    bool explains;
    struct hanoi_moves explained;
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
        explain(&json, illegal, hanoi, &check->explained, attempt->played);
    else
        json_put(&json, "moves", cJSON_CreateNull());
    return reply_verdict(&json);
}

static void release_check(void *state)
{
    free(((struct check *)state)->explained.items);
    free(state);
}

static struct reply conclude(struct check *check)
{
    struct work_cost cost = {(int64_t)check->explained.count * EXPLAINED_MOVE_NANOSECONDS,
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
        check->explained = explains ? moves : (struct hanoi_moves){0};
        hanoi_attempt_replay(&check->attempt, &hanoi->puzzle, moves.items, moves.count);
    }
    if (!check || !explains)
        free(moves.items);
    return check;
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
    if (!hanoi_moves_read(&given.puzzle, given.moves, CHECK_DISKS_MAX, &hanoi, &moves, &error) ||
        !(check = play(&hanoi, moves, given.explain, &error)))
        return reply_problem(&error);
    if (!hanoi_review_is_needed(&check->attempt))
        return conclude(check);
    hanoi_review_start(&check->review, &check->attempt);
    return hanoi_work((struct reply_work){
        check, &hanoi_review_steps, hanoi_review_cost(&check->attempt), answer_review,
        release_review, .time_limit_ms = given.time_limit_ms, .is_optional = true});
}
