/* The plain reader. It sums up each line's tokens, gives the line a class, and takes a text whose
 * classes follow one pattern:
 *
 *   (remark | header | total)*  move*  (remark | total)*
 *
 * In a text with square brackets, a "line" is what stands between two brackets, and each innermost
 * pair holds a move. */
#include <ctype.h>
#include <strings.h>

#include "puzzles/hanoi/moves.h"

enum { VALUES_MAX = 4, HEADER_WORDS_MAX = 8, SHOWN_BYTES = 24 };
enum { OPEN_VALUE = 0x80 }; /* a bit in a move's `disk`, until plain_finish */

/* A number, a peg's name, or a letter on its own. */
struct value {
    struct span span;
    uint32_t number; /* NO_NUMBER for the other two */
    unsigned roles;  /* of the words and arrows before it */
    char mark;       /* the first punctuation after it */
};
#define NO_NUMBER UINT32_MAX

struct line {
    const char *start, *end; /* `start` is its first word, value or arrow; NULL without any */
    char stop;               /* the character that ended it: a bracket, or else 0 */
    bool is_enclosed;        /* by an innermost pair of brackets */
    enum token_kind first, last;

    size_t count, letters;                /* of values, and of those that are letters but no pegs */
    size_t words, strays;                 /* strays are the words that no move has */
    struct span stray, sign, unknown_peg; /* the first of each */
    unsigned roles, pending;              /* of all words, and of those after the last value */
    bool has_arrow, has_ellipsis, has_separator, has_equals, ends_in_colon;
    bool assigns, is_total; /* it has "moves =", or a number beside "total" or "moves" */

    /* For a header: the roles of its words. */
    unsigned columns, first_column;
    size_t unknown_words;
    bool is_disordered, repeats_column;

    struct value values[VALUES_MAX];
};

struct reader {
    struct move_list *list;
    const char *at, *end;
    size_t first; /* the index of this text's first move */
    bool is_item;

    size_t depth, list_depth; /* of brackets: here, and around the first move */
    bool has_brackets, has_tuples, is_closed;
    const char *empty_pair;
    const char *pegs_first; /* a header that puts no column before the pegs */
    const char *gap;        /* the first line after a move that is none */
    bool has_remark, has_remark_in_gap;
    struct value totals[2]; /* the first, and one that differs from it */
};

/* From tokens to a line. */

static void note(struct span *first, struct span span)
{
    if (!first->text)
        *first = span;
}

static void add_value(struct line *line, struct token token)
{
    const char *text = token.span.text, *end = text + token.span.length;
    struct integer number;
    struct value value = {token.span, NO_NUMBER, .roles = line->pending};
    if (is_digit(*text) && integer_scan(text, &number) >= end)
        value.number = (uint32_t)MIN(number.magnitude, NO_NUMBER - 1);
    if (value.number != NO_NUMBER && *end == '.' && is_digit(end[1]))
        note(&line->sign, (struct span){text, token.span.length + 2});
    line->is_total |= value.number != NO_NUMBER && line->last == TOKEN_TOTAL_WORD;
    line->letters += token.kind == TOKEN_LETTER;
    line->pending = 0;
    if (line->count++ < VALUES_MAX)
        line->values[line->count - 1] = value;
}

static void add_word(struct line *line, struct token token)
{
    line->is_total |= token.kind == TOKEN_TOTAL_WORD && line->last <= TOKEN_PEG && line->count &&
                      line->values[0].number != NO_NUMBER;
    line->first_column = line->start ? line->first_column : token.role;
    line->words++;
    line->unknown_words += token.kind == TOKEN_WORD;
    line->repeats_column |= (line->columns & token.role) != 0;
    line->is_disordered |= token.role && line->columns >= 2 * token.role;
    line->columns |= token.role;
    if (token.kind <= TOKEN_ROLE_WORD) {
        line->roles |= token.role;
        line->pending |= token.role;
        return;
    }
    line->strays++;
    note(&line->stray, token.span);
    if (line->pending & (ROLE_FROM | ROLE_TO))
        note(&line->unknown_peg, token.span);
}

/* The few tokens whose kind depends on their neighbours. */
static enum token_kind kind_in_line(const struct pegs *pegs, const struct line *line,
                                    struct token token)
{
    const char *text = token.span.text, *next = text + token.span.length;
    switch (token.kind) {
    case TOKEN_PEG: /* "Here is a solution" */
        return line->strays && !pegs->is_listed && starts_with(text, "a ") &&
                       islower((unsigned char)text[2]) && next_token(pegs, next).kind == TOKEN_WORD
                   ? TOKEN_WORD
                   : TOKEN_PEG;
    case TOKEN_LETTER: /* "N = 3" */
        next += strspn(next, " \t");
        return !line->count && (*next == ':' || (*next == '=' && next[1] != '>')) ? TOKEN_WORD
                                                                                  : TOKEN_LETTER;
    case TOKEN_SIGN: /* a bullet */
        return !line->start && starts_with(text, "- ") ? TOKEN_PUNCTUATION : TOKEN_SIGN;
    case TOKEN_COMMENT: /* "Move disk #1", and "A // B" */
        return line->start && !line->strays && line->count < 2 &&
                       (is_digit(text[1]) || *text == '/')
                   ? TOKEN_ARROW
                   : TOKEN_COMMENT;
    case TOKEN_PUNCTUATION: /* "A > B" */
        return *text == '>' && line->count && !line->sign.text ? TOKEN_ARROW : TOKEN_PUNCTUATION;
    default:
        return token.kind;
    }
}

static void add_token(struct line *line, struct token token)
{
    const char *text = token.span.text, *next = text + token.span.length;
    if (token.kind == TOKEN_PUNCTUATION) {
        line->has_separator |= strchr(",;|\t", *text) != NULL;
        line->has_equals |= *text == '=' && line->count;
        line->ends_in_colon = *text == ':' || (line->ends_in_colon && *text != ',');
        if (line->last <= TOKEN_LETTER && line->count - 1 < VALUES_MAX &&
            !line->values[line->count - 1].mark)
            line->values[line->count - 1].mark = *text;
    } else if (token.kind == TOKEN_SIGN) {
        note(&line->sign, token.span);
    } else if (token.kind == TOKEN_ELLIPSIS) {
        line->has_ellipsis = true;
    } else if (token.kind == TOKEN_TOTAL_WORD && (*text | 0x20) == 'm' &&
               next[strspn(next, " \t")] == '=') {
        line->assigns = true;
        line->last = token.kind;
    } else if (token.kind != TOKEN_COMMENT && token.kind != TOKEN_LINE_END) {
        if (token.kind <= TOKEN_LETTER)
            add_value(line, token);
        else if (token.kind <= TOKEN_WORD)
            add_word(line, token);
        line->has_arrow |= token.kind == TOKEN_ARROW;
        line->pending |= token.kind == TOKEN_ARROW ? ROLE_TO : 0;
        line->first = line->start ? line->first : token.kind;
        line->start = line->start ? line->start : text;
        line->last = token.kind;
        line->ends_in_colon = false;
    }
}

/* The square bracket that the token stands for, or 0. In a list of tuples, round ones count. */
static char bracket_of(const struct reader *reader, struct token token)
{
    int c = token.kind == TOKEN_PUNCTUATION ? (unsigned char)*token.span.text : '\0';
    if (reader->has_tuples && (c == '(' || c == ')'))
        return c == '(' ? '[' : ']';
    return (char)(c == '[' || c == ']' ? c : '\0');
}

/* Reads up to a bracket, or unless `is_in_brackets` up to a line end. A comma also ends a move with
 * an arrow, if another arrow follows: "A->B, A->C". */
static void read_line(struct reader *reader, bool is_in_brackets, struct line *line)
{
    const struct pegs *pegs = &reader->list->pegs;
    const char *begin = reader->at, *comma = NULL, *end = reader->end;
    memset(line, 0, offsetof(struct line, values));
    for (struct token token; (token = next_token(pegs, reader->at)).span.text < end;) {
        reader->at = token.span.text + token.span.length;
        reader->has_tuples |= is_in_brackets && !line->start && *token.span.text == '(';
        if ((line->stop = bracket_of(reader, token)) ||
            (token.kind == TOKEN_LINE_END && !is_in_brackets)) {
            line->end = token.span.text;
            line->is_enclosed = is_in_brackets && line->stop == ']';
            return;
        }
        token.kind = kind_in_line(pegs, line, token);
        if (token.kind == TOKEN_ARROW && comma) {
            end = comma;
            comma = NULL;
            reader->at = begin;
            memset(line, 0, offsetof(struct line, values));
            continue;
        }
        if (line->has_arrow && !line->pending && !comma && !is_in_brackets &&
            (*token.span.text == ',' || *token.span.text == ';'))
            comma = token.span.text;
        add_token(line, token);
    }
    line->end = reader->at = end;
}

/* From a line to its class. */

enum line_class {
    LINE_BLANK,
    LINE_MOVE,
    LINE_TOTAL,
    LINE_HEADER,
    LINE_REMARK,
    LINE_ELLIPSIS,
    LINE_BAD
};

static bool has_moves(const struct reader *reader)
{
    return reader->list->count > reader->first;
}

/* Whether no letter or digit follows. */
static bool is_last(const struct reader *reader, const char *at)
{
    while (at < reader->end && !isalnum((unsigned char)*at))
        at++;
    return at >= reader->end;
}

static bool is_header(const struct line *line)
{
    return line->count == line->letters && !line->repeats_column &&
           (line->unknown_words < 2 || line->has_separator) &&
           !(~line->columns & (ROLE_FROM | ROLE_TO));
}

/* As in "Tower 1: 2 1", which shows a peg's disks. */
static bool is_position(const struct line *line)
{
    bool is_one = line->first == TOKEN_PEG_WORD && line->words == 1 && !line->has_arrow &&
                  line->count && line->values[0].mark == ':';
    for (size_t i = 1; is_one && i < MIN(line->count, VALUES_MAX); i++)
        is_one = line->values[i].number != NO_NUMBER;
    return is_one;
}

static bool is_cut_word(const struct reader *reader, struct span word)
{
    static const char *const words[] = {"disk", "from", "step", "move",
                                        "peg",  "rod",  "pole", "tower"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strncasecmp(words[i], word.text, word.length) == 0)
            return skip_gap(word.text + word.length, false) >= reader->end;
    return false;
}

/* Whether a line with at most one value is more likely a spoiled move than a remark. */
static bool is_spoiled_move(const struct reader *reader, const struct line *line)
{
    const struct value *value = line->count ? line->values : &(struct value){.number = NO_NUMBER};
    const bool is_number = value->number != NO_NUMBER, names_disk = value->roles & ROLE_DISK;
    if (!line->words || (names_disk && line->roles >= ROLE_FROM && (is_number || !line->strays)))
        return true;
    if (!line->strays)
        return has_moves(reader) && (line->count || line->roles || line->words == 1);
    return line->strays == 1 && (joins_two_pegs(&reader->list->pegs, line->stray) ||
                                 (names_disk && line->stray.text > value->span.text) ||
                                 (!is_number && value->span.length > 1 && !reader->has_brackets) ||
                                 (has_moves(reader) && is_cut_word(reader, line->stray)));
}

/* As in "(1,2) (1,3)", which is not step 1 and disk 2. */
static bool is_two_moves(const struct line *line)
{
    const struct value *values = line->values;
    return line->count == 4 && !line->roles && !line->has_arrow && values[2].number != NO_NUMBER &&
           values[0].mark == values[2].mark && values[0].mark != values[1].mark &&
           (values[0].mark == ',' || !strchr("\t:", values[1].mark));
}

static enum line_class classify(const struct reader *reader, const struct line *line)
{
    const size_t values = line->count - (line->strays ? line->letters : 0);
    if (line->has_ellipsis && has_moves(reader) &&
        (values < 2 || (line->strays && reader->depth && !line->is_enclosed)))
        return LINE_ELLIPSIS;
    if (!line->start || is_position(line))
        return LINE_BLANK;
    if (values >= 2 || line->has_arrow || (line->is_enclosed && values)) {
        if (line->ends_in_colon && !line->is_enclosed && !line->strays)
            return LINE_REMARK; /* a heading, such as "From A to C:" */
        const bool is_assignment =
            line->has_equals && !line->has_arrow && !line->roles; /* B := A */
        bool is_move = !is_assignment && !line->sign.text && !line->strays && !line->pending &&
                       line->count >= 2 && line->count <= VALUES_MAX && !is_two_moves(line);
        return is_move ? LINE_MOVE : LINE_BAD;
    }
    if (line->count == 1 && line->values[0].number != NO_NUMBER &&
        (line->is_total || (!line->words && !line->sign.text)))
        return LINE_TOTAL;
    if (is_spoiled_move(reader, line))
        return LINE_BAD;
    return is_header(line) && line->words <= HEADER_WORDS_MAX ? LINE_HEADER : LINE_REMARK;
}

/* From classes to moves. */

static bool refuse_cut_off(struct move_list *list, const char *at)
{
    return move_list_refuse(list, FAULT_MINOR, at,
                            "looks cut off; complete the last move, and close any list");
}

static bool refuse_line(const struct reader *reader, const struct line *line)
{
    struct move_list *list = reader->list;
    if (has_moves(reader) && line->count < list->values && !line->sign.text &&
        (!line->strays || is_cut_word(reader, line->stray)) && is_last(reader, line->end))
        return refuse_cut_off(list, line->start);
    const struct span odd = line->sign.text ? line->sign : line->stray;
    const struct span peg = line->has_arrow && line->count < 2 ? line->stray : line->unknown_peg;
    move_list_refuse(list, FAULT_WORDING, line->start,
                     "is not one move like the others, such as \"A C\", \"A -> C\", \"Move disk 1 "
                     "from A to C\" or \"[1, 0, 2]\" for disk, from and to");
    if (peg.text && !line->sign.text)
        return pegs_refuse(&list->pegs, peg.text, peg.length, &list->error);
    return odd.text &&
           problem_append(&list->error, ": it has \"%.*s\"",
                          utf8_prefix(odd.text, MIN(odd.length, SHOWN_BYTES)), odd.text);
}

static bool refuse_step(struct move_list *list, const char *at)
{
    return move_list_refuse(list, FAULT_WORDING, at,
                            "is move %zu, but has another number; steps count 1, 2, 3",
                            list->count + 1);
}

static bool refuse_header(struct move_list *list, const char *at)
{
    return move_list_refuse(list, FAULT_FINAL, at,
                            "is a header whose columns are not in the order disk, from, to") ||
           problem_advise_fields(&list->error, "; set notation, as in {from},{to},{disk}");
}

/* The role of the first of three values, as far as this move shows it; 0 leaves it open. */
static unsigned leading_role(const struct line *line)
{
    const struct value *first = line->values;
    if (first->roles & (ROLE_STEP | ROLE_DISK))
        return first->roles & ROLE_STEP ? ROLE_STEP : ROLE_DISK;
    if (first->mark == '.' || first->mark == ')')
        return ROLE_STEP;
    return line->is_enclosed ? ROLE_DISK : 0;
}

/* Takes a value that stands before the pegs. */
static bool take_number(struct move_list *list, const struct value *value, unsigned role,
                        uint8_t *disk)
{
    const struct move_place place = {value->span.text, list->count};
    const bool is_step = value->number == list->count + 1;
    const bool is_disk = value->number >= 1 && value->number <= list->disks;
    if (role == ROLE_STEP)
        return is_step || refuse_step(list, place.at);
    *disk = (uint8_t)((is_disk ? value->number : 0) | (role ? 0 : OPEN_VALUE));
    if (role == ROLE_DISK)
        return is_disk || move_list_refuse_disk(list, place.at);
    list->open_count++;
    list->no_step = is_step || list->no_step.at ? list->no_step : place;
    list->no_disk = is_disk || list->no_disk.at ? list->no_disk : place;
    return true;
}

/* A move's values are [STEP] [DISK] FROM TO. */
static bool take_move(struct reader *reader, const struct line *line)
{
    struct move_list *list = reader->list;
    const struct value *values = line->values;
    if (reader->pegs_first && line->count > 2)
        return refuse_header(list, reader->pegs_first);
    unsigned all_roles[] = {ROLE_STEP, ROLE_DISK, ROLE_FROM, ROLE_TO};
    const unsigned *roles = all_roles + VALUES_MAX - line->count;
    if (line->count == 3) {
        list->leads = all_roles[1] = list->leads | leading_role(line);
        list->says_move |= line->first == TOKEN_MOVE && values->mark == ':';
    }
    bool fits = (!list->values || list->values == line->count) &&
                all_roles[1] < ROLE_STEP + ROLE_DISK &&
                (line->count > 2 || values->number == NO_NUMBER || leading_role(line) != ROLE_STEP);
    for (size_t i = 0; i < line->count; i++)
        fits &= !(values[i].roles & ~roles[i]) &&
                (roles[i] >= ROLE_FROM || values[i].number != NO_NUMBER);
    if (!fits)
        return refuse_line(reader, line);
    list->values = line->count;
    uint8_t disk = 0;
    for (size_t i = 0; i + 2 < line->count; i++)
        if (!take_number(list, &values[i], roles[i], &disk))
            return false;
    return move_list_add(list, line->start, disk, values[line->count - 2].span,
                         values[line->count - 1].span);
}

/* Whether a move may stand here: in one list with the others, and with nothing between them. */
static bool check_place(struct reader *reader, const struct line *line)
{
    struct move_list *list = reader->list;
    if (reader->gap && !reader->has_remark_in_gap)
        return move_list_refuse(list, FAULT_MINOR, reader->gap, "leaves moves out");
    if (reader->gap)
        return move_list_refuse(list, FAULT_WORDING, reader->gap,
                                "is no move, but stands between moves");
    if (line->is_enclosed != reader->has_brackets)
        return move_list_refuse(list, FAULT_WORDING, line->start,
                                "has values outside the square brackets that hold the moves");
    if (has_moves(reader) && (reader->is_item || reader->is_closed || line->assigns ||
                              reader->depth != reader->list_depth))
        return move_list_refuse(list, FAULT_WORDING, line->start, "%s",
                                reader->is_item ? "holds more than one move"
                                                : "starts a second list of moves");
    reader->list_depth = reader->depth;
    return true;
}

/* A header may also say whether three values start with the step or the disk. */
static bool take_header(struct reader *reader, const struct line *line)
{
    if (line->is_disordered)
        return refuse_header(reader->list, line->start);
    if (line->first_column == ROLE_FROM && line->has_separator)
        reader->pegs_first = line->start;
    if (line->strays <= 1 && !has_moves(reader)) {
        reader->list->headed = line->columns & (ROLE_STEP | ROLE_DISK);
        reader->list->says_move |= line->first == TOKEN_MOVE;
    }
    return true;
}

/* Above the moves, a comment that is nothing but a header, or has one in brackets, is one. */
static bool take_commented_headers(struct reader *reader, const char *at, const char *end)
{
    while (!has_moves(reader) && at < end && (at = memchr(at, '#', (size_t)(end - at)))) {
        struct reader comment = {reader->list, .end = line_end(at)};
        const char *bracket = memchr(at, '[', (size_t)(comment.end - at));
        comment.at = (bracket ? bracket : at) + 1;
        struct line line;
        read_line(&comment, false, &line);
        if (is_header(&line) && line.unknown_words < 2 && line.words > 2 &&
            !take_header(reader, &line))
            return false;
        at = comment.end;
    }
    return true;
}

static bool take_line(struct reader *reader, const struct line *line)
{
    const enum line_class class = classify(reader, line);
    if (class == LINE_MOVE)
        return check_place(reader, line) && take_move(reader, line);
    if (class == LINE_BAD || (reader->is_item && class != LINE_BLANK && line->start))
        return refuse_line(reader, line);
    reader->is_closed |= line->assigns && has_moves(reader);
    if (class == LINE_BLANK) {
        reader->empty_pair = line->is_enclosed && !line->start ? line->end : reader->empty_pair;
        return true;
    }
    if (has_moves(reader)) {
        reader->gap = reader->gap ? reader->gap : line->start ? line->start : line->end - 1;
        reader->has_remark_in_gap |= class != LINE_ELLIPSIS;
    }
    if (class == LINE_ELLIPSIS && reader->depth && !reader->is_closed)
        return check_place(reader, line);
    if (class == LINE_TOTAL &&
        (!reader->totals[0].span.text || line->values->number != reader->totals[0].number))
        reader->totals[reader->totals[0].span.text != NULL] = line->values[0];
    reader->has_remark |= class != LINE_TOTAL;
    return class != LINE_HEADER || take_header(reader, line);
}

/* What only the whole text shows. */
static bool check_whole(const struct reader *reader, const char *text)
{
    struct move_list *list = reader->list;
    const char *start = MIN(skip_gap(text, false), reader->end), *end = reader->end;
    while (end > start && isspace((unsigned char)end[-1]))
        end--;
    if (reader->empty_pair && has_moves(reader))
        return move_list_refuse(list, FAULT_WORDING, reader->empty_pair,
                                "has empty brackets among the moves");
    if (reader->has_brackets && has_moves(reader) && reader->depth && !reader->is_item)
        return refuse_cut_off(list, end);
    bool says_none =
        (reader->empty_pair || reader->totals[0].span.text || start == end) && !reader->depth;
    if (!has_moves(reader) && (reader->is_item || reader->has_remark || !says_none))
        return move_list_refuse(list, FAULT_WORDING, start, "%s",
                                reader->is_item
                                    ? "holds no move"
                                    : "starts a text with no move in it. If its pegs have names of "
                                      "their own, set pegs to those. To give no moves, write []");
    for (const struct value *total = reader->totals; total < reader->totals + 2; total++)
        if (total->span.text && total->number != list->count)
            return move_list_refuse(
                list, FAULT_MINOR, total->span.text,
                "gives %.*s as the total, but the moves number %zu%s",
                (int)MIN(total->span.length, SHOWN_BYTES), total->span.text, list->count,
                total->span.text == reader->gap ? "; or it is a last move that was cut off" : "");
    return true;
}

bool plain_read(struct move_list *list, const char *text, const char *end, bool is_item)
{
    struct reader reader = {list, text, end, list->count, .is_item = is_item};
    struct line line = {0};
    while (reader.at < end) {
        const bool follows_opening = line.stop == '[';
        const char *begin = reader.at, *visible = begin;
        while (*visible == ' ' || *visible == '\t')
            visible++;
        if (!line.stop && (*visible == '`' || *visible == '~') && line_is_fence(visible))
            reader.at = MIN(line_end(visible), end);
        read_line(&reader, follows_opening, &line);
        if (line.stop == '[' && has_moves(&reader) && !reader.has_brackets)
            return move_list_refuse(list, FAULT_WORDING, line.end,
                                    "has square brackets, but the moves stand outside them");
        reader.has_brackets |= line.stop == '[';
        if (follows_opening && !line.stop && !line.strays)
            return refuse_cut_off(list, begin - 1);
        /* An innermost pair adds no depth. */
        reader.depth += follows_opening && !line.is_enclosed;
        if (!take_commented_headers(&reader, begin, line.end) || !take_line(&reader, &line))
            return false;
        if (line.stop == ']' && !line.is_enclosed && reader.depth) {
            reader.is_closed |= --reader.depth < reader.list_depth;
            reader.has_tuples = false;
        }
    }
    return line.stop == '[' ? refuse_cut_off(list, line.end) : check_whole(&reader, text);
}

void plain_finish(struct move_list *list)
{
    if (!list->open_count)
        return;
    /* Two values that count 1, 2 may well be disks. */
    const bool are_enough = list->count >= 3 || list->says_move || list->fault;
    const struct move_place no_step = list->no_step, no_disk = list->no_disk;
    unsigned role = list->leads ? list->leads : list->headed;
    if (role != ROLE_STEP && role != ROLE_DISK) {
        bool all_count = !no_step.at && list->open_count >= list->count && are_enough;
        /* Numbers that count up past the disks are steps, even if a later one is wrong. */
        role = all_count || (no_step.at && no_disk.at && no_step.index > no_disk.index) ? ROLE_STEP
                                                                                        : ROLE_DISK;
    }
    for (size_t i = 0; i < list->count; i++)
        if (list->moves[i].disk & OPEN_VALUE)
            list->moves[i].disk = role == ROLE_STEP ? 0 : list->moves[i].disk ^ OPEN_VALUE;
    const struct move_place wrong = role == ROLE_STEP ? no_step : no_disk;
    if (!wrong.at || list->error.code == PROBLEM_INTERNAL)
        return;
    list->count = wrong.index;
    if (role == ROLE_STEP)
        refuse_step(list, wrong.at);
    else
        move_list_refuse_disk(list, wrong.at);
}
