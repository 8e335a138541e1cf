/* Castle Defense: its constant, how a board is read from fields, and the solve command. */
#include <stdio.h>
#include <stdlib.h>

#include "core/puzzle.h"
#include "input/text.h"
#include "puzzles/castle/internal.h"

enum { DEFAULT_ARCHERS = 3 };

/* One cell more than is allowed is enough to refuse a row. */
struct row {
    int length;
    bool cells[CASTLE_SIDE_MAX + 1];
};

static bool read_string_row(const char *text, const struct place *place, struct row *row,
                            struct problem *error)
{
    /* Most rows are nothing but cells. Without this loop they take 2.4 times the instructions. */
    size_t plain = strspn(text, "01");
    int length = (int)MIN(plain, CASTLE_SIDE_MAX + 1);
    for (int i = 0; i < length; i++)
        row->cells[i] = text[i] & 1;
    for (text += length; *text && length <= CASTLE_SIDE_MAX;) {
        if ((*text | 1) == '1') {
            row->cells[length++] = *text++ == '1';
            continue;
        }
        size_t gap = gap_size(text, true);
        if (!gap)
            return problem_field(error, place, "has \"%.*s\" as cell %d, but a cell is 0 or 1",
                                 (int)utf8_character_size(text), text, length);
        text += gap;
    }
    row->length = length;
    return true;
}

static bool read_array_row(const cJSON *list, const struct place *place, struct row *row,
                           struct problem *error)
{
    for (const cJSON *item = list->child; item && row->length <= CASTLE_SIDE_MAX;
         item = item->next) {
        const struct place cell = {place, .index = (size_t)row->length};
        bool flag = false;
        uint128 number = 0;
        if ((cJSON_IsNumber(item) || !field_is_flag(item, &flag)) &&
            !field_read_integer(item, &cell, 0, 1, &number, error))
            return problem_field(error, &cell, "must be 0, 1, false or true");
        row->cells[row->length++] = flag || number;
    }
    return true;
}

/* As in "011 010": a URL's + and a shell's quoting both leave rows like that in one string. */
static bool may_be_several_rows(const char *text)
{
    text = skip_gap(text, true);
    size_t words = 0, longest = 0;
    for (const char *at = text; (*at | 1) == '1'; words++) {
        size_t length = strspn(at, "01");
        longest = MAX(longest, length);
        at = skip_gap(at + length, true);
    }
    return (words > 1 && longest > 1) || *skip_gap(line_end(text), true);
}

static bool read_row(const cJSON *item, int index, struct row *row, struct problem *error)
{
    const struct place place = {PLACE("board"), .index = (size_t)index};
    row->length = 0;
    bool is_string = cJSON_IsString(item);
    if (!is_string && !cJSON_IsArray(item))
        return problem_field(error, &place, "must be a row: \"0110\" or [0,1,1,0]");
    if (is_string ? !read_string_row(item->valuestring, &place, row, error)
                  : !read_array_row(item, &place, row, error))
        return false;
    if (row->length < 1 || row->length > CASTLE_SIDE_MAX)
        return problem_field(error, &place, "must have 1 to %d cells", CASTLE_SIDE_MAX);
    return true;
}

static bool read_cells(const cJSON *board, struct castle *castle, struct problem *error)
{
    int index = 0;
    for (const cJSON *item = board->child; item; item = item->next, index++) {
        struct row row;
        if (!read_row(item, index, &row, error))
            return false;
        if (row.length != castle->columns)
            return problem_field(error, &(struct place){PLACE("board"), .index = (size_t)index},
                                 "has %d cells, but board[0] has %d", row.length, castle->columns);
        for (int column = 0; column < row.length; column++)
            castle_fill_cell(castle, index, column, row.cells[column]);
    }
    return true;
}

static bool check_sizes(const struct castle_fields *given, const struct castle *castle,
                        struct problem *error)
{
    if (given->rows && (int)given->rows != castle->rows)
        return problem_field(error, PLACE("rows"), "is %d, but the board has %d", (int)given->rows,
                             castle->rows);
    if (given->columns && (int)given->columns != castle->columns)
        return problem_field(error, PLACE("columns"), "is %d, but the board has %d",
                             (int)given->columns, castle->columns);
    if (castle->archers > castle->columns)
        return problem_field(error, PLACE("archers"),
                             "is %d%s, but each needs a column and there %s %d", castle->archers,
                             given->archers ? "" : " by default",
                             castle->columns == 1 ? "is" : "are", castle->columns);
    return true;
}

/* The caller passes the result to free(); NULL means `error`. */
static struct castle *castle_fields_read(const struct castle_fields *given, struct problem *error)
{
    int rows = cJSON_IsArray(given->board) ? cJSON_GetArraySize(given->board) : 0;
    if (rows < 1 || rows > CASTLE_SIDE_MAX) {
        problem_field(error, PLACE("board"), "must be an array of 1 to %d rows", CASTLE_SIDE_MAX);
        return NULL;
    }
    struct row first;
    if (!read_row(given->board->child, 0, &first, error))
        return NULL;
    const char *only_row = rows == 1 ? cJSON_GetStringValue(given->board->child) : NULL;
    if (only_row && may_be_several_rows(only_row)) {
        problem_field(error, PLACE("board"),
                      "could be one row or several. Give a list of rows, such as 011,010, and "
                      "write a row's cells all together or all apart");
        return NULL;
    }
    struct castle *castle = castle_create(rows, first.length, (int)given->range,
                                          given->archers ? (int)given->archers : DEFAULT_ARCHERS);
    if (!castle) {
        problem_no_memory(error);
    } else if (!read_cells(given->board, castle, error) || !check_sizes(given, castle, error)) {
        free(castle);
        castle = NULL;
    }
    return castle;
}

bool castle_placement_read(const struct castle *castle, const cJSON *list, struct rival *attempt,
                           struct problem *error)
{
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) > castle->archers)
        return problem_field(
            error, PLACE("placement"),
            "must be an array of up to %d columns, one for each of the puzzle's archers",
            castle->archers);
    struct place place = {PLACE("placement"), .index = 0};
    for (const cJSON *item = list->child; item; item = item->next, place.index++) {
        uint128 column = 0;
        if (!field_read_integer(item, &place, 0, (uint128)castle->columns - 1, &column, error))
            return false;
        if (placement_holds(&attempt->placement, attempt->archers, (int)column))
            return problem_field(error, &place, "repeats column %d", (int)column);
        attempt->placement.columns[attempt->archers++] = (uint16_t)column;
    }
    placement_sort(&attempt->placement, attempt->archers);
    return true;
}

void *castle_work_create(const struct castle_fields *given, size_t size, struct problem *error)
{
    struct castle *castle = castle_fields_read(given, error);
    struct castle_work *work = castle ? calloc(1, size) : NULL;
    if (work) {
        work->castle = castle;
    } else if (castle) {
        free(castle);
        problem_no_memory(error);
    }
    return work;
}

void castle_work_end_search(struct castle_work *work)
{
    search_release(&work->search);
    memset(&work->search, 0, sizeof work->search);
}

static void describe(const void *state, char out[PROGRESS_SIZE])
{
    const struct castle_work *work = state;
    struct search_result result = search_result(&work->search);
    int size = snprintf(out, PROGRESS_SIZE, "at most %d kills; the best so far is %d, from columns",
                        result.upper_bound, result.best.kills);
    for (int i = 0; i < work->castle->archers; i++)
        size += snprintf(out + size, PROGRESS_SIZE - (size_t)size, "%c%d", i ? ',' : ' ',
                         result.best.placement.columns[i]);
}

struct reply castle_work_search(struct castle_work *work, struct search_plan plan,
                                uint64_t time_limit_ms, struct reply (*answer)(void *state))
{
    castle_work_end_search(work);
    search_start(&work->search, work->castle, plan);
    return (struct reply){REPLY_WORK,
                          .work = {work, &search_steps, search_cost(work->castle, plan), answer,
                                   castle_work_release, describe, .time_limit_ms = time_limit_ms}};
}

void castle_work_release(void *state)
{
    struct castle_work *work = state;
    search_release(&work->search);
    free(work->castle);
    free(work);
}

/* The command castle. */

struct params {
    struct castle_fields puzzle;
    uint64_t time_limit_ms;
    unsigned format;
};

static const struct field castle_solve_fields[] = {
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

void castle_put_scored(struct json *json, const char *key, const struct scored_placement *scored,
                       int archers)
{
    cJSON *object = json_put(json, key, cJSON_CreateObject());
    json_add(json, object, "kills", json_integer(scored->kills));
    json_add(json, object, "placement", placement_json(&scored->placement, archers));
}

static struct reply refuse_unproven(const struct search_result *result, int archers)
{
    struct problem error;
    problem_set(&error, PROBLEM_TIME_LIMIT_EXCEEDED,
                "time ran out before the optimum was proven; it is from %d to %d kills",
                result->best.kills, result->upper_bound);
    struct json json = json_object();
    castle_put_scored(&json, "best", &result->best, archers);
    json_put(&json, "upper_bound", json_integer(result->upper_bound));
    return reply_problem_with(&error, &json);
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

static struct reply castle_solve(const struct request *request)
{
    struct params given = {0};
    struct problem error;
    struct solving *solving;
    if (!fields_read(request->fields, NULL, castle_solve_fields, &given, &error) ||
        !(solving = castle_work_create(&given.puzzle, sizeof *solving, &error)))
        return reply_problem(&error);
    solving->format = given.format;
    return castle_work_search(&solving->work, search_plan_for(solving->work.castle),
                              given.time_limit_ms, answer);
}

/* Where there are line ends or semicolons, commas stand between cells and not between rows. */
enum list_kind castle_detect_rows(const char *text, const cJSON *others)
{
    enum list_kind kind = detect_list(text, others);
    return kind == LIST_COMMAS && strpbrk(text, "\r\n;") ? LIST_ROWS : kind;
}

static const char size_advice[] = "A castle board is smallest with string rows, such as \"01101\"";

const struct puzzle castle_puzzle = {
    .name = "castle",
    .title = "Castle Defense",
    .solve = {castle_solve, castle_solve_fields,
              "place the archers of Castle Defense for the most kills", size_advice},
    .check = {castle_check, castle_check_fields,
              "score and rank a placement, and replay its battle", size_advice},
    .generate = {castle_generate, castle_generate_fields, "make a castle board", NULL},
    .judge_text = {"N M D, then N rows of M cells", {"rows", "columns", "range"}, "board"},
    .attempt = "placement",
    .tester = &castle_tester,
};
