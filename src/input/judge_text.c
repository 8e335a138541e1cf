#include "input/judge_text.h"

#include <strings.h>

enum { WORD_SHOWN = 24, GRID_SIDE_MAX = 512 };

static size_t header_size(const struct case_reader *reader)
{
    size_t size = 0;
    while (reader->grammar->judge_text.header[size])
        size++;
    return size;
}

static bool has_commas(const struct case_reader *reader)
{
    return reader->grammar->judge_text.grid || reader->context.has_commas;
}

/* Lines and words. */

/* Moves to the start of the next line that is not blank. False if none has arrived whole. */
static bool next_line(struct case_reader *reader)
{
    const char *at =
        skip_gap(reader->line_end ? reader->line_end : reader->text, has_commas(reader));
    /* Files that were joined each bring their own byte order mark. */
    while (starts_with(at, "\uFEFF"))
        at = skip_gap(at + strlen("\uFEFF"), has_commas(reader));
    const char *end = line_end(at);
    while (end < reader->end && !*end)
        end = line_end(end + 1);
    reader->start = reader->at = at;
    reader->line_end = end;
    reader->needs_more |= end == reader->end && reader->is_partial;
    return at < end && !reader->needs_more;
}

/* Takes the next word of this line. */
static bool next_word(struct case_reader *reader)
{
    const bool commas = has_commas(reader);
    const char *at = reader->at;
    for (size_t size; at < reader->line_end && (size = gap_size(at, commas));)
        at += size;
    for (reader->start = at; at < reader->line_end && !gap_size(at, commas);)
        at++;
    reader->at = at;
    return at > reader->start;
}

static bool is_integer(const struct case_reader *reader, struct integer *value)
{
    return integer_scan(reader->start, value) == reader->at;
}

static bool refuse_word(const struct case_reader *reader, const char *expected)
{
    const char *word = reader->start;
    int shown =
        utf8_prefix(word, MIN((size_t)(MIN(reader->at, line_end(word)) - word), WORD_SHOWN));
    problem_malformed(reader->error, reader->text, word, "expected %s, but ", expected);
    if (word == reader->at)
        problem_append(reader->error, "the %s ends", word == reader->end ? "text" : "line");
    else if (!shown)
        problem_append(reader->error, "found bytes that are not UTF-8 text");
    else
        problem_append(reader->error, "found \"%.*s\"", shown, word);
    return problem_append(reader->error, ". The input must be a JSON object or the text \"%s\"",
                          reader->grammar->judge_text.shape);
}

/* Titles. To skip a line that was meant as a case would shift every later answer. */

struct title {
    size_t words, names; /* the second counts the names of a case's numbers */
    bool is_disordered;  /* those names are */
    bool has_values;     /* two numbers in a row, or one after a colon or an = */
    bool ends_in_colon;
    const struct field *first_field; /* that its first word names */
};

static struct title read_title(const struct case_reader *reader)
{
    const struct grammar *grammar = reader->grammar;
    struct title title = {0};
    size_t next_name = 0;
    bool expects_value = false;
    for (const char *at = reader->start, *end; at < reader->line_end; at = end) {
        end = at;
        while (end < reader->line_end && !gap_size(end, true) && !strchr(":=#()|", *end))
            end++;
        if (end == at) {
            expects_value |= *at == ':' || *at == '=';
            title.ends_in_colon |= *at == ':';
            end += MAX(gap_size(at, true), 1);
            continue;
        }
        char word[WORD_SHOWN];
        *(char *)mempcpy(word, at, MIN((size_t)(end - at), sizeof word - 1)) = '\0';
        const struct field *field = field_find(grammar->fields, word);
        for (size_t i = 0; field && grammar->judge_text.header[i]; i++) {
            if (strcmp(field->name, grammar->judge_text.header[i]) == 0) {
                title.names++;
                title.is_disordered |= i < next_name;
                next_name = i + 1;
            }
        }
        bool is_number = is_digit(word[*word == '-']);
        title.has_values |= is_number && expects_value;
        expects_value = is_number;
        title.ends_in_colon = false;
        title.first_field = title.words++ ? title.first_field : field;
    }
    return title;
}

/* Whether a line of words without values could still be a spoiled case, such as "NaN 3". */
static bool could_be_case(const struct case_reader *reader, const struct title *title)
{
    static const char *const title_words[] = {"case", "example", "input", "sample",
                                              "test", "예제",    "입력"};
    for (size_t i = 0; i < COUNT_OF(title_words); i++)
        if (strncasecmp(reader->start, title_words[i], strlen(title_words[i])) == 0)
            return false;
    size_t size = header_size(reader);
    return !reader->grammar->judge_text.grid &&
           (title->words == size || (title->words < size && reader->context.cases));
}

/* Accepts a line that starts with a letter or #, or says why it cannot be skipped. */
static bool check_title(struct case_reader *reader)
{
    const struct title title = read_title(reader);
    const char *line = reader->start, *text = reader->text;
    const size_t size = (size_t)(reader->line_end - line);
    const bool is_comment = *line == '#', is_names = title.names == title.words;
    if ((size_t)utf8_prefix(line, size) < size)
        return problem_malformed(reader->error, text, line, "this line is not UTF-8 text");
    if (title.is_disordered && (is_names || !is_comment))
        return problem_malformed(reader->error, text, line,
                                 "this line names the numbers in another order than \"%s\"",
                                 reader->grammar->judge_text.shape);
    if (is_comment)
        return true;
    if (is_names && title.names == header_size(reader)) {
        reader->context.is_table |= !reader->grammar->judge_text.grid;
        reader->context.has_commas = memchr(line, ',', size) || memchr(line, ';', size);
        return true;
    }
    if (title.first_field)
        return problem_malformed(reader->error, text, line,
                                 "this line starts with the field %s, so it is not skipped as a "
                                 "title. Remove it, and set any field apart from the text",
                                 title.first_field->name);
    return title.ends_in_colon || !(title.has_values || could_be_case(reader, &title)) ||
           problem_malformed(reader->error, text, line,
                             "this line could be a case, \"%s\", so it is not skipped. A case is "
                             "whole numbers alone; start a title with #, on a line of its own",
                             reader->grammar->judge_text.shape);
}

static bool starts_title(const char *line)
{
    return is_letter(line) || (*line == '#' && !is_spreadsheet_error(line));
}

enum case_status skip_titles(struct case_reader *reader)
{
    const char *title = NULL; /* a comment or a fence may come last, but not a title */
    while (next_line(reader)) {
        if (starts_title(reader->start)) {
            if (!check_title(reader))
                return CASE_REFUSED;
            title = is_letter(reader->start) ? reader->start : title;
        } else if (*reader->start == '{' && !reader->context.cases) {
            problem_malformed(reader->error, reader->text, skip_gap(reader->text, false),
                              "remove this line: JSON has no titles or comments");
            return CASE_REFUSED;
        } else if (!line_is_fence(reader->start)) {
            return CASE_READ;
        }
    }
    if (reader->needs_more || !title)
        return reader->needs_more ? CASE_NEEDS_MORE : CASE_NONE;
    problem_malformed(reader->error, reader->text, title,
                      "this line is no case, \"%s\", and none follows it",
                      reader->grammar->judge_text.shape);
    return CASE_REFUSED;
}

bool is_count(const struct case_reader *reader, uint128 *count)
{
    struct case_reader ahead = *reader;
    struct integer value;
    ahead.context.has_commas = true; /* a spreadsheet pads the line with them */
    if (reader->context.has_commas || !next_word(&ahead) || !is_integer(&ahead, &value) ||
        value.negative || next_word(&ahead))
        return false;
    *count = value.magnitude;
    return true;
}

/* One case. */

struct grid {
    size_t rows, columns;
    size_t cells, lines;
    const char *odd_line; /* the first whose cells are not one row */
    size_t odd_cells;
    bool looks_transposed; /* every line holds `rows` cells */
    cJSON *list;           /* of the finished rows, if they are wanted */
    size_t filled;
    char row[GRID_SIDE_MAX + 1];
};

static bool read_numbers(struct case_reader *reader, struct json *fields, struct grid *grid)
{
    const struct judge_text *format = &reader->grammar->judge_text;
    size_t sides[COUNT_OF(format->header)] = {0};
    for (size_t i = 0; format->header[i]; i++) {
        struct integer value;
        if (!next_word(reader) &&
            (reader->context.is_table || !next_line(reader) || !next_word(reader)))
            return refuse_word(reader, format->header[i]);
        if (!is_integer(reader, &value))
            return refuse_word(reader, "a whole number") ||
                   (strcspn(reader->start, ",;.") < (size_t)(reader->at - reader->start) &&
                    problem_append(
                        reader->error,
                        ", with spaces between its numbers and no thousands separators"));
        char digits[1 + INTEGER_TEXT_SIZE] = "-";
        integer_write(value.magnitude, digits + value.negative);
        if (fields)
            json_put(fields, format->header[i], cJSON_CreateString(digits));
        sides[i] = value.negative ? 0 : (size_t)MIN(value.magnitude, SIZE_MAX);
        grid->rows = sides[0];
        grid->columns = sides[1];
    }
    for (size_t i = 0; format->grid && i < 2; i++)
        if (sides[i] < 1 || sides[i] > GRID_SIDE_MAX)
            return problem_field(reader->error, PLACE(format->header[i]),
                                 "must be a whole number from 1 to %d", GRID_SIDE_MAX);
    return true;
}

static void add_cell(struct grid *grid, char cell, struct json *fields)
{
    grid->row[grid->filled++] = cell;
    if (grid->filled < grid->columns)
        return;
    grid->row[grid->filled] = '\0';
    grid->filled = 0;
    if (fields)
        json_add(fields, grid->list, NULL, cJSON_CreateString(grid->row));
}

/* Most lines are one row with single spaces. This saves 9% of the instructions of a batch of judge
 * boards. Returns the cells that it took: a row, or none. */
static size_t take_plain_row(struct case_reader *reader, struct json *fields, struct grid *grid)
{
    const char *at = reader->at;
    const size_t last = grid->columns - 1;
    if (grid->filled)
        return 0;
    for (size_t i = 0; i < last; i++, at += 2) {
        if ((at[0] | 1) != '1' || at[1] != ' ')
            return 0;
        grid->row[i] = at[0];
    }
    if ((at[0] | 1) != '1' || at + 1 + (at[1] == ' ') != reader->line_end)
        return 0;
    grid->filled = last;
    add_cell(grid, *at, fields);
    reader->at = reader->line_end;
    return grid->columns;
}

/* Takes the rest of a line. A word is one cell, or whole rows with nothing between their cells. */
static bool read_cells(struct case_reader *reader, struct json *fields, struct grid *grid)
{
    const char *line = reader->at;
    size_t count = take_plain_row(reader, fields, grid);
    while (next_word(reader)) {
        size_t length = (size_t)(reader->at - reader->start);
        if (strspn(reader->start, "01") < length)
            return refuse_word(reader, "a cell, 0 or 1");
        if (length > 1 && (length % grid->columns || grid->filled))
            return problem_malformed(reader->error, reader->text, reader->start,
                                     "%zu cells stand together here, but are not a whole row: by "
                                     "the header, \"%s\", a row has %zu",
                                     length, reader->grammar->judge_text.shape, grid->columns);
        for (count += length; length--; reader->start++)
            add_cell(grid, *reader->start, fields);
    }
    if (count && count != grid->columns && !grid->odd_line) {
        grid->odd_line = line;
        grid->odd_cells = count;
    }
    grid->looks_transposed &= !count || count == grid->rows;
    grid->lines += count > 0;
    grid->cells += count;
    return true;
}

/* Lines may wrap anywhere. But when they plainly are the rows, they must agree with the header,
 * even if the total does: otherwise another board than the one meant would be solved. */
static bool read_grid(struct case_reader *reader, struct json *fields, struct grid *grid)
{
    if (fields)
        grid->list = json_put(fields, reader->grammar->judge_text.grid, cJSON_CreateArray());
    do {
        if (!read_cells(reader, fields, grid))
            return false;
    } while (grid->cells < grid->rows * grid->columns && next_line(reader));
    bool lines_are_rows = grid->lines > 1 &&
                          (grid->lines == grid->rows || (grid->looks_transposed && grid->rows > 1));
    if (grid->cells == grid->rows * grid->columns && !(lines_are_rows && grid->odd_line))
        return true;
    bool blames_line = grid->odd_line && grid->lines > 1;
    problem_malformed(reader->error, reader->text, blames_line ? grid->odd_line : reader->at,
                      "the header promises %zu rows of %zu cells, but ", grid->rows, grid->columns);
    if (blames_line)
        return problem_append(reader->error, "this line has %zu", grid->odd_cells);
    return problem_append(reader->error, "%zu cells follow", grid->cells);
}

/* Finding the next case after a bad grid. */

enum line_kind { LINE_ROW, LINE_SPOILED_ROW, LINE_NEXT_CASE, LINE_UNCLEAR };

/* `columns` is the width of the grid that the line may belong to. */
static enum line_kind classify_line(struct case_reader line, size_t columns)
{
    const size_t size = header_size(&line);
    struct problem ignored;
    const char *start = line.text = line.start; /* so that no refusal counts lines */
    line.error = &ignored;
    if (line_is_fence(line.start) || (starts_title(line.start) && check_title(&line)))
        return LINE_NEXT_CASE;
    size_t words = 0, cells = 0, positives = 0;
    bool is_binary = true;
    for (struct integer value; next_word(&line); words++) {
        size_t length = (size_t)(line.at - line.start);
        is_binary &= strspn(line.start, "01") == length;
        cells += length;
        positives += words < size && is_integer(&line, &value) && value.magnitude;
    }
    if (is_binary && (words == 1 || cells == words))
        return LINE_ROW;
    if (positives < size || (words == columns && words != size))
        return LINE_SPOILED_ROW;
    if (words == size)
        return words + 1 < columns || words > columns + 1 ? LINE_NEXT_CASE : LINE_UNCLEAR;
    struct grid grid = {0};
    line.at = start;
    bool is_case = read_numbers(&line, NULL, &grid) && read_cells(&line, NULL, &grid) &&
                   grid.cells == grid.rows * grid.columns;
    return is_case ? LINE_NEXT_CASE : LINE_UNCLEAR;
}

/* A bad case is its first line, where `reader` stands, and as many more as it should have rows. It
 * ends early where the next case plainly starts. */
static enum case_status skip_bad_case(struct case_reader *reader, const struct grid *grid)
{
    const size_t rows = !reader->grammar->judge_text.grid ? 0 : grid->rows ? grid->rows : SIZE_MAX;
    struct case_reader ahead = *reader;
    for (size_t row = 0; row < rows && next_line(&ahead); row++) {
        enum line_kind kind = classify_line(ahead, grid->columns);
        if (kind == LINE_NEXT_CASE || (kind != LINE_ROW && !grid->rows))
            break;
        if (kind == LINE_UNCLEAR)
            return CASE_REFUSED;
        reader->line_end = ahead.line_end;
    }
    return ahead.needs_more ? CASE_NEEDS_MORE : CASE_BAD;
}

enum case_status read_case(struct case_reader *reader, struct json *fields)
{
    enum case_status status = skip_titles(reader);
    if (status != CASE_READ)
        return status;
    const struct case_reader first = *reader;
    const bool has_grid = reader->grammar->judge_text.grid;
    struct grid grid = {.looks_transposed = true};
    bool is_read = read_numbers(reader, fields, &grid) &&
                   (has_grid ? read_grid(reader, fields, &grid)
                             : !next_word(reader) || refuse_word(reader, "no more on this line"));
    if (reader->needs_more)
        return CASE_NEEDS_MORE;
    const bool takes_one_line = is_read && reader->line_end == first.line_end;
    /* An extra row "1 1 1 1" would read as a board of one cell. */
    if (has_grid && reader->context.cases && (!is_read || takes_one_line) &&
        classify_line(first, 0) == LINE_ROW) {
        problem_malformed(reader->error, reader->text, first.start,
                          "a case should start here, but this looks like a row: the case above has "
                          "more or fewer rows than it says");
        return CASE_REFUSED;
    }
    if (!is_read) {
        *reader = first;
        status = skip_bad_case(reader, &grid);
    }
    reader->start = first.start;
    reader->at = reader->line_end;
    reader->context.is_table |= takes_one_line && !has_grid;
    reader->context.cases++;
    return status;
}

/* A text of one case. */

static bool refuse_several(const struct case_reader *reader)
{
    return problem_malformed(reader->error, reader->text, reader->start,
                             "expected one case, \"%s\", but this is a list of cases, which needs "
                             "a batch",
                             reader->grammar->judge_text.shape) ||
           problem_suggest_batch(reader->error);
}

static bool read_only_case(struct case_reader *reader, struct json *fields)
{
    struct case_reader counted = *reader;
    enum case_status status = read_case(reader, fields);
    if (status == CASE_NONE)
        return refuse_word(reader, "a case");
    if (status == CASE_READ) {
        enum case_status next = read_case(reader, NULL);
        if (next == CASE_NONE)
            return !fields->failed || problem_no_memory(reader->error);
        if (next == CASE_READ)
            refuse_several(reader);
        else if (next == CASE_BAD)
            refuse_word(reader, "no more text");
    }
    /* Whatever was wrong, a count above a case is the likelier cause. */
    counted.error = &(struct problem){0};
    if (skip_titles(&counted) == CASE_READ && is_count(&counted, &(uint128){0}) &&
        read_case(&counted, NULL) == CASE_READ) {
        counted.error = reader->error;
        refuse_several(&counted);
    }
    return false;
}

cJSON *judge_text_parse(struct case_reader reader)
{
    struct json fields = json_object();
    if (read_only_case(&reader, &fields))
        return fields.root;
    cJSON_Delete(fields.root);
    return NULL;
}
