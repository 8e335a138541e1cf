/* Finds the moves in what a request gives: a JSON array, or any text up to a model's whole reply.
 */
#include "puzzles/hanoi/moves.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* The list that every reader fills. */

bool move_list_refuse(struct move_list *list, enum fault fault, const char *at, const char *format,
                      ...)
{
    char detail[sizeof list->error.detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    list->fault = fault;
    list->fault_place = (struct move_place){at, list->count};
    return problem_set(&list->error, PROBLEM_INVALID_FIELD, "%s", detail);
}

bool move_list_refuse_disk(struct move_list *list, const char *at)
{
    return move_list_refuse(list, FAULT_MINOR, at, "names a disk that is not among the puzzle's %u",
                            list->disks);
}

static bool mention(struct move_list *list, struct span peg, uint8_t *code)
{
    if (pegs_mention(&list->pegs, peg.text, peg.length, code, &list->error))
        return true;
    list->fault = FAULT_MINOR;
    list->fault_place = (struct move_place){peg.text, list->count};
    return false;
}

bool move_list_add(struct move_list *list, const char *at, uint8_t disk, struct span from,
                   struct span to)
{
    struct hanoi_move move = {.disk = disk};
    if (!mention(list, from, &move.from) || !mention(list, to, &move.to))
        return false;
    if (list->count == list->room) {
        size_t room = MAX(2 * list->room, 64);
        struct hanoi_move *moves = realloc(list->moves, room * sizeof *moves);
        const char **starts =
            list->keeps_starts ? realloc(list->starts, room * sizeof *starts) : NULL;
        list->moves = moves ? moves : list->moves;
        list->starts = starts ? starts : list->starts;
        if (!moves || (list->keeps_starts && !starts)) {
            list->fault = FAULT_FINAL;
            return problem_no_memory(&list->error);
        }
        list->room = room;
    }
    if (list->starts)
        list->starts[list->count] = at;
    if (list->pegs.numbers && !list->numbered.at)
        list->numbered = (struct move_place){at, list->count};
    list->first_at = list->count ? list->first_at : at;
    list->last_at = at;
    list->moves[list->count++] = move;
    return true;
}

/* What all steps share. */
struct task {
    const struct hanoi_attempt_fields *given;
    struct hanoi puzzle; /* before its pegs are settled */
    struct hanoi_reading reading;
    const char *text, *end; /* the part that is kept; an array of texts has a line for each */
    bool is_out_of_memory;
};

/* Empties a list, which starts as zeros. */
static void restart(struct task *task, struct move_list *list)
{
    task->is_out_of_memory |= list->error.code == PROBLEM_INTERNAL;
    free(list->moves);
    free(list->starts);
    *list = (struct move_list){.pegs = task->reading.pegs,
                               .disks = task->puzzle.disks,
                               .keeps_starts =
                                   task->given->explain && cJSON_IsString(task->given->moves)};
}

struct outcome {
    bool is_played; /* false where it is unclear how the pegs are numbered */
    bool is_illegal, is_solved;
    size_t played;
};

static struct outcome play(const struct task *task, const struct move_list *list)
{
    struct outcome outcome = {.is_played = !list->count};
    struct hanoi rest = task->puzzle;
    struct problem ignored;
    uint8_t first;
    if (!pegs_settle(&list->pegs, &first, &ignored) ||
        !hanoi_fields_finish(&task->given->puzzle, first, &rest, &ignored))
        return outcome;
    for (; outcome.played < list->count && !outcome.is_illegal;
         outcome.played += !outcome.is_illegal) {
        const struct hanoi_move move = list->moves[outcome.played];
        outcome.is_illegal =
            hanoi_play(&rest, (struct hanoi_move){move.disk, (uint8_t)(move.from - first),
                                                  (uint8_t)(move.to - first)}) != HANOI_LEGAL;
    }
    outcome.is_played = true;
    outcome.is_solved = !list->fault && !outcome.is_illegal && hanoi_is_solved(&rest);
    return outcome;
}

static const char *find(const char *text, const char *end, const char *part)
{
    return memmem(text, (size_t)(end - text), part, strlen(part));
}

/* Step 1: drops a model's reasoning, and keeps its last <answer> if it has one. */
static bool keep_answer(struct task *task, struct move_list *list)
{
    const char *at, *answer = NULL;
    while ((at = find(task->text, task->end, "</think>")))
        task->text = at + strlen("</think>");
    if ((at = find(task->text, task->end, "<think>")))
        return move_list_refuse(list, FAULT_FINAL, at, "opens a <think> that is never closed");
    while ((at = find(task->text, task->end, "<answer>")))
        task->text = answer = at + strlen("<answer>");
    if (answer && (at = find(answer, task->end, "</answer>")))
        task->end = at;
    else if (answer && skip_gap(answer, false) == task->end)
        return move_list_refuse(list, FAULT_FINAL, answer, "opens an <answer> and ends there");
    if ((at = find(task->text, task->end, "\x1B")))
        return move_list_refuse(list, FAULT_FINAL, at,
                                "has a terminal's colour or control codes; remove them");
    return true;
}

/* Step 2: the plain reader. */
static bool read_plain(struct task *task, struct move_list *list, const char *text, const char *end)
{
    restart(task, list);
    plain_read(list, text, end, false);
    plain_finish(list);
    return !list->fault;
}

/* The last "moves = [...]" that is not empty, to its closing bracket or the end of the text. */
static struct span find_assigned_list(const struct task *task)
{
    const char *list = NULL, *at = task->text;
    while (at < task->end && (at = find(at, task->end, "moves"))) {
        at = skip_gap(at + strlen("moves"), false);
        if (*at == '=' && *(at = skip_gap(at + 1, false)) == '[' && *skip_gap(at + 1, false) != ']')
            list = at;
    }
    if (!list)
        return (struct span){0};
    at = list;
    for (size_t depth = 0; at < task->end && (depth || at == list);) {
        struct token token = next_token(&task->reading.pegs, at);
        if (token.kind == TOKEN_PUNCTUATION)
            depth += (size_t)((*token.span.text == '[') - (*token.span.text == ']'));
        at = MIN(token.span.text + token.span.length, task->end);
    }
    return (struct span){list, (size_t)(at - list)};
}

/* The only fenced block with moves, or the last of several if it solves the puzzle. */
static struct span find_block(struct task *task)
{
    struct move_list list = {0};
    struct span last = {0};
    size_t blocks = 0;
    bool solves = false;
    const char *open = NULL;
    for (const char *at = skip_gap(task->text, false); at < task->end || open;
         at = skip_gap(line_end(at), false)) {
        if (at < task->end && !line_is_fence(at))
            continue;
        if (open) {
            read_plain(task, &list, open, MIN(at, task->end));
            if (list.first_at) {
                last = (struct span){open, (size_t)(MIN(at, task->end) - open)};
                solves = play(task, &list).is_solved;
                blocks++;
            }
        }
        open = open ? NULL : MIN(line_end(at), task->end);
    }
    restart(task, &list);
    return blocks == 1 || solves ? last : (struct span){0};
}

/* Step 4: the text's own notation. Returns whether `list` earns a verdict. `notation` is left empty
 * unless it is worth offering. */
static bool read_inferred(struct task *task, struct move_list *list, const char *text,
                          char notation[NOTATION_SIZE])
{
    struct evidence evidence = {0};
    restart(task, list);
    if (!notation_infer(list, text, task->end, notation, &evidence))
        return false;
    notation_read(list, text, task->end, notation, &evidence);
    if (list->count < (task->given->is_one_move_enough ? 1 : 3))
        *notation = '\0';
    const struct outcome outcome = play(task, list);
    const bool is_certain = evidence.is_directed && !evidence.is_interrupted &&
                            (!list->fault || (list->fault == FAULT_MINOR && outcome.is_illegal));
    return *notation && !evidence.is_doubtful && (outcome.is_solved || is_certain);
}

/* Whether the text after a marked part, which `list` holds, goes on with it or takes it back: it
 * starts with an operator or a move, or it solves the puzzle where the marked part does not. */
static bool is_continued(struct task *task, const struct move_list *list, const char *rest)
{
    const char *next = rest + strspn(rest, " \t");
    if (next < task->end && *next && strchr("+*[&", *next) && !starts_with(next, "**"))
        return true;
    while ((next = skip_gap(next, true)) < task->end && line_is_fence(next))
        next = line_end(next);
    if (next >= task->end)
        return false;
    struct move_list later = {0};
    char notation[NOTATION_SIZE];
    bool goes_on = read_plain(task, &later, next, MIN(line_end(next), task->end)) && later.count;
    if (!goes_on && !play(task, list).is_solved) {
        read_inferred(task, &later, next, notation);
        goes_on = later.count && play(task, &later).is_solved;
    }
    restart(task, &later);
    return goes_on;
}

/* Step 3: the marked part. Returns whether there is one, which is then in `list`. */
static bool read_marked(struct task *task, struct move_list *list)
{
    struct span part = find_assigned_list(task);
    if (!part.text && !(part = find_block(task)).text)
        return false;
    const char *end = part.text + part.length;
    read_plain(task, list, part.text, end);
    if ((!list->fault || list->fault == FAULT_MINOR) && is_continued(task, list, end))
        move_list_refuse(list, FAULT_FINAL, end, "ends the marked moves, but more moves follow");
    return true;
}

/* A JSON array. */

struct move_fields {
    const cJSON *disk, *from, *to;
};

/* A refusal has its subject already. */
static bool read_item(struct move_list *list, const cJSON *item, const struct place *place)
{
    static const struct field table[] = {
        {"from", FIELD_IN(struct move_fields, from), .required = true},
        {"to", FIELD_IN(struct move_fields, to), .required = true},
        {"disk", FIELD_IN(struct move_fields, disk)},
        {0},
    };
    struct problem *error = &list->error;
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
    const struct place disk_place = {place, size ? NULL : "disk", 0};
    const struct place from_place = {place, size ? NULL : "from", size - 2};
    const struct place to_place = {place, size ? NULL : "to", size - 1};
    uint128 disk = 0;
    if (given.disk && !field_read_integer(given.disk, &disk_place, 1, list->disks, &disk, error)) {
        list->fault = cJSON_IsNumber(given.disk) ? FAULT_MINOR : FAULT_FINAL;
        return false;
    }
    char from[NAME_SIZE], to[NAME_SIZE];
    return field_read_name(given.from, &from_place, from, error) &&
           field_read_name(given.to, &to_place, to, error) &&
           (move_list_add(list, NULL, (uint8_t)disk, (struct span){from, strlen(from)},
                          (struct span){to, strlen(to)}) ||
            pegs_blame(list->fault_place.at == from ? &from_place : &to_place, error));
}

static bool read_text_item(struct move_list *list, const char *text)
{
    const size_t index = list->count;
    bool is_read = pegs_open_text(&list->pegs, text, &list->error) &&
                   plain_read(list, text, text + strlen(text), true);
    pegs_close_text(&list->pegs);
    list->fault_place.index = index;
    list->count = is_read ? list->count : index;
    return is_read;
}

static void read_array(struct move_list *list, const cJSON *array)
{
    for (const cJSON *item = array->child; item && !list->fault; item = item->next) {
        const struct place place = {PLACE("moves"), .index = list->count};
        if (cJSON_IsString(item) ? !read_text_item(list, item->valuestring)
                                 : !read_item(list, item, &place))
            list->fault = list->fault ? list->fault : FAULT_FINAL;
    }
    plain_finish(list);
}

/* An array of texts as lines, for free(). NULL for any other value, and when memory runs out. */
static char *join_lines(struct task *task, const cJSON *array)
{
    size_t size = 1;
    for (const cJSON *item = array->child; item; item = item->next) {
        if (!cJSON_IsString(item))
            return NULL;
        size += strlen(item->valuestring) + 1;
    }
    char *text = calloc(size, 1), *end = text;
    task->is_out_of_memory |= !text;
    for (const cJSON *item = array->child; text && item; item = item->next, *end++ = '\n')
        for (const char *c = item->valuestring; *c; c++)
            *end++ = (char)(is_line_end(*c) ? ' ' : *c);
    return text;
}

/* The steps in order. Leaves the reading that counts in `list`, and any notation in `notation`.
 * Returns whether that notation was used. */
static bool read_moves(struct task *task, struct move_list *list, char notation[NOTATION_SIZE])
{
    const cJSON *moves = task->given->moves;
    const bool is_text = cJSON_IsString(moves);
    if (is_text && !keep_answer(task, list))
        return false;
    if (*notation) {
        notation_read(list, task->text, task->end, notation,
                      &(struct evidence){.is_doubtful = true});
        return true;
    }
    if (is_text)
        read_plain(task, list, task->text, task->end);
    else
        read_array(list, moves);
    if (!list->fault || !task->text || (is_text && read_marked(task, list)))
        return false;
    /* A notation would only skip the line that the plain reader has understood. */
    if (list->fault == FAULT_FINAL || (list->fault == FAULT_MINOR && list->count))
        return false;
    struct move_list inferred = {0};
    const bool is_used = read_inferred(task, &inferred, task->text, notation);
    restart(task, is_used ? list : &inferred);
    if (is_used)
        *list = inferred;
    return is_used;
}

/* Gives a refusal its subject: an item of the array, or a line of the text. */
static void blame(const cJSON *moves, const char *text, struct move_place place, bool is_by_line,
                  struct problem *error)
{
    if (error->code != PROBLEM_INVALID_FIELD || error->pointer[0])
        return;
    const struct problem fault = *error;
    if (is_by_line)
        problem_malformed(error, text, place.at, "line ");
    const size_t line = error->position.line;
    if (!cJSON_IsString(moves))
        problem_field(
            error,
            place.at ? &(struct place){PLACE("moves"), .index = is_by_line ? line - 1 : place.index}
                     : PLACE("moves"),
            "%s", "");
    else if (input_is_body(moves))
        problem_append(error, "%zu ", line);
    else
        problem_field(error, PLACE("moves"), "on line %zu ", line);
    problem_quote(error, &fault);
}

/* Step 5: the moves for a verdict, or else a refusal that says how far they were legal. */
static bool conclude(const struct task *task, struct move_list *list, struct named_hanoi *hanoi,
                     struct hanoi_moves *moves, struct problem *error)
{
    if (list->fault) {
        const struct outcome outcome = play(task, list);
        moves->played = outcome.is_played ? outcome.played : SIZE_MAX;
        moves->is_incomplete = list->fault == FAULT_MINOR && outcome.played;
        if (list->fault != FAULT_MINOR || !outcome.is_illegal) {
            *error = list->error;
            return false;
        }
    }
    uint8_t first = 0;
    if (!pegs_settle(&list->pegs, &first, error)) {
        list->fault_place = list->numbered;
        return task->reading.numbered && pegs_blame(PLACE(task->reading.numbered), error);
    }
    if (!hanoi_fields_finish(&task->given->puzzle, first, &hanoi->puzzle, error))
        return false;
    pegs_rename(&list->pegs, first);
    for (size_t i = 0; first && i < list->count; i++) {
        list->moves[i].from--;
        list->moves[i].to--;
    }
    moves->items = list->moves;
    moves->count = list->count;
    list->moves = NULL;
    return true;
}

/* Returns false when memory runs out. */
static bool find_lines(const char *text, const struct move_list *list, struct hanoi_moves *moves)
{
    struct position at = position_after((struct position){1, 1}, text, list->first_at);
    moves->first_line = at.line;
    moves->last_line = position_after(at, list->first_at, list->last_at).line;
    if (!list->starts)
        return true;
    moves->lines = malloc(moves->count * sizeof *moves->lines);
    for (size_t i = 0; moves->lines && i < moves->count; i++) {
        at = position_after(at, list->starts[i ? i - 1 : 0], list->starts[i]);
        moves->lines[i] = at.line;
    }
    return moves->lines;
}

static bool read_notation(const struct hanoi_attempt_fields *given, bool has_lines,
                          char notation[NOTATION_SIZE], struct problem *error)
{
    if (!given->notation)
        return true;
    const char *text = cJSON_GetStringValue(given->notation);
    if (!text || !notation_is_valid(text))
        return problem_field(error, PLACE("notation"),
                             "must be a line of up to %d bytes with {from} and {to}, and perhaps "
                             "{step} and {disk}, each once",
                             NOTATION_SIZE - 1);
    memcpy(notation, text, strlen(text) + 1);
    return has_lines || problem_field(error, PLACE("notation"),
                                      "goes with a text of moves, or an array of texts");
}

bool hanoi_moves_read(const struct hanoi_attempt_fields *given, unsigned max_disks,
                      struct named_hanoi *hanoi, struct hanoi_moves *moves, struct problem *error)
{
    struct task task = {.given = given};
    *moves = (struct hanoi_moves){.played = SIZE_MAX, .is_text = cJSON_IsString(given->moves)};
    if (!hanoi_fields_start(&given->puzzle, max_disks, hanoi, &task.reading, error))
        return false;
    if (!moves->is_text && !cJSON_IsArray(given->moves))
        return problem_field(error, PLACE("moves"), "must be an array of moves, or a text of them");
    task.puzzle = hanoi->puzzle;
    char *joined = moves->is_text ? NULL : join_lines(&task, given->moves);
    const char *text = task.text = moves->is_text ? given->moves->valuestring : joined;
    task.end = text ? text + strlen(text) : NULL;

    struct move_list list = {0};
    bool is_read = read_notation(given, text, moves->notation, error) &&
                   pegs_open_text(&task.reading.pegs, text ? text : "", error);
    if (is_read) {
        restart(&task, &list);
        const bool is_by_notation = read_moves(&task, &list, moves->notation);
        is_read = !task.is_out_of_memory && conclude(&task, &list, hanoi, moves, error);
        if (!is_read && !task.is_out_of_memory)
            blame(given->moves, text, list.fault_place, moves->is_text || is_by_notation, error);
        /* A verdict gives the notation that it used, and a refusal one that is yet to be tried. */
        if (is_read != is_by_notation)
            *moves->notation = '\0';
        if (is_read && moves->is_text && moves->count && !find_lines(text, &list, moves)) {
            task.is_out_of_memory = true;
            free(moves->items);
        }
        pegs_close_text(&task.reading.pegs);
    }
    free(list.moves);
    free(list.starts);
    free(joined);
    return task.is_out_of_memory ? problem_no_memory(error) : is_read;
}
