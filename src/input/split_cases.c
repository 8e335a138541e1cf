#include "input/split.h"
#include "input/text.h"

/* Keeps rows times columns within a size_t. */
enum { SIDE_CAP = (1 << 15) - 1 };

struct word {
    const char *end, *next;
    size_t value; /* at most SIDE_CAP; 0 unless it is a positive number */
    size_t cells;
    bool is_number, is_binary;
};

struct line {
    size_t words, cells;
    bool is_numbers, is_binary;
    bool has_zero; /* among its first two words */
};

static struct word read_word(const char *start, const char *end, bool in_grid, size_t columns)
{
    struct word word = {.is_binary = true};
    const char *at = start;
    for (; is_digit(*at); at++) {
        word.value = MIN(word.value * 10 + (size_t)(*at - '0'), SIDE_CAP);
        word.is_binary &= *at <= '1';
    }
    const char *digits_end = at;
    if (at > start && *at == '.')
        at += 1 + strspn(at + 1, "0");
    word.is_number = at > start;
    for (; at < end && !gap_size(at, in_grid); at++)
        word.is_number = false;
    word.is_binary &= at == digits_end;
    word.value = word.is_number ? word.value : 0;
    size_t length = (size_t)(at - start);
    word.cells = word.is_binary || length == columns ? length : 1;
    word.end = at;
    for (size_t size; at < end && (size = gap_size(at, in_grid));)
        at += size;
    word.next = at;
    return word;
}

static struct line read_line(const char *at, const char *end, bool in_grid, size_t columns)
{
    struct line line = {.is_numbers = true, .is_binary = true};
    for (; at < end; line.words++) {
        struct word word = read_word(at, end, in_grid, columns);
        line.cells += word.cells;
        line.is_numbers &= word.is_number;
        line.is_binary &= word.is_binary;
        line.has_zero |= line.words < 2 && !word.value;
        at = word.next;
    }
    return line;
}

/* Most lines are one row, with one space between its cells or none. */
static bool is_plain_row(const char *start, const char *end, size_t columns)
{
    size_t length = (size_t)(end - start) - (end[-1] == ' ');
    if (length == columns)
        return strspn(start, "01") == length;
    bool is_plain = length + 1 == 2 * columns && (*start | 1) == '1';
    for (size_t i = 1; i < length && is_plain; i += 2)
        is_plain = start[i] == ' ' && (start[i + 1] | 1) == '1';
    return is_plain;
}

static size_t header_size(const struct grammar *grammar)
{
    size_t size = 0;
    while (grammar->judge_text.header[size])
        size++;
    return size;
}

static bool is_complete(const struct open_case *open, const struct grammar *grammar)
{
    size_t total = open->rows * open->columns;
    return open->numbers == header_size(grammar) &&
           (!grammar->judge_text.grid || (total && open->cells >= total));
}

/* Whether a line that should hold cells is the header of the next case instead. */
static bool is_next_header(const struct open_case *open, const struct line *line, size_t header)
{
    if (line->words != header || !line->is_numbers || line->has_zero)
        return false;
    if (!open->rows || !open->columns)
        return !line->is_binary || line->cells > header;
    if (line->is_binary)
        return line->cells > header && line->cells % open->columns && open->columns > header;
    return open->columns != header;
}

static bool ends_open_case(const struct open_case *open, const struct grammar *grammar,
                           const char *start, const struct line *line)
{
    size_t header = header_size(grammar);
    if (line_is_fence(start) || (line_is_title(start) && line->cells != open->columns))
        return true;
    if (open->numbers < header)
        return open->numbers + line->words > header &&
               (!grammar->judge_text.grid || line->words == header);
    return is_next_header(open, line, header);
}

/* Whether a line that should be a header holds cells instead. "1 1 1" may well be a header. */
static bool is_stray_row(const struct case_finder *finder, const char *start,
                         const struct line *line, size_t header)
{
    if (!line->is_binary || (line->cells != finder->last_columns && !finder->last_was_odd))
        return false;
    if (line->words == 1)
        return line->cells > 2;
    return line->cells == line->words &&
           (line->words != header || start[strcspn(start, "0\r\n")] == '0');
}

/* Takes words until the line ends, or with `may_stop` until the case is complete. */
static const char *take_words(struct case_finder *finder, const struct grammar *grammar,
                              const char *at, const char *end, bool may_stop)
{
    struct open_case *open = &finder->open;
    size_t header = header_size(grammar), cells_before = open->cells;
    while (at < end) {
        struct word word = read_word(at, end, grammar->judge_text.grid, open->columns);
        open->has_bad_word |= !word.is_number;
        if (open->numbers == header) {
            open->cells += word.cells;
            open->has_bad_word |= !word.is_binary;
        } else if (grammar->judge_text.grid && open->numbers < 2) {
            *(open->numbers++ ? &open->columns : &open->rows) = word.value;
        } else {
            open->numbers++;
        }
        at = word.next;
        finder->words_left--;
        if (may_stop && finder->words_left >= header && is_complete(open, grammar))
            return word.end;
    }
    open->lines += open->cells > cells_before;
    open->has_whole_row |= open->cells - cells_before == open->columns && open->lines;
    return end;
}

void case_finder_end(struct case_finder *finder)
{
    const struct open_case *open = &finder->open;
    finder->last_columns = open->columns;
    finder->last_was_odd = open->has_bad_word || open->cells != open->rows * open->columns;
    finder->open = (struct open_case){0};
}

enum case_step case_finder_take(struct case_finder *finder, const struct grammar *grammar,
                                const char *start, const char **end)
{
    struct open_case *open = &finder->open;
    size_t header = header_size(grammar);
    bool may_stop = finder->words_left > 0;
    if (open->numbers == header && is_plain_row(start, *end, open->columns)) {
        open->cells += open->columns;
        open->lines++;
        open->has_whole_row = true;
    } else if (!may_stop) {
        struct line line = read_line(start, *end, grammar->judge_text.grid, open->columns);
        if (open->numbers && ends_open_case(open, grammar, start, &line)) {
            case_finder_end(finder);
            return CASE_ENDED_BEFORE;
        }
        if (!open->numbers && grammar->judge_text.grid &&
            is_stray_row(finder, start, &line, header))
            return CASE_STRAY_ROW;
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): every form has a header */
        may_stop = !open->numbers && line.is_numbers &&
                   (grammar->judge_text.grid || line.words % header == 0);
        finder->words_left = line.words;
    }
    if (finder->words_left)
        *end = take_words(finder, grammar, start, *end, may_stop);
    /* Where the lines are plainly the rows, they count, however long each is. */
    bool is_ended = open->has_whole_row && open->rows
                        ? open->lines == open->rows || (open->cells == open->rows * open->columns)
                        : is_complete(open, grammar);
    if (!is_ended)
        return CASE_GOES_ON;
    case_finder_end(finder);
    return CASE_ENDED;
}

size_t case_count(const struct grammar *grammar, const char *text)
{
    struct case_finder finder = {0};
    size_t count = 0;
    for (const char *at = text, *end = text; *(at = skip_gap(at, grammar->judge_text.grid));) {
        if (at >= end)
            end = line_end(at);
        const char *taken = end;
        if (finder.open.numbers || !(line_is_title(at) || line_is_fence(at))) {
            enum case_step step = case_finder_take(&finder, grammar, at, &taken);
            if (step != CASE_GOES_ON && (step != CASE_ENDED || finder.last_was_odd))
                return 0;
            count += step == CASE_ENDED;
        }
        at = taken;
    }
    return finder.open.numbers ? 0 : count;
}
