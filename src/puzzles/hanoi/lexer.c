/* The tokens of a text of moves. What they mean together is for plain.c and notation.c to say. */
#include <ctype.h>
#include <strings.h>

#include "puzzles/hanoi/moves.h"

/* clang-format off */
#define WORD(text, kind, role) {text, sizeof(text) - 1, TOKEN_##kind, role}
static const struct keyword {
    const char *text;
    size_t length;
    enum token_kind kind;
    unsigned role;
} keywords[] = {
    WORD("disk", ROLE_WORD, ROLE_DISK),     WORD("disc", ROLE_WORD, ROLE_DISK),
    WORD("from", ROLE_WORD, ROLE_FROM),     WORD("to", ROLE_WORD, ROLE_TO),
    WORD("step", ROLE_WORD, ROLE_STEP),     WORD("move", MOVE, 0),
    WORD("peg", PEG_WORD, 0),               WORD("rod", PEG_WORD, 0),
    WORD("pole", PEG_WORD, 0),              WORD("tower", PEG_WORD, 0),
    WORD("total", TOTAL_WORD, 0),           WORD("moves", TOTAL_WORD, 0),
    WORD("source", HEADER_WORD, ROLE_FROM), WORD("src", HEADER_WORD, ROLE_FROM),
    WORD("origin", HEADER_WORD, ROLE_FROM), WORD("target", HEADER_WORD, ROLE_TO),
    WORD("dest", HEADER_WORD, ROLE_TO),     WORD("destination", HEADER_WORD, ROLE_TO),
    WORD("dst", HEADER_WORD, ROLE_TO),      WORD("ring", HEADER_WORD, ROLE_DISK),
    WORD("start", HEADER_WORD, ROLE_FROM),  WORD("end", HEADER_WORD, ROLE_TO),
};
/* clang-format on */

/* Any other character that is no letter counts as a word. */
static const struct {
    enum token_kind kind;
    const char *characters;
} wide_signs[] = {
    {TOKEN_ARROW, "→⟶⇒⟹➔➜➝➞➡"},
    {TOKEN_SIGN, "−‐‑–—─━←⟵⇐"},
    {TOKEN_ELLIPSIS, "…⋮"},
    {TOKEN_PUNCTUATION, "‘’“”«»•·，：；、。（）│\uFEFF\uFE0F\u00A0\u202F\u3000\u200B"},
};

static struct token token_of(enum token_kind kind, const char *at, size_t length)
{
    return (struct token){kind, kind == TOKEN_ARROW ? ROLE_TO : 0, {at, length}};
}

size_t word_size(const char *at)
{
    const char *end = at;
    while ((is_letter(end) && is_east_asian(end) == is_east_asian(at)) ||
           (end > at && *end == '\'' && isalpha((unsigned char)end[1])))
        end += *end & 0x80 ? utf8_character_size(end) : 1;
    return (size_t)(end - at);
}

bool joins_two_pegs(const struct pegs *pegs, struct span word)
{
    return word.length == 2 && pegs_find(pegs, word.text, 1) != NO_PEG &&
           pegs_find(pegs, word.text + 1, 1) != NO_PEG;
}

/* A keyword may also end where the case changes, as in "fromPeg". */
static struct token word_token(const char *at)
{
    for (const struct keyword *word = keywords; word < keywords + COUNT_OF(keywords); word++) {
        if (*word->text != (*at | 0x20) || strncasecmp(word->text, at, word->length) != 0)
            continue;
        const char *next = at + word->length;
        if (!is_letter(next) || is_east_asian(next) ||
            (isupper((unsigned char)*next) && islower((unsigned char)next[-1])))
            return (struct token){word->kind, word->role, {at, word->length}};
    }
    size_t length = word_size(at);
    return token_of(length == 1 ? TOKEN_LETTER : TOKEN_WORD, at, length);
}

static struct token sign_token(const char *at)
{
    size_t length = 1;
    while (at[length] == *at && strchr("-=.~", *at))
        length++;
    if ((*at == '-' || *at == '=') && at[length] == '>')
        return token_of(TOKEN_ARROW, at, length + 1);
    if (*at == '.' && length >= 3)
        return token_of(TOKEN_ELLIPSIS, at, length);
    if (*at == '-' || *at == '<' || (*at == '~' && length > 1))
        return token_of(TOKEN_SIGN, at, length);
    if ((*at == '#' && !is_spreadsheet_error(at)) || (*at == '/' && at[1] == '/'))
        return token_of(TOKEN_COMMENT, at, (size_t)(line_end(at) - at));
    /* An ampersand before a name would be a form's next field. */
    if (*at == '&' && is_letter(at + 1))
        return token_of(TOKEN_ARROW, at, 1);
    return token_of(*at == '#' ? TOKEN_SIGN : TOKEN_PUNCTUATION, at, length);
}

struct token next_token(const struct pegs *pegs, const char *at)
{
    size_t length;
    while (!(length = pegs_match(pegs, at)) && *at == ' ')
        at++;
    if (length)
        return token_of(TOKEN_PEG, at, length);
    if (!*at || is_line_end(*at))
        return token_of(TOKEN_LINE_END, at, 1);
    while (is_digit(at[length]))
        length++;
    if (length)
        return token_of(TOKEN_NUMBER, at, length);
    if (is_letter(at))
        return word_token(at);
    if (!(*at & 0x80))
        return sign_token(at);
    length = MAX(utf8_character_size(at), 1);
    for (size_t i = 0; i < COUNT_OF(wide_signs); i++)
        if (memmem(wide_signs[i].characters, strlen(wide_signs[i].characters), at, length))
            return token_of(wide_signs[i].kind, at, length);
    return token_of(TOKEN_WORD, at, length);
}
