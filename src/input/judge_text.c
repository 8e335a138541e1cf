/* Reads judge text. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "input/input.h"
#include "input/json.h"
#include "input/text.h"

enum { TOKEN_SHOWN = 24 };

struct reader {
    const char *body;
    const struct grammar *grammar;
    struct problem *error;
    const char *token; /* empty at the end of the body */
    size_t length;
    bool starts_line;
};

struct grid {
    uint128 rows, columns;
    char *cells;
    size_t count;
    size_t lines;         /* that hold cells */
    size_t line_length;   /* of the line being read */
    const char *odd_line; /* the first that does not hold one row */
    size_t odd_length;
    bool looks_transposed; /* every line holds `rows` cells */
};

static bool next_token(struct reader *reader)
{
    bool in_grid = reader->grammar->judge_text.grid != NULL;
    const char *gap = reader->token + reader->length;
    reader->token = skip_gap(gap, in_grid);
    for (reader->starts_line = false; gap < reader->token; gap++)
        reader->starts_line |= *gap == '\n' || *gap == '\r';
    reader->length = 0;
    while (reader->token[reader->length] && !gap_size(reader->token + reader->length, in_grid))
        reader->length++;
    return reader->length > 0;
}

/* Refuses the current token, or the end of the body. */
static bool refuse_token(const struct reader *reader, const char *expected)
{
    const char *token = reader->token;
    problem_malformed(reader->error, reader->body, token, "expected %s, but ", expected);
    if (*token == '#' || starts_with(token, "//") || starts_with(token, "/*"))
        problem_append(reader->error, "found a comment");
    else if (starts_with(token, "```"))
        problem_append(reader->error, "found a code fence");
    else if (reader->length)
        problem_append(reader->error, "found \"%.*s\"",
                       utf8_prefix(token, MIN(reader->length, TOKEN_SHOWN)), token);
    else
        problem_append(reader->error, "the text ends");
    return problem_append(reader->error, ". The input must be a JSON object or the text \"%s\"",
                          reader->grammar->judge_text.shape);
}

/* Numbers that ran together are what curl -d leaves of a file. */
static bool suggest_data_binary(const struct reader *reader)
{
    if (strpbrk(reader->body, "\r\n"))
        return false;
    return problem_advise(reader->error, ". It has no line ends: curl -d @file strips them, so "
                                         "send a file with --data-binary @file");
}

/* "8.0" is 8, but "1.000" may be a thousand, and is not guessed at. */
static bool token_is_integer(const struct reader *reader)
{
    const char *digits = reader->token + (*reader->token == '-');
    const char *end = digits + strspn(digits, "0123456789");
    size_t rest = reader->length - (size_t)(end - reader->token);
    return end > digits &&
           (rest == 0 || ((rest == 2 || rest == 3) && strncmp(end, ".00", rest) == 0));
}

static bool refuse_header_token(const struct reader *reader, bool is_first)
{
    refuse_token(reader, "a whole number");
    if (is_first && *skip_gap(line_end(reader->token), true))
        return problem_append(reader->error,
                              ". A title above the numbers must start with a letter or #");
    if (strcspn(reader->token, ",.") < reader->length)
        problem_append(
            reader->error,
            ". Separate numbers with spaces, and write them without thousands separators");
    return false;
}

static bool read_header_number(struct reader *reader, const char *name, struct json *json,
                               struct integer *value)
{
    bool is_first = !reader->length;
    if (!next_token(reader))
        return refuse_token(reader, name) || suggest_data_binary(reader);
    if (!token_is_integer(reader))
        return refuse_header_token(reader, is_first);
    char *digits = malloc(reader->length + 1);
    if (!digits)
        return problem_no_memory(reader->error);
    *(char *)mempcpy(digits, reader->token, reader->length) = '\0';
    integer_read(digits, value);
    json_put(json, name, cJSON_CreateString(digits));
    free(digits);
    return true;
}

static void end_row(struct grid *grid, const char *line)
{
    if (!grid->line_length)
        return;
    if (!grid->odd_line && grid->line_length != grid->columns) {
        grid->odd_line = line;
        grid->odd_length = grid->line_length;
    }
    grid->looks_transposed &= grid->line_length == grid->rows;
    grid->lines++;
    grid->line_length = 0;
}

static bool refuse_run_of_cells(const struct reader *reader, const struct grid *grid)
{
    problem_malformed(reader->error, reader->body, reader->token,
                      "%zu cells stand together here, but are not a whole row: by the header, "
                      "\"%s\", a row has %s",
                      reader->length, reader->grammar->judge_text.shape,
                      integer_text(grid->columns).digits);
    return suggest_data_binary(reader);
}

static bool is_cells(const char *text, size_t length)
{
    return length == 1 ? *text == '0' || *text == '1' : strspn(text, "01") == length;
}

/* Takes the cells that each follow one space and are followed by one, as most cells are. */
static void read_plain_cells(struct reader *reader, struct grid *grid)
{
    const char *at = reader->token + reader->length;
    char *cell = grid->cells + grid->count;
    for (; at[0] == ' ' && (at[1] | 1) == '1' && at[2] == ' '; at += 2)
        *cell++ = at[1];
    size_t count = (size_t)(cell - grid->cells) - grid->count;
    grid->count += count;
    grid->line_length += count;
    reader->length += 2 * count;
}

/* A token is one cell, or whole rows written without separators. */
static bool read_cells(struct reader *reader, struct grid *grid)
{
    const char *line = NULL;
    while (next_token(reader)) {
        if (reader->starts_line || !line) {
            end_row(grid, line);
            line = reader->token;
        }
        if (!is_cells(reader->token, reader->length))
            return refuse_token(reader, "a cell, 0 or 1");
        if (reader->length > 1 &&
            (!grid->columns || reader->length % grid->columns || grid->count % grid->columns))
            return refuse_run_of_cells(reader, grid);
        memcpy(grid->cells + grid->count, reader->token, reader->length);
        grid->count += reader->length;
        grid->line_length += reader->length;
        read_plain_cells(reader, grid);
    }
    end_row(grid, line);
    return true;
}

/* Lines may wrap anywhere. But when they plainly are the rows, they must agree with the header,
 * even if the total does: otherwise another board than the one meant would be solved. */
static bool check_shape(const struct reader *reader, const struct grid *grid)
{
    bool total_fits = grid->rows <= SIZE_MAX && grid->columns <= SIZE_MAX &&
                      grid->rows * grid->columns == grid->count;
    bool lines_are_rows = grid->lines > 1 &&
                          (grid->lines == grid->rows || (grid->looks_transposed && grid->rows > 1));
    if (total_fits && !(lines_are_rows && grid->odd_line))
        return true;
    bool blames_line = grid->odd_line && grid->lines > 1;
    problem_malformed(reader->error, reader->body, blames_line ? grid->odd_line : reader->token,
                      "the header promises %s rows of %s cells, but ",
                      integer_text(grid->rows).digits, integer_text(grid->columns).digits);
    if (blames_line)
        return problem_append(reader->error, "this line has %zu", grid->odd_length);
    problem_append(reader->error, "%zu cells follow", grid->count);
    return suggest_data_binary(reader);
}

static bool read_grid(struct reader *reader, const struct integer *header, struct json *json)
{
    struct grid grid = {
        .rows = header[0].magnitude,
        .columns = header[1].magnitude,
        .cells = malloc(strlen(reader->token) + 1),
        .looks_transposed = true,
    };
    if (!grid.cells)
        return problem_no_memory(reader->error);
    bool is_read = read_cells(reader, &grid) && check_shape(reader, &grid);
    if (is_read) {
        cJSON *rows = json_put(json, reader->grammar->judge_text.grid, cJSON_CreateArray());
        grid.cells[grid.count] = '\0';
        char *row = grid.cells;
        for (size_t kept = 0; *row && kept <= reader->grammar->judge_text.max_rows;
             kept++, row += (size_t)grid.columns) {
            char *end = row + (size_t)grid.columns;
            char next = *end;
            *end = '\0';
            json_add(json, rows, NULL, cJSON_CreateString(row));
            *end = next;
        }
    }
    free(grid.cells);
    return is_read;
}

static bool read_all(struct reader *reader, struct json *json)
{
    const struct grammar *grammar = reader->grammar;
    struct integer header[COUNT_OF(grammar->judge_text.header)] = {0};
    for (size_t i = 0; grammar->judge_text.header[i]; i++)
        if (!read_header_number(reader, grammar->judge_text.header[i], json, &header[i]))
            return false;
    if (grammar->judge_text.grid && !read_grid(reader, header, json))
        return false;
    if (next_token(reader))
        return refuse_token(reader, "no more text");
    return !json->failed || problem_no_memory(reader->error);
}

bool judge_text_check_title(const char *body, const char *title, const struct grammar *grammar,
                            struct problem *error)
{
    for (const struct field *field = grammar->fields; field && field->name; field++) {
        size_t length = strlen(field->name);
        if (strncasecmp(title, field->name, length) == 0 && !isalpha((unsigned char)title[length]))
            return problem_malformed(error, body, title,
                                     "this line starts with the field %s, so it is not skipped as "
                                     "a title. Remove it, and set any field apart from the text",
                                     field->name);
    }
    return true;
}

/* Titles are skipped only if something follows them; otherwise the first is what is wrong. */
static bool skip_titles(struct reader *reader)
{
    const char *at = skip_gap(reader->body, reader->grammar->judge_text.grid);
    for (; line_is_title(at) || line_is_fence(at);
         at = skip_gap(line_end(at), reader->grammar->judge_text.grid))
        if (!judge_text_check_title(reader->body, at, reader->grammar, reader->error))
            return false;
    if (*at == '{')
        return problem_malformed(reader->error, reader->body, skip_gap(reader->body, false),
                                 "remove this line: JSON has no titles or comments");
    if (*at)
        reader->token = at;
    return true;
}

cJSON *judge_text_parse(const char *body, const struct grammar *grammar, struct problem *error)
{
    struct reader reader = {.body = body, .grammar = grammar, .error = error, .token = body};
    struct json json = json_object();
    if (skip_titles(&reader) && read_all(&reader, &json))
        return json.root;
    cJSON_Delete(json.root);
    return NULL;
}
