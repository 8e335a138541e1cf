#include "puzzles/hanoi/notation.h"

#include <ctype.h>
#include <stdlib.h>

#include "input/text.h"

enum { SPAN_SHOWN = 24 };

struct total {
    const char *at;
    uint64_t number;
};

struct reader {
    struct move_list *list;
    struct problem *error;
    bool is_item;      /* of a list, so it holds one move and nothing else */
    bool has_brackets; /* so only they hold moves */
    size_t first;      /* the index of this text's first move */
    const char *rest;  /* after the current phrase */

    size_t depth, list_depth; /* of brackets: here, and around the first move */
    bool is_closed;           /* the brackets around the moves */
    bool has_words, has_empty_pair;
    const char *pegs_first; /* a header that puts no column before the pegs */
    const char *aside;      /* the first thing after a move that is none */
    struct total totals[2]; /* the first, and one that differs from it */
};

static bool has_moves(const struct reader *reader)
{
    return reader->list->count > reader->first;
}

static bool blame(struct move_list *list, const char *at)
{
    list->fault = (struct move_place){at, list->count};
    return false;
}

static bool show_forms(const struct reader *reader, const char *at)
{
    problem_append(reader->error,
                   ". Write %s, such as \"A C\", \"A -> C\", \"Move disk 1 from A to "
                   "C\" or \"[1, 0, 2]\" for disk, from and to",
                   reader->is_item ? "one move" : "one move to a line or to a pair of brackets");
    return blame(reader->list, at);
}

static bool refuse(const struct reader *reader, const char *at, const char *detail)
{
    problem_set(reader->error, PROBLEM_INVALID_FIELD, "%s", detail);
    return show_forms(reader, at);
}

static bool refuse_span(const struct reader *reader, struct span span, const char *detail)
{
    problem_set(reader->error, PROBLEM_INVALID_FIELD, "has \"%.*s\"%s",
                utf8_prefix(span.text, MIN(span.length, SPAN_SHOWN)), span.text, detail);
    return show_forms(reader, span.text);
}

static bool refuse_peg(const struct reader *reader, struct span name)
{
    pegs_refuse(reader->list->pegs, name.text, name.length, reader->error);
    return blame(reader->list, name.text);
}

static bool refuse_cut_off(const struct reader *reader, const char *at)
{
    problem_set(reader->error, PROBLEM_INVALID_FIELD,
                "looks cut off; complete the last move, and close any list");
    return blame(reader->list, at);
}

/* Refuses a move that lacks something, as cut off if it is the last of several. */
static bool refuse_short(const struct reader *reader, const char *at, const char *detail)
{
    const char *rest = reader->rest;
    while (*rest && !isalnum((unsigned char)*rest))
        rest++;
    return has_moves(reader) && !*rest ? refuse_cut_off(reader, at) : refuse(reader, at, detail);
}

static bool refuse_disk(struct move_list *list, struct move_place place, struct problem *error)
{
    problem_set(error, PROBLEM_INVALID_FIELD, "names a disk that is not among the puzzle's %u",
                list->disks);
    list->fault = place;
    return false;
}

static bool refuse_step(struct move_list *list, struct move_place place, struct problem *error)
{
    problem_set(error, PROBLEM_INVALID_FIELD,
                "is move %zu, but has another number; steps count 1, 2, 3", place.index + 1);
    list->fault = place;
    return false;
}

bool move_list_add(struct move_list *list, struct written_move move, struct problem *error)
{
    if (list->count == list->room) {
        size_t room = MAX(2 * list->room, 64);
        struct written_move *moves = realloc(list->moves, room * sizeof *moves);
        if (!moves)
            return problem_no_memory(error);
        list->moves = moves;
        list->room = room;
    }
    list->moves[list->count++] = move;
    return true;
}

static struct span gap_after(const struct value *value)
{
    const char *start = value->span.text + value->span.length;
    return (struct span){start, (size_t)(value[1].span.text - start)};
}

static bool are_equal(struct span one, struct span other)
{
    return one.length == other.length && memcmp(one.text, other.text, one.length) == 0;
}

/* As in "(1,2) (1,3)", which is not step 1 and disk 2. */
static bool looks_like_two_moves(const struct phrase *phrase)
{
    const struct value *values = phrase->values;
    if (phrase->count != 4 || phrase->roles || phrase->has_arrow || !values[2].is_number)
        return false;
    struct span first = gap_after(values), middle = gap_after(values + 1);
    return are_equal(first, gap_after(values + 2)) && !are_equal(first, middle) &&
           (strspn(middle.text, " \t:") < middle.length || *first.text == ',');
}

/* Whether the phrase has the words and the number of values that a move of this text has. */
static bool check_wording(const struct reader *reader, const struct phrase *phrase)
{
    struct move_list *list = reader->list;
    const char *sign = phrase->sign.text;
    if (sign && *sign == '<' && (sign[1] == '/' || is_letter(sign + 1)))
        return refuse(reader, sign, "has a tag; remove it, or give it a line of its own");
    if (sign)
        return refuse_span(reader, phrase->sign,
                           ", but a move has no minus signs, fractions or backward arrows");
    bool lacks_values = phrase->count < MAX(list->values, 2);
    if (phrase->strays && lacks_values && !list->values && phrase->has_arrow)
        return refuse_peg(reader, phrase->stray);
    if (phrase->named.text && !list->values)
        return refuse_peg(reader, phrase->named);
    if (phrase->strays && lacks_values &&
        !*skip_gap(phrase->stray.text + phrase->stray.length, false))
        return refuse_short(reader, phrase->start, "is not a whole move");
    if (phrase->strays)
        return refuse_span(reader, phrase->stray,
                           ", which is neither one of the pegs nor a word of a move");
    if (phrase->count < 2 || phrase->last_roles)
        return refuse_short(reader, phrase->start, "is not a whole move");
    if (phrase->count > PHRASE_VALUES_MAX || looks_like_two_moves(phrase))
        return refuse(reader, phrase->start,
                      "holds more than one move, or too many values for one");
    if (lacks_values)
        return refuse_short(reader, phrase->start, "has fewer values than the moves before it");
    if (list->values && phrase->count > list->values)
        return refuse(reader, phrase->start, "has more values than the moves before it");
    list->values = phrase->count;
    return true;
}

/* The role of the first of three values, as far as this move shows it. */
static unsigned leading_role(const struct reader *reader, const struct value *first)
{
    if (first->roles & (ROLE_STEP | ROLE_DISK))
        return first->roles & ROLE_STEP ? ROLE_STEP : ROLE_DISK;
    if (first->is_ordinal)
        return ROLE_STEP;
    return reader->has_brackets ? ROLE_DISK : 0;
}

/* `role` is 0 for a step or a disk. */
static bool read_number(const struct reader *reader, const struct value *value, unsigned role,
                        struct written_move *move)
{
    struct move_list *list = reader->list;
    const struct move_place place = {value->span.text, list->count};
    if (!value->is_number)
        return refuse_span(reader, value->span, " where the number of a step or a disk belongs");
    bool counts = value->number == list->count + 1;
    bool is_disk = value->number >= 1 && value->number <= list->disks;
    if (role == ROLE_STEP && !counts)
        return refuse_step(list, place, reader->error);
    if (role == ROLE_DISK && !is_disk)
        return refuse_disk(list, place, reader->error);
    list->open += !role;
    if (!role && !counts && !list->no_step.at)
        list->no_step = place;
    if (!role && !is_disk && !list->no_disk.at)
        list->no_disk = place;
    if (role != ROLE_STEP)
        move->disk = (uint8_t)value->number;
    return true;
}

static bool read_value(const struct reader *reader, const struct value *value, unsigned role,
                       struct written_move *move)
{
    struct move_list *list = reader->list;
    if (value->roles == (ROLE_DISK | ROLE_FROM))
        return refuse(reader, value->span.text, "says disk, but no number follows that word");
    if (value->roles & ~role || (role == ROLE_FROM && value->is_ordinal && list->values == 2))
        return refuse(reader, value->span.text,
                      "does not give its values in the order step, disk, from, to, or lacks a peg");
    if (role < ROLE_FROM)
        return read_number(reader, value, role, move);
    if (value->is_number && !list->numbered.at)
        list->numbered = (struct move_place){value->span.text, list->count};
    return pegs_mention(list->pegs, value->span.text, value->span.length,
                        role == ROLE_FROM ? &move->from : &move->to, reader->error) ||
           blame(list, value->span.text);
}

static bool refuse_header(const struct reader *reader, const char *at)
{
    return refuse(reader, at, "is a header whose columns are not in the order disk, from, to");
}

static bool read_move(struct reader *reader, const struct phrase *phrase)
{
    struct move_list *list = reader->list;
    if (reader->aside)
        return refuse(reader, reader->aside, "is no move, but stands between moves");
    if (has_moves(reader) && reader->is_item)
        return refuse(reader, phrase->start, "holds more than one move");
    if (has_moves(reader) &&
        (reader->is_closed || reader->depth != reader->list_depth || phrase->assigns))
        return refuse(reader, phrase->start, "starts a second list of moves");
    reader->list_depth = reader->depth;
    if (!check_wording(reader, phrase))
        return false;
    if (reader->pegs_first && phrase->count > 2)
        return refuse_header(reader, reader->pegs_first);

    unsigned roles[] = {ROLE_STEP, ROLE_DISK, ROLE_FROM, ROLE_TO};
    if (phrase->count == 3) {
        unsigned role = leading_role(reader, phrase->values);
        if (role && list->leads && role != list->leads)
            return refuse(reader, phrase->start,
                          "mixes moves that start with a step and moves that start with a disk");
        list->leads |= role;
        roles[1] = list->leads;
    }
    struct written_move move = {0};
    for (size_t i = 0; i < phrase->count; i++)
        if (!read_value(reader, &phrase->values[i], roles[COUNT_OF(roles) - phrase->count + i],
                        &move))
            return false;
    return move_list_add(list, move, reader->error);
}

/* A header may also say whether three values start with the step or the disk. */
static bool read_header(struct reader *reader, const struct phrase *phrase, size_t max_words)
{
    bool is_prose = phrase->unknown_words > 1 && !phrase->has_separator;
    if (phrase->count > phrase->letters || phrase->repeats_column || is_prose ||
        phrase->words > max_words || (~phrase->columns & (ROLE_FROM | ROLE_TO)))
        return true;
    if (phrase->is_disordered)
        return refuse_header(reader, phrase->start);
    if (phrase->starts_with_from && phrase->has_separator)
        reader->pegs_first = phrase->start;
    if (phrase->strays <= 1 && !has_moves(reader))
        reader->list->headed = phrase->columns & (ROLE_STEP | ROLE_DISK);
    return true;
}

/* As in "AC". */
static bool joins_two_pegs(const struct pegs *pegs, struct span word)
{
    return word.length == 2 && pegs_find(pegs, word.text, 1) != NO_PEG &&
           pegs_find(pegs, word.text + 1, 1) != NO_PEG;
}

/* Whether a line with at most one value is more likely a spoiled move than a remark. */
static bool looks_like_a_move(const struct reader *reader, const struct phrase *phrase)
{
    const struct value *value = phrase->values;
    if (!phrase->words ||
        (phrase->strays == 1 && joins_two_pegs(reader->list->pegs, phrase->stray)))
        return true;
    bool names_disk = phrase->count && value->roles & ROLE_DISK;
    if (names_disk && phrase->roles & (ROLE_FROM | ROLE_TO) &&
        (value->is_number || !phrase->strays))
        return true;
    if (names_disk && phrase->strays == 1 && phrase->stray.text > value->span.text)
        return true;
    bool has_long_name = phrase->count && !value->is_number && value->span.length > 1;
    if (has_long_name && phrase->strays == 1 && !reader->has_brackets)
        return true;
    if (!has_moves(reader))
        return false;
    return phrase->strays ? phrase->strays == 1 && phrase->ends_in_part
                          : phrase->count || phrase->roles || phrase->words == 1;
}

/* Takes what may stand above the first move and below the last. */
static bool read_aside(struct reader *reader, const struct phrase *phrase)
{
    enum { HEADER_WORDS_MAX = 8 };
    const struct value *value = phrase->values;
    if (reader->is_item)
        return refuse(reader, phrase->start, "is not a whole move");
    if (has_moves(reader) && !reader->aside)
        reader->aside = phrase->start;
    if (phrase->count == 1 && value->is_number &&
        (phrase->is_total || (!phrase->words && !phrase->sign.text))) {
        struct total *total = &reader->totals[reader->totals[0].at != NULL];
        if (!reader->totals[0].at || value->number != reader->totals[0].number)
            *total = (struct total){value->span.text, value->number};
        return true;
    }
    reader->has_words = true;
    if (!looks_like_a_move(reader, phrase))
        return read_header(reader, phrase, HEADER_WORDS_MAX);
    if (phrase->named.text && !has_moves(reader))
        return refuse_peg(reader, phrase->named);
    return refuse_short(reader, phrase->start, "is not a whole move between two of the pegs");
}

static bool read_phrase(struct reader *reader, const struct phrase *phrase, bool is_enclosed)
{
    if (phrase->assigns && !phrase->count && has_moves(reader))
        reader->is_closed = true;
    if (!phrase->count && !phrase->words) {
        reader->has_empty_pair |= is_enclosed;
        if (is_enclosed && has_moves(reader) && !reader->aside)
            reader->aside = reader->rest;
        return true;
    }
    if (!is_enclosed && phrase->count < 2 && !phrase->strays && *reader->rest == '#' &&
        is_digit(reader->rest[1]))
        return refuse(reader, reader->rest, "has # before a number, but # starts a comment");
    size_t values = phrase->count - (phrase->strays ? phrase->letters : 0);
    if (values < 2 && !phrase->has_arrow && !(is_enclosed && values))
        return read_aside(reader, phrase);
    if (is_enclosed != reader->has_brackets)
        return refuse(reader, phrase->start,
                      "has values or an arrow outside the square brackets that hold the moves");
    return read_move(reader, phrase);
}

/* The next square bracket that is in no comment and no peg's name, or the end of the text. */
static const char *next_bracket(const struct pegs *pegs, const char *at)
{
    for (;;) {
        if (!pegs->has_brackets)
            at += strcspn(at, "[]#");
        size_t length = pegs->has_brackets ? pegs_match(pegs, at) : 0;
        if (!length && (!*at || *at == '[' || *at == ']'))
            return at;
        if (length)
            at += length;
        else
            at = *at == '#' ? line_end(at) : at + utf8_character_size(at);
    }
}

static bool read_comment(struct reader *reader, const char *at)
{
    if (is_spreadsheet_error(at))
        return refuse_span(reader, (struct span){at, strcspn(at, " \t,;\r\n")},
                           ", a spreadsheet's error, in place of a value");
    reader->rest = line_end(at);
    if (has_moves(reader))
        return true;
    /* A comment that is nothing but a header, or has one in brackets, is one. */
    struct phrase phrase;
    const char *bracket = memchr(at, '[', (size_t)(reader->rest - at));
    phrase_read((bracket ? bracket : at) + 1, false, reader->list->pegs, &phrase);
    return phrase.unknown_words > 1 || phrase.words < 3 || read_header(reader, &phrase, SIZE_MAX);
}

/* Takes the bracket, comment or line end at `rest`, with any move that it encloses. */
static bool read_boundary(struct reader *reader)
{
    const struct pegs *pegs = reader->list->pegs;
    const char *at = reader->rest++;
    if (*at == '#')
        return read_comment(reader, at);
    if (*at == ']' && reader->depth)
        reader->is_closed |= --reader->depth < reader->list_depth;
    if (*at != '[')
        return true;
    const char *next = next_bracket(pegs, at + 1);
    if (*next == '[') {
        reader->depth++;
        return true;
    }
    if (!*next)
        return refuse_cut_off(reader, at);
    struct phrase phrase;
    reader->rest = phrase_read(at + 1, true, pegs, &phrase);
    if (!read_phrase(reader, &phrase, true))
        return false;
    reader->rest += *reader->rest == ']';
    return true;
}

static bool check_whole(const struct reader *reader, const char *text)
{
    struct move_list *list = reader->list;
    const char *end = reader->rest;
    while (end > text && isspace((unsigned char)end[-1]))
        end--;
    if (reader->depth && !reader->is_item)
        return refuse_cut_off(reader, end);
    bool says_none = reader->has_empty_pair || reader->totals[0].at || end == text;
    if (!has_moves(reader) && (reader->is_item || reader->has_words || !says_none))
        return refuse(reader, skip_gap(text, false),
                      reader->is_item ? "holds no move" : "holds no move, nor does another");
    for (const struct total *total = reader->totals; total < reader->totals + 2; total++) {
        if (!total->at || total->number == list->count)
            continue;
        problem_set(reader->error, PROBLEM_INVALID_FIELD,
                    "gives %.*s as the total, but the moves number %zu",
                    (int)MIN(strspn(total->at, "0123456789"), SPAN_SHOWN), total->at, list->count);
        if (total->at == reader->aside)
            problem_append(reader->error, "; or it is a last move that was cut off");
        return blame(list, total->at);
    }
    return true;
}

static bool read_open_text(struct move_list *list, const char *text, bool is_item,
                           struct problem *error)
{
    struct reader reader = {list, error, is_item, .first = list->count, .rest = text};
    const char *escape = strchr(text, '\x1B');
    if (escape)
        return refuse(&reader, escape, "has a terminal's colour or control codes; remove them");
    for (const char *at = text; !reader.has_brackets && *(at = next_bracket(list->pegs, at)); at++)
        reader.has_brackets = *at == '[';
    for (bool starts_line = true; *reader.rest;) {
        const char *visible = reader.rest;
        while (*visible == ' ' || *visible == '\t')
            visible++;
        if (starts_line && (*visible == '`' || *visible == '~') && line_is_fence(visible))
            reader.rest = line_end(visible);
        struct phrase phrase;
        reader.rest = phrase_read(reader.rest, false, list->pegs, &phrase);
        starts_line = is_line_end(*reader.rest);
        if (!read_phrase(&reader, &phrase, false) || (*reader.rest && !read_boundary(&reader)))
            return false;
        if (reader.has_empty_pair && has_moves(&reader) && !reader.aside)
            return refuse(&reader, reader.rest, "has a move after empty brackets");
    }
    return check_whole(&reader, text);
}

static bool read_text(struct move_list *list, const char *text, bool is_item, struct problem *error)
{
    if (!pegs_open_text(list->pegs, text, error))
        return false;
    bool is_read = read_open_text(list, text, is_item, error);
    pegs_close_text(list->pegs);
    return is_read;
}

bool move_list_add_text(struct move_list *list, const char *one_move, struct problem *error)
{
    size_t index = list->count;
    if (read_text(list, one_move, true, error))
        return true;
    list->fault.index = index;
    return false;
}

bool move_list_read(struct move_list *list, const char *text, struct problem *error)
{
    return read_text(list, text, false, error);
}

bool move_list_finish(struct move_list *list, struct problem *error)
{
    if (!list->open)
        return true;
    unsigned leads = list->leads ? list->leads : list->headed;
    bool all_count = !list->no_step.at && list->open == list->count && list->count >= 3;
    if (leads == ROLE_STEP || (leads != ROLE_DISK && all_count)) {
        for (size_t i = 0; i < list->count; i++)
            list->moves[i].disk = 0;
        return !list->no_step.at || refuse_step(list, list->no_step, error);
    }
    if (!list->no_disk.at)
        return true;
    /* Numbers that count up past the disks are steps, and one of them is wrong. */
    if (!list->leads && list->no_step.at && list->no_step.index > list->no_disk.index)
        return refuse_step(list, list->no_step, error);
    return refuse_disk(list, list->no_disk, error);
}
