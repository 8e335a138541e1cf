#include "input/split.h"

#include <endian.h>
#include <stdlib.h>

#include "input/text.h"

/* One call's view. A step that returns GOES_ON has made progress, and has nothing to report. */
struct cut {
    struct splitter *splitter;
    const char *text, *end;
    bool is_all;
    struct split_item *item;
    struct problem *error;
};
enum { GOES_ON = -1 };

static const char *pointer_to(const struct cut *cut, size_t position)
{
    return cut->text + (position - cut->splitter->dropped);
}

static size_t position_of(const struct cut *cut, const char *at)
{
    return cut->splitter->dropped + (size_t)(at - cut->text);
}

static struct split_mark mark_here(const struct splitter *splitter)
{
    return (struct split_mark){splitter->position, splitter->line,
                               splitter->position - splitter->line_start + 1};
}

/* Places a refusal that is already worded. */
static int refused_at(const struct cut *cut, struct split_mark mark)
{
    cut->error->line = mark.line;
    cut->error->column = mark.column;
    return SPLIT_REFUSED;
}

static int refuse(const struct cut *cut, struct split_mark mark, const char *detail)
{
    problem_set(cut->error, PROBLEM_MALFORMED_BODY, "%s", detail);
    return refused_at(cut, mark);
}

static void count_line_end(struct splitter *splitter, char byte, size_t position)
{
    splitter->line += byte == '\r' || position != splitter->after_return;
    splitter->line_start = position + 1;
    if (byte == '\r')
        splitter->after_return = position + 1;
}

static void start_item(struct splitter *splitter)
{
    splitter->in_item = true;
    splitter->item = mark_here(splitter);
}

static int give_item(const struct cut *cut, size_t end)
{
    struct splitter *splitter = cut->splitter;
    *cut->item = (struct split_item){splitter->item.position - splitter->dropped,
                                     end - splitter->item.position, splitter->item.line};
    splitter->in_item = false;
    splitter->items++;
    splitter->item_end_line = splitter->line;
    splitter->array = ARRAY_AFTER_ITEM;
    return SPLIT_ITEM;
}

/* Moves to the next visible character, and returns it; NULL if the text has none yet. */
static const char *next_visible(const struct cut *cut)
{
    struct splitter *splitter = cut->splitter;
    bool in_grid = splitter->shape == SPLIT_CASES && splitter->grammar->judge_text.grid;
    for (const char *at = pointer_to(cut, splitter->position); at < cut->end;) {
        size_t size = gap_size(at, in_grid);
        if (*at & 0x80) {
            if (cut->end - at < 3 && !cut->is_all)
                return NULL;
            /* Files that were joined each bring their own mark. */
            size = !splitter->in_item && starts_with(at, "\uFEFF") ? strlen("\uFEFF") : size;
            splitter->line_start += size ? size - 1 : 0;
        }
        if (!size)
            return at;
        if (is_line_end(*at))
            count_line_end(splitter, *at, splitter->position);
        splitter->position += size;
        at += size;
    }
    return NULL;
}

/* Where the current line ends; NULL if that has not arrived. */
static const char *end_of_line(const struct cut *cut)
{
    struct splitter *splitter = cut->splitter;
    const char *at = pointer_to(cut, MAX(splitter->position, splitter->searched));
    while ((at = line_end(at)) < cut->end && !*at)
        at++;
    splitter->searched = position_of(cut, at);
    return at < cut->end || cut->is_all ? at : NULL;
}

typedef int8_t byte_block __attribute__((vector_size(8)));

/* The top bit of each byte that is a quote, a bracket, a brace, a backslash, a line end or the
 * rest of a character; and of a few others. `left` bytes may be read. */
static uint64_t notable_bytes(const char *at, size_t left)
{
    byte_block bytes = {0};
    if (left >= sizeof bytes)
        memcpy(&bytes, at, sizeof bytes);
    else
        memcpy(&bytes, at, left);
    byte_block notable = (bytes == '"') | ((bytes | 0x20) >= '{') | (bytes == '\n') |
                         (bytes == '\r') | (bytes < -64);
    return le64toh((uint64_t)notable) & UINT64_C(0x8080808080808080);
}

/* An object that starts a line, directly inside another and without a name, is the next item. */
static bool starts_next_item(const char *at)
{
    if (!is_line_end(at[-1]))
        return false;
    while (is_line_end(at[-1]) || at[-1] == ' ' || at[-1] == '\t')
        at--;
    return at[-1] != ':';
}

static int pass_notable(const struct cut *cut, const char *at)
{
    struct splitter *splitter = cut->splitter;
    size_t position = position_of(cut, at);
    if (*at == '"') {
        splitter->in_string ^= position != splitter->escaped;
    } else if (*at & 0x80) {
        splitter->line_start++;
    } else if (splitter->in_string) {
        if (*at == '\\' && position != splitter->escaped)
            splitter->escaped = position + 1;
        if (is_line_end(*at)) {
            splitter->position = position;
            return refuse(cut, mark_here(splitter), "the line ends inside a string");
        }
    } else if (is_line_end(*at)) {
        count_line_end(splitter, *at, position);
    } else if (*at == '{' || *at == '[') {
        if (splitter->depth++ == 1 && *at == '{' && splitter->shape == SPLIT_OBJECTS &&
            starts_next_item(at))
            return refuse(cut, splitter->item, "this item is not closed before the next starts");
    } else if (*at == '}' || *at == ']') {
        splitter->depth--;
    }
    if (splitter->depth || splitter->in_string)
        return GOES_ON;
    splitter->position = position + 1;
    return give_item(cut, position + 1);
}

/* Goes on through an item that began with a brace, a bracket or a quote. */
static int finish_enclosed(const struct cut *cut)
{
    struct splitter *splitter = cut->splitter;
    for (size_t i = splitter->position - splitter->dropped, size = (size_t)(cut->end - cut->text);
         i < size; i += sizeof(byte_block)) {
        for (uint64_t bits = notable_bytes(cut->text + i, size - i); bits; bits &= bits - 1) {
            int step = pass_notable(cut, cut->text + i + __builtin_ctzll(bits) / 8);
            if (step != GOES_ON)
                return step;
        }
    }
    splitter->position = position_of(cut, cut->end);
    return cut->is_all ? refuse(cut, splitter->item, "the input ends before this item is closed")
                       : SPLIT_NEEDS_MORE;
}

/* Goes on through an array's element such as 12 or null. */
static int finish_bare(const struct cut *cut)
{
    const char *at = pointer_to(cut, cut->splitter->position);
    while (at < cut->end && (!*at || !strchr(",[]{}\" \t\r\n", *at)))
        at++;
    cut->splitter->position = position_of(cut, at);
    return at < cut->end || cut->is_all ? give_item(cut, position_of(cut, at)) : SPLIT_NEEDS_MORE;
}

static int step_in_array(const struct cut *cut, const char *at)
{
    struct splitter *splitter = cut->splitter;
    if (splitter->array == ARRAY_AFTER_ITEM && *at == ',') {
        splitter->array = ARRAY_AFTER_COMMA;
        splitter->position++;
    } else if (*at == ']') {
        if (splitter->array == ARRAY_AFTER_COMMA)
            return refuse(cut, mark_here(splitter),
                          "JSON allows no trailing comma; remove the one before this");
        splitter->array = ARRAY_CLOSED;
        splitter->position++;
    } else if (splitter->array == ARRAY_AFTER_ITEM) {
        return refuse(cut, mark_here(splitter), "expected ',' or ']' after an item");
    } else if (*at == ',' || *at == '}') {
        return refuse(cut, mark_here(splitter), "expected an item");
    } else {
        start_item(splitter);
    }
    return GOES_ON;
}

/* Among objects, a line that holds anything else is a bad item, unless it continues one. */
static int step_among_objects(const struct cut *cut, const char *at, const char *end)
{
    struct splitter *splitter = cut->splitter;
    if (*at == ',')
        return refuse(cut, mark_here(splitter),
                      "remove the commas between the objects, or put [ and ] around them all");
    if (*at == '}' || *at == ']' || splitter->line == splitter->item_end_line)
        return refuse(cut, mark_here(splitter), "expected the next object");
    start_item(splitter);
    splitter->position = position_of(cut, end);
    return give_item(cut, splitter->position);
}

static int refuse_count(const struct cut *cut, bool has_more)
{
    const struct splitter *splitter = cut->splitter;
    problem_set(cut->error, PROBLEM_MALFORMED_BODY, "this line counts %zu cases, but ",
                splitter->count);
    if (has_more)
        problem_append(cut->error, "another starts on line %zu", splitter->line);
    else
        problem_append(cut->error, "the text holds %zu", splitter->items);
    return refused_at(cut, (struct split_mark){0, splitter->count_line, 1});
}

static int start_cases(const struct cut *cut, const char *at, const char *end)
{
    struct splitter *splitter = cut->splitter;
    const struct grammar *grammar = splitter->grammar;
    splitter->shape = SPLIT_CASES;
    if (splitter->counted == COUNTED_UNSET && !grammar->judge_text.header[1]) {
        problem_missing(cut->error, PLACE("counted"));
        problem_append(cut->error,
                       " for this text: true if its first number counts the cases, false "
                       "if that is a case too");
        return SPLIT_REFUSED;
    }
    const char *digits_end = at + strspn(at, "0123456789"), *rest = digits_end;
    for (size_t size; rest < end && (size = gap_size(rest, grammar->judge_text.grid));)
        rest += size;
    if (splitter->counted == COUNTED_FALSE || (splitter->counted == COUNTED_UNSET && rest < end))
        return GOES_ON;
    if (rest < end || digits_end - at > 18)
        return refuse(cut, mark_here(splitter), "expected the number of cases alone on this line");
    splitter->count = strtoull(at, NULL, 10);
    splitter->count_line = splitter->line;
    splitter->position = position_of(cut, end);
    splitter->title.line = 0;
    return GOES_ON;
}

static int step_in_cases(const struct cut *cut, const char *at, const char *end)
{
    struct splitter *splitter = cut->splitter;
    if (!splitter->in_item) {
        if (splitter->count_line && splitter->items == splitter->count)
            return refuse_count(cut, true);
        start_item(splitter);
        splitter->title.line = 0;
    }
    enum case_step step = case_finder_take(&splitter->finder, splitter->grammar, at, &end);
    if (step == CASE_STRAY_ROW)
        return refuse(cut, splitter->item,
                      "a case should start here, but this looks like a row: the case above has "
                      "more or fewer rows than it says");
    if (step != CASE_ENDED_BEFORE)
        splitter->position = position_of(cut, end);
    return step == CASE_GOES_ON ? GOES_ON : give_item(cut, splitter->position);
}

static int refuse_start(const struct cut *cut, struct split_mark mark)
{
    refuse(cut, mark, "a batch must be a JSON array of objects, or objects one after another");
    if (cut->splitter->grammar)
        problem_append(cut->error, ", or cases of the text \"%s\"",
                       cut->splitter->grammar->judge_text.shape);
    return SPLIT_REFUSED;
}

/* To skip "Case 1: 8 3" would shift every later answer. One number may be a title's own. */
static bool ends_in_a_case(const struct grammar *grammar, const char *at, const char *end)
{
    size_t numbers = 0;
    for (; end > at && (is_digit(end[-1]) || end[-1] == ' ' || end[-1] == '\t'); end--)
        numbers += is_digit(end[-1]) && (end - 1 == at || !is_digit(end[-2]));
    return numbers > 1 && (numbers >= COUNT_OF(grammar->judge_text.header) ||
                           !grammar->judge_text.header[numbers]);
}

/* Takes what can only be told from a whole line. */
static int step_by_line(const struct cut *cut, const char *at)
{
    struct splitter *splitter = cut->splitter;
    const char *end = end_of_line(cut);
    if (!end)
        return SPLIT_NEEDS_MORE;
    if (splitter->in_item)
        return step_in_cases(cut, at, end);
    if (line_is_fence(at)) {
        splitter->position = position_of(cut, end);
        return GOES_ON;
    }
    if (splitter->shape == SPLIT_OBJECTS)
        return step_among_objects(cut, at, end);
    if (splitter->shape == SPLIT_ARRAY)
        return refuse(cut, mark_here(splitter), "expected nothing after the array");
    if (splitter->grammar && line_is_title(at)) {
        splitter->title = mark_here(splitter);
        splitter->position = position_of(cut, end);
        if (ends_in_a_case(splitter->grammar, at, end))
            return refuse(cut, splitter->title,
                          "this line starts as a title but ends as a case; give each its own line");
        return judge_text_check_title(at, at, splitter->grammar, cut->error)
                   ? GOES_ON
                   : refused_at(cut, splitter->title);
    }
    if (splitter->shape == SPLIT_CASES)
        return step_in_cases(cut, at, end);
    if (splitter->grammar && is_digit(at[*at == '-']))
        return start_cases(cut, at, end);
    return refuse_start(cut, mark_here(splitter));
}

static int finish_text(const struct cut *cut)
{
    struct splitter *splitter = cut->splitter;
    if (splitter->in_item) {
        case_finder_end(&splitter->finder);
        return give_item(cut, splitter->position);
    }
    if (splitter->shape == SPLIT_ARRAY && splitter->array != ARRAY_CLOSED)
        return refuse(cut, mark_here(splitter), "the input ends before the array is closed");
    if (splitter->title.line)
        return splitter->shape == SPLIT_CASES
                   ? refuse(cut, splitter->title, "this line is no case, and none follows it")
                   : refuse_start(cut, splitter->title);
    if (splitter->count_line && splitter->items != splitter->count)
        return refuse_count(cut, false);
    return SPLIT_END;
}

static int take_step(const struct cut *cut)
{
    struct splitter *splitter = cut->splitter;
    if (splitter->in_item && splitter->shape != SPLIT_CASES) {
        char first = *pointer_to(cut, splitter->item.position);
        return first == '{' || first == '[' || first == '"' ? finish_enclosed(cut)
                                                            : finish_bare(cut);
    }
    const char *at = next_visible(cut);
    if (!at)
        return cut->is_all ? finish_text(cut) : SPLIT_NEEDS_MORE;
    if (splitter->shape == SPLIT_UNKNOWN && (*at == '{' || *at == '[')) {
        if (splitter->title.line)
            return refuse(cut, splitter->title, "remove this line: JSON has no titles or comments");
        splitter->shape = *at == '[' ? SPLIT_ARRAY : SPLIT_OBJECTS;
        splitter->position += *at == '[';
        return GOES_ON;
    }
    if (splitter->shape == SPLIT_ARRAY && splitter->array != ARRAY_CLOSED)
        return step_in_array(cut, at);
    if (splitter->shape != SPLIT_OBJECTS || *at != '{')
        return step_by_line(cut, at);
    start_item(splitter);
    return GOES_ON;
}

struct splitter split_start(const struct grammar *grammar, enum split_counted counted)
{
    return (struct splitter){.grammar =
                                 grammar->judge_text.shape && !grammar->attempt ? grammar : NULL,
                             .counted = counted,
                             .line = 1,
                             .after_return = SIZE_MAX,
                             .escaped = SIZE_MAX};
}

enum split_step split_next(struct splitter *splitter, const char *text, size_t size, bool is_all,
                           struct split_item *item, size_t *consumed, struct problem *error)
{
    const struct cut cut = {splitter, text, text + size, is_all, item, error};
    int step;
    do {
        step = take_step(&cut);
    } while (step == GOES_ON);
    *consumed =
        (splitter->in_item ? splitter->item.position : splitter->position) - splitter->dropped;
    splitter->dropped += *consumed;
    return (enum split_step)step;
}

cJSON *split_parse(enum split_shape shape, struct input item, const struct grammar *grammar,
                   struct problem *error)
{
    if (shape == SPLIT_CASES ? *item.body != '{' : *item.body == '{')
        return input_parse(item, grammar, error);
    problem_set(error, PROBLEM_MALFORMED_BODY, "an item of this batch must be %s",
                shape == SPLIT_CASES ? "judge text, as the first is" : "a JSON object");
    return NULL;
}
