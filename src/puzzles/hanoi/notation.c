/* A notation is a template of a line, such as "원판 {disk}: {from} --> {to}". This file reads a
 * text by one, and infers one from a text: a program writes every move alike. */
#include <ctype.h>
#include <strings.h>

#include "puzzles/hanoi/moves.h"

enum slot { STEP, DISK, FROM, TO, SLOTS };
static const char *const placeholders[SLOTS] = {"{step}", "{disk}", "{from}", "{to}"};

enum { BY_ARROW = 2 * ROLE_TO }; /* beside a role */

enum {
    PROMPT_BYTES = 4096,  /* a prompt is looked for this far into the text, which keeps it linear */
    LINE_BYTES_MAX = 400, /* of a line to infer from */
    VALUES_MAX = 12,
    RUN_ENOUGH = 1000, /* lines, after which inference looks no further */
};

bool notation_is_valid(const char *notation)
{
    for (enum slot slot = 0; slot < SLOTS; slot++) {
        const char *at = strcasestr(notation, placeholders[slot]);
        if (at ? strcasestr(at + 1, placeholders[slot]) != NULL : slot >= FROM)
            return false;
    }
    return strlen(notation) < NOTATION_SIZE;
}

static const char *skip_spaces(const char *at)
{
    for (size_t size; !is_line_end(*at) && (size = gap_size(at, false));)
        at += size;
    return at;
}

/* Takes the next line that is not blank, without the white space before it. */
static bool next_line(struct span *line, const char *end)
{
    line->text = skip_gap(line->text + line->length, false);
    if (line->text >= end)
        return false;
    line->length = (size_t)(MIN(line_end(line->text), end) - line->text);
    return true;
}

static size_t digits_size(const char *at)
{
    size_t size = 0;
    while (is_digit(at[size]))
        size++;
    return size;
}

/* A number, a word, or one character. An East Asian word is taken a letter at a time, since a peg's
 * name may stand inside it. */
static size_t piece_size(const char *at)
{
    size_t size = is_digit(*at) ? digits_size(at) : is_east_asian(at) ? 0 : word_size(at);
    return size ? size : *at & 0x80 ? MAX(utf8_character_size(at), 1) : 1;
}

static uint128 number_at(const char *at)
{
    struct integer value;
    integer_scan(at, &value);
    return value.magnitude;
}

static bool is_peg_number(const struct pegs *pegs, struct span span)
{
    return !pegs->is_listed && is_digit(*span.text) && number_at(span.text) <= pegs->count &&
           (span.length == 1 || *span.text != '0');
}

/* Reading by a notation. */

enum fit { NO_FIT, FITS, FITS_BUT_FOR_PEG };

static bool are_same_letter(const char *one, const char *other, size_t size)
{
    char folded[2][8];
    if (size == 1)
        return tolower((unsigned char)*one) == tolower((unsigned char)*other);
    if (utf8_character_size(other) != size)
        return false;
    utf8_fold_case(one, size, folded[0]);
    utf8_fold_case(other, size, folded[1]);
    return memcmp(folded[0], folded[1], size) == 0;
}

/* What stands at `at` in the place of a peg; nothing if it is no word or number. `next` is the
 * notation's next character, which may touch the name, as in "{from}{to}". */
static struct span peg_at(const struct pegs *pegs, const char *at, char next, bool *is_known)
{
    struct span span = {at, pegs_match(pegs, at)};
    if (!span.length && next && next != ' ' && next != '*')
        span.length = pegs_match_start(pegs, at);
    *is_known = span.length > 0;
    if (*is_known)
        return span;
    span.length = is_digit(*at) ? digits_size(at) : word_size(at);
    *is_known = is_peg_number(pegs, span);
    return span;
}

static enum fit fit_line(const struct pegs *pegs, const char *at, const char *end,
                         const char *notation, struct span values[SLOTS + 1])
{
    size_t known_pegs = 0, short_pegs = 0;
    for (;;) {
        at = skip_spaces(at);
        notation = skip_gap(notation, false);
        if (*notation == '*' ? !*skip_gap(notation + 1, false) : !*notation && at >= end)
            break;
        if (!*notation || at >= end)
            return NO_FIT;
        enum slot slot = *notation == '{' ? STEP : SLOTS;
        while (slot < SLOTS &&
               strncasecmp(notation, placeholders[slot], strlen(placeholders[slot])) != 0)
            slot++;
        if (slot == SLOTS) {
            size_t size = *notation & 0x80 ? utf8_character_size(notation) : 1;
            if (strncmp(notation, at, size) != 0 && !are_same_letter(notation, at, size))
                return NO_FIT;
            notation += size;
            at += size;
            continue;
        }
        notation += strlen(placeholders[slot]);
        bool is_known = false;
        values[slot] = slot < FROM ? (struct span){at, digits_size(at)}
                                   : peg_at(pegs, at, *notation, &is_known);
        if (!values[slot].length)
            return NO_FIT;
        known_pegs += is_known;
        short_pegs += slot >= FROM && (values[slot].length == 1 || is_digit(*at));
        at += values[slot].length;
    }
    values[SLOTS] = (struct span){at, (size_t)(MAX(end, at) - at)}; /* what a last * took */
    /* Two long words that are no pegs, such as "Total moves", are no move at all. */
    return known_pegs == 2 ? FITS : known_pegs || short_pegs == 2 ? FITS_BUT_FOR_PEG : NO_FIT;
}

static bool fits_after_prompt(const struct pegs *pegs, struct span line, const char *notation,
                              struct span values[SLOTS + 1])
{
    const char *end = line.text + line.length;
    for (const char *at = line.text; (at += piece_size(at)) < end;)
        if (fit_line(pegs, at, end, notation, values) == FITS)
            return true;
    return false;
}

/* Whether skipped text could be a move: it has an arrow or names two pegs, and is no heading. */
static bool may_be_move(const struct pegs *pegs, struct span text, bool has_names)
{
    const char *end = text.text + text.length;
    while (end > text.text && strchr(" \t*", end[-1]))
        end--;
    if (end == text.text || end[-1] == ':')
        return false;
    unsigned mentions = 0, articles = 0;
    for (const char *at = text.text; at < end;) {
        struct token token = next_token(pegs, at);
        struct span span = token.span;
        if (span.text >= end)
            break;
        if ((token.kind == TOKEN_ARROW && *span.text != '&') ||
            (token.kind == TOKEN_WORD && joins_two_pegs(pegs, span) &&
             isupper((unsigned char)*span.text)))
            return true;
        bool is_article = token.kind == TOKEN_PEG && span.length == 1 && *span.text == 'a';
        articles |= is_article;
        mentions += token.kind == TOKEN_PEG
                        ? !is_article
                        : token.kind == TOKEN_NUMBER && !has_names && is_peg_number(pegs, span);
        /* A comment is looked into too. */
        at = span.text + (token.kind == TOKEN_COMMENT ? 1 : span.length);
    }
    return mentions + articles >= 2;
}

/* A number alone on a line must be the count. `*count` is the last one so far. */
static bool is_other_count(struct span line, uint128 *count)
{
    if (!is_digit(*line.text) || strspn(line.text, "0123456789.,e+ \t") < line.length)
        return false;
    struct integer value;
    const char *rest = integer_scan(line.text, &value);
    if (strchr(" \t,", *rest) && rest + strspn(rest, " \t,") < line.text + line.length)
        return false; /* several numbers */
    bool differs = *rest == '.' || (*count != UINT128_MAX && *count != value.magnitude);
    *count = value.magnitude;
    return differs;
}

static bool take_move(struct move_list *list, const struct span values[SLOTS + 1], const char *at)
{
    uint128 disk = values[DISK].text ? number_at(values[DISK].text) : 0;
    if (values[DISK].text && (disk < 1 || disk > list->disks))
        return move_list_refuse_disk(list, values[DISK].text);
    return move_list_add(list, at, (uint8_t)disk, values[FROM], values[TO]);
}

bool notation_read(struct move_list *list, const char *text, const char *end, const char *notation,
                   struct evidence *evidence)
{
    const struct pegs *pegs = &list->pegs;
    uint128 count = UINT128_MAX, step = 0;
    bool has_skipped = false;
    for (struct span line = {text, 0}; next_line(&line, end);) {
        struct span values[SLOTS + 1] = {0};
        enum fit fit = fit_line(pegs, line.text, line.text + line.length, notation, values);
        if (fit != FITS && !list->count && line.text + line.length - text < PROMPT_BYTES) {
            struct span later[SLOTS + 1] = {0};
            if (fits_after_prompt(pegs, line, notation, later)) {
                memcpy(values, later, sizeof later);
                fit = FITS;
                evidence->is_interrupted = true;
            }
        }
        evidence->is_doubtful = evidence->is_doubtful || (!fit && is_other_count(line, &count)) ||
                                may_be_move(pegs, fit ? values[SLOTS] : line, evidence->has_names);
        if (!fit) {
            has_skipped = list->count > 0;
            continue;
        }
        uint128 last_step = step;
        step = values[STEP].text ? number_at(values[STEP].text) : step + 1;
        evidence->is_interrupted |= has_skipped || (list->count ? step != last_step + 1 : step > 1);
        if (!take_move(list, values, line.text))
            return false;
    }
    evidence->is_doubtful |= count != UINT128_MAX && count != list->count;
    return list->count || move_list_refuse(list, FAULT_FINAL, MIN(skip_gap(text, false), end),
                                           "starts a text in which no line fits the notation");
}

/* Inferring a notation. */

/* A line as its values, and a hash of all else. */
struct shape {
    struct span line, values[VALUES_MAX];
    size_t count, names, peg_numbers;
    uint64_t hash;
};

/* False if the line cannot be a move. Names count only in their exact case. */
static bool read_shape(const struct pegs *pegs, struct span line, struct shape *shape)
{
    const uint64_t prime = UINT64_C(0x100000001B3); /* FNV's */
    *shape = (struct shape){.line = line};
    if (line.length > LINE_BYTES_MAX)
        return false;
    for (const char *at = line.text; at < line.text + line.length;) {
        size_t name = pegs_match_start(pegs, at), piece = piece_size(at);
        unsigned peg = name >= piece ? pegs_find(pegs, at, name) : NO_PEG;
        bool is_name = peg != NO_PEG && memcmp(pegs->names[peg], at, name) == 0;
        struct span span = {at, is_name ? name : piece};
        if (is_name || is_digit(*at)) {
            if (shape->count == VALUES_MAX)
                return false;
            shape->values[shape->count++] = span;
            shape->names += !is_digit(*at);
            shape->peg_numbers += is_digit(*at) && (is_name || is_peg_number(pegs, span));
            shape->hash = (shape->hash + 1 + is_digit(*at)) * prime;
        } else {
            for (size_t i = 0; i < piece; i++)
                shape->hash = (shape->hash + (uint8_t)at[i]) * prime;
        }
        at = skip_spaces(at + span.length);
    }
    return shape->names >= 2 || shape->peg_numbers >= 2;
}

/* Gives the first line of the longest run of one shape. */
static bool find_run(const struct pegs *pegs, const char *text, const char *end, struct shape *best)
{
    struct shape shape, first = {0};
    size_t run = 0, longest = 0;
    for (struct span line = {text, 0}; longest < RUN_ENOUGH && next_line(&line, end);) {
        if (!read_shape(pegs, line, &shape)) {
            run = 0;
        } else if (!run++ || shape.hash != first.hash) {
            first = shape;
            run = 1;
        }
        /* A heading may look like the one move below it. */
        if (run > longest ||
            (run && run == longest && best->line.text[best->line.length - 1] == ':')) {
            *best = first;
            longest = run;
        }
    }
    return longest > 0;
}

/* How one value behaves over the lines of a shape. */
struct trend {
    bool changes, falls, leaves_disks;
};

static void find_trends(const struct move_list *list, const struct shape *first, const char *end,
                        struct trend trends[VALUES_MAX])
{
    struct shape shape, before = *first;
    size_t lines = 0;
    for (struct span line = {first->line.text, 0}; lines < RUN_ENOUGH && next_line(&line, end);) {
        if (!read_shape(&list->pegs, line, &shape) || shape.hash != first->hash ||
            shape.count != first->count)
            continue;
        for (size_t i = 0; i < shape.count; i++) {
            const struct span now = shape.values[i], last = before.values[i];
            trends[i].changes |=
                now.length != last.length || memcmp(now.text, last.text, now.length) != 0;
            trends[i].falls |= lines && number_at(now.text) <= number_at(last.text);
            trends[i].leaves_disks |= number_at(now.text) - 1 >= list->disks;
        }
        before = shape;
        lines++;
    }
}

/* The roles of the words and arrows before value `index`. A backward arrow counts as "from". */
static unsigned roles_before(const struct pegs *pegs, const struct shape *shape, size_t index)
{
    const char *at =
        index ? shape->values[index - 1].text + shape->values[index - 1].length : shape->line.text;
    unsigned roles = 0;
    for (struct token token; (token = next_token(pegs, at)).span.text < shape->values[index].text;
         at = token.span.text + (token.kind == TOKEN_COMMENT ? 1 : token.span.length)) {
        if (token.kind == TOKEN_ROLE_WORD || (token.kind == TOKEN_ARROW && *token.span.text != '&'))
            roles |= token.role | (token.kind == TOKEN_ARROW ? BY_ARROW : 0);
        if (*token.span.text == '<' || starts_with(token.span.text, "←"))
            roles |= ROLE_FROM | BY_ARROW;
    }
    return roles & ~(ROLE_STEP | ROLE_DISK);
}

/* Gives each value its slot, or SLOTS where it is wording. Returns how many the notation has. */
static size_t assign_slots(const struct move_list *list, const struct shape *shape,
                           const struct trend *trends, enum slot *slots, struct evidence *evidence)
{
    evidence->has_names = shape->names >= 2;
    size_t to = shape->count - 1;
    while (to && is_digit(*shape->values[to].text) == evidence->has_names)
        to--;
    if (!to || is_digit(*shape->values[to - 1].text) == evidence->has_names)
        return 0;
    const unsigned first = roles_before(&list->pegs, shape, to - 1),
                   second = roles_before(&list->pegs, shape, to);
    const bool is_backward = (second & ~BY_ARROW) == ROLE_FROM;
    evidence->is_directed = second == (ROLE_TO | BY_ARROW) ? !(first & BY_ARROW)
                                                           : second == ROLE_TO && first & ROLE_FROM;
    evidence->is_doubtful = is_backward;
    slots[to - 1] = is_backward ? TO : FROM;
    slots[to] = is_backward ? FROM : TO;

    bool has_disk = false;
    for (size_t i = 0; i + 1 < to; i++) {
        const struct span value = shape->values[i];
        if (trends[i].changes && !is_digit(*value.text))
            return 0;
        slots[i] = !trends[i].changes ? SLOTS : trends[i].falls ? DISK : STEP;
        has_disk |= slots[i] == DISK;
        /* A number that never changes may be a wrong disk, and "1." that falls a second attempt. */
        evidence->is_doubtful |= slots[i] == SLOTS && !trends[i].leaves_disks && trends[i].falls;
        evidence->is_interrupted |= slots[i] == DISK && strchr(".)", value.text[value.length]);
    }
    /* One number after the pegs may be the disk. Any others are left to a last *. */
    if (has_disk || shape->count != to + 2 || trends[to + 1].leaves_disks ||
        !trends[to + 1].changes)
        return to + 1;
    slots[to + 1] = DISK;
    return to + 2;
}

bool notation_infer(const struct move_list *list, const char *text, const char *end,
                    char notation[NOTATION_SIZE], struct evidence *evidence)
{
    struct shape shape;
    struct trend trends[VALUES_MAX] = {0};
    enum slot slots[VALUES_MAX];
    if (!find_run(&list->pegs, text, end, &shape))
        return false;
    find_trends(list, &shape, end, trends);
    const size_t count = assign_slots(list, &shape, trends, slots, evidence);

    char written[LINE_BYTES_MAX + VALUES_MAX * sizeof "{step}" + 1], *out = written;
    const char *at = shape.line.text;
    for (size_t i = 0; i < count; i++) {
        if (slots[i] == SLOTS)
            continue;
        out = stpcpy(mempcpy(out, at, (size_t)(shape.values[i].text - at)), placeholders[slots[i]]);
        at = shape.values[i].text + shape.values[i].length;
    }
    const char *last =
        count < shape.count ? shape.values[count].text : shape.line.text + shape.line.length;
    stpcpy(mempcpy(out, at, (size_t)(MAX(last, at) - at)), count < shape.count ? "*" : "");
    if (!notation_is_valid(written))
        return false;
    memcpy(notation, written, strlen(written) + 1);
    return true;
}
