#include <ctype.h>
#include <strings.h>

#include "input/text.h"
#include "puzzles/hanoi/notation.h"

enum word_kind { WORD_OF_MOVE, WORD_OF_TOTAL, WORD_OF_HEADER };

/* clang-format off */
#define WORD(text, kind, role) {text, sizeof(text) - 1, kind, role}
static const struct word {
    const char *text;
    size_t length;
    enum word_kind kind;
    unsigned role;
} words[] = {
    WORD("disk", WORD_OF_MOVE, ROLE_DISK),     WORD("disc", WORD_OF_MOVE, ROLE_DISK),
    WORD("from", WORD_OF_MOVE, ROLE_FROM),     WORD("to", WORD_OF_MOVE, ROLE_TO),
    WORD("step", WORD_OF_MOVE, ROLE_STEP),     WORD("move", WORD_OF_MOVE, 0),
    WORD("peg", WORD_OF_MOVE, 0),              WORD("rod", WORD_OF_MOVE, 0),
    WORD("pole", WORD_OF_MOVE, 0),             WORD("tower", WORD_OF_MOVE, 0),
    WORD("total", WORD_OF_TOTAL, 0),           WORD("moves", WORD_OF_TOTAL, 0),
    WORD("source", WORD_OF_HEADER, ROLE_FROM), WORD("src", WORD_OF_HEADER, ROLE_FROM),
    WORD("origin", WORD_OF_HEADER, ROLE_FROM), WORD("target", WORD_OF_HEADER, ROLE_TO),
    WORD("dest", WORD_OF_HEADER, ROLE_TO),     WORD("destination", WORD_OF_HEADER, ROLE_TO),
    WORD("dst", WORD_OF_HEADER, ROLE_TO),      WORD("ring", WORD_OF_HEADER, ROLE_DISK),
    WORD("start", WORD_OF_HEADER, ROLE_FROM),  WORD("end", WORD_OF_HEADER, ROLE_TO),
};
/* clang-format on */

static const char wide_arrows[] = "→⟶⇒⟹➔➜➝➞➡";
static const char wide_dashes[] = "−‐‑–—─━";
static const char wide_punctuation[] = "‘’“”«»•·…，：；、。（）│\uFEFF\uFE0F";

struct scan {
    const struct pegs *pegs;
    struct phrase *phrase;
    enum { AFTER_OTHER, AFTER_NUMBER, AFTER_TOTAL } after; /* punctuation aside */
};

static void note(struct span *first, const char *text, size_t length)
{
    if (!first->text)
        *first = (struct span){text, length};
}

static void note_start(struct phrase *phrase, const char *at)
{
    if (!phrase->start)
        phrase->start = at;
}

static const char *take_value(struct scan *scan, const char *at, size_t length)
{
    struct phrase *phrase = scan->phrase;
    struct value value = {{at, length}, .is_number = true, .roles = phrase->last_roles};
    for (size_t i = 0; i < length && (value.is_number = is_digit(at[i])); i++)
        value.number = MIN(value.number * 10 + (uint64_t)(at[i] - '0'), UINT32_MAX);
    if (value.is_number && at[length] == '.' && is_digit(at[length + 1]))
        note(&phrase->sign, at, length + 2);
    note_start(phrase, at);
    if (phrase->count < PHRASE_VALUES_MAX)
        phrase->values[phrase->count] = value;
    phrase->count++;
    phrase->last_roles = 0;
    phrase->is_total |= value.is_number && scan->after == AFTER_TOTAL;
    scan->after = value.is_number ? AFTER_NUMBER : AFTER_OTHER;
    return at + length;
}

static void note_column(struct phrase *phrase, unsigned role)
{
    phrase->repeats_column |= (phrase->columns & role) != 0;
    phrase->is_disordered |= role && phrase->columns >= 2 * role;
    phrase->columns |= role;
}

static const struct word *find_word(const char *at, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (words[i].length == length && words[i].text[0] == (*at | 0x20) &&
            strncasecmp(words[i].text, at, length) == 0)
            return &words[i];
    return NULL;
}

static bool starts_a_word_of_move(const char *at, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (words[i].kind == WORD_OF_MOVE && strncasecmp(words[i].text, at, length) == 0)
            return true;
    return false;
}

static const char *take_word(struct scan *scan, const char *at, size_t length)
{
    struct phrase *phrase = scan->phrase;
    const struct word *word = find_word(at, length);
    bool is_of_total = word && word->kind == WORD_OF_TOTAL;
    phrase->is_total |= is_of_total && scan->after == AFTER_NUMBER;
    scan->after = is_of_total ? AFTER_TOTAL : AFTER_OTHER;
    if (is_of_total && word->text[0] == 'm' && at[length + strspn(at + length, " \t")] == '=') {
        phrase->assigns = true;
        return at + length;
    }
    phrase->starts_with_from |= !phrase->start && word && word->role == ROLE_FROM;
    note_start(phrase, at);
    phrase->words++;
    phrase->unknown_words += !word;
    note_column(phrase, word ? word->role : 0);
    if (word && word->kind == WORD_OF_MOVE) {
        phrase->roles |= word->role;
        phrase->last_roles |= word->role;
    } else {
        phrase->strays++;
        note(&phrase->stray, at, length);
        if (phrase->last_roles & (ROLE_FROM | ROLE_TO))
            note(&phrase->named, at, length);
        phrase->ends_in_part = starts_a_word_of_move(at, length) && !*skip_gap(at + length, false);
    }
    return at + length;
}

/* A letter alone is taken for a peg, so that a wrong one is refused and not skipped as a word.
 * The exception is a variable, as in "N = 3". */
static const char *take_letters(struct scan *scan, const char *at)
{
    const char *end = at;
    while (is_letter(end) || (*end == '\'' && is_letter(end + 1))) {
        end += *end & 0x80 ? utf8_character_size(end) : 1;
        /* As in fromPeg. */
        if (isupper((unsigned char)*end) && islower((unsigned char)end[-1]) &&
            find_word(at, (size_t)(end - at)))
            break;
    }
    if (end - at > 1)
        return take_word(scan, at, (size_t)(end - at));
    const char *next = end + strspn(end, " \t");
    if (!scan->phrase->count && (*next == ':' || (*next == '=' && next[1] != '>')))
        return take_word(scan, at, 1);
    scan->phrase->letters++;
    return take_value(scan, at, 1);
}

static const char *take_arrow(struct scan *scan, const char *at, size_t length)
{
    note_start(scan->phrase, at);
    scan->phrase->has_arrow = true;
    scan->phrase->last_roles |= ROLE_TO;
    return at + length;
}

static bool is_among(const char *characters, const char *at, size_t size)
{
    return memmem(characters, strlen(characters), at, size) != NULL;
}

static const char *take_wide_sign(struct scan *scan, const char *at)
{
    size_t size = MAX(utf8_character_size(at), 1);
    if (is_among(wide_arrows, at, size))
        return take_arrow(scan, at, size);
    if (is_among(wide_dashes, at, size))
        note(&scan->phrase->sign, at, size);
    else if (!wide_space_size(at) && !is_among(wide_punctuation, at, size))
        return take_word(scan, at, size);
    return at + size;
}

static const char *take_sign(struct scan *scan, const char *at)
{
    struct phrase *phrase = scan->phrase;
    if (*at == '-' || *at == '=') {
        size_t length = strspn(at, *at == '-' ? "-" : "=");
        if (at[length] == '>')
            return take_arrow(scan, at, length + 1);
        bool is_bullet = !phrase->start && length == 1 && at[1] == ' ';
        if (*at == '-' && !is_bullet)
            note(&phrase->sign, at, length);
        return at + length;
    }
    if (*at == '>' && phrase->count && !phrase->sign.text)
        return take_arrow(scan, at, 1);
    /* An ampersand before a name would be a form's next field. */
    if (*at == '&' && is_letter(at + 1))
        return take_arrow(scan, at, 1);
    phrase->has_separator |= strchr(",;|\t", *at) != NULL;
    if (*at == '<')
        note(&phrase->sign, at, 1);
    if ((*at == '.' || *at == ')') && scan->after == AFTER_NUMBER &&
        phrase->count <= PHRASE_VALUES_MAX)
        phrase->values[phrase->count - 1].is_ordinal = true;
    return at + 1;
}

/* As in "Here is a solution": between words that no move has, it is no peg. */
static bool is_article(const struct phrase *phrase, const char *at)
{
    if (!phrase->strays || !starts_with(at, "a "))
        return false;
    size_t length = strspn(at + 2, "abcdefghijklmnopqrstuvwxyz");
    return length > 1 && !find_word(at + 2, length);
}

const char *phrase_read(const char *text, bool is_enclosed, const struct pegs *pegs,
                        struct phrase *phrase)
{
    struct scan scan = {pegs, phrase, AFTER_OTHER};
    *phrase = (struct phrase){0};
    for (const char *at = text;;) {
        size_t length = pegs_match(pegs, at);
        if (!pegs->is_listed && is_article(phrase, at)) {
            at = take_word(&scan, at, 1);
        } else if (length) {
            at = take_value(&scan, at, length);
        } else if (*at == ' ') {
            at++;
        } else if (is_digit(*at)) {
            while (is_digit(at[length]))
                length++;
            at = take_value(&scan, at, length);
        } else if (!*at || *at == '[' || *at == ']') {
            return at;
        } else if (*at == '#' || is_line_end(*at)) {
            if (!is_enclosed)
                return at;
            at = *at == '#' ? line_end(at) : at + 1;
        } else if (is_letter(at)) {
            at = take_letters(&scan, at);
        } else {
            at = *at & 0x80 ? take_wide_sign(&scan, at) : take_sign(&scan, at);
        }
    }
}
