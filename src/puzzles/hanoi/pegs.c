/* Tells which peg a request means: by its name in any case, or by a number from 0 or from 1. */
#include <ctype.h>
#include <stdlib.h>

#include "input/text.h"
#include "puzzles/hanoi/internal.h"

void pegs_init(struct pegs *pegs, char (*names)[NAME_SIZE], unsigned count, bool is_listed)
{
    pegs->names = names;
    pegs->count = count;
    pegs->is_listed = is_listed;
    pegs->has_no_zero = pegs->has_names = false;
    pegs->numbers = 0;
    for (unsigned peg = 0; peg < count; peg++) {
        pegs->lengths[peg] = (uint8_t)strlen(names[peg]);
        utf8_fold_case(names[peg], pegs->lengths[peg], pegs->folded_names[peg]);
    }
}

bool pegs_open_text(struct pegs *pegs, const char *text, struct problem *error)
{
    pegs->text = text;
    pegs->folded_text = NULL;
    if (!pegs->is_listed)
        return true;
    size_t size = strlen(text);
    if (!(pegs->folded_text = malloc(size + 1)))
        return problem_no_memory(error);
    utf8_fold_case(text, size, pegs->folded_text);
    return true;
}

void pegs_close_text(struct pegs *pegs)
{
    free(pegs->folded_text);
}

static bool cuts_a_word(const char *start, const char *end)
{
    const char *last = end - 1;
    while (last > start && (*last & 0xC0) == 0x80)
        last--;
    if (is_digit(*last))
        return is_digit(*end);
    end += *end == '\'';
    return is_letter(end) && is_letter(last) && is_east_asian(end) == is_east_asian(last);
}

static inline size_t match(const struct pegs *pegs, const char *text, bool is_whole)
{
    if (!pegs->is_listed)
        return (unsigned)(*text | 0x20) - 'a' < pegs->count &&
               !(is_whole && cuts_a_word(text, text + 1));
    const char *folded = pegs->folded_text + (text - pegs->text);
    size_t longest = 0;
    for (unsigned peg = 0; peg < pegs->count; peg++) {
        size_t length = pegs->lengths[peg];
        if (length > longest && *folded == *pegs->folded_names[peg] &&
            strncmp(folded, pegs->folded_names[peg], length) == 0 &&
            !(is_whole && cuts_a_word(text, text + length)))
            longest = length;
    }
    return longest;
}

size_t pegs_match(const struct pegs *pegs, const char *text)
{
    return match(pegs, text, true);
}

size_t pegs_match_start(const struct pegs *pegs, const char *text)
{
    return match(pegs, text, false);
}

unsigned pegs_find(const struct pegs *pegs, const char *text, size_t length)
{
    char folded[NAME_SIZE];
    if (length >= NAME_SIZE)
        return NO_PEG;
    utf8_fold_case(text, length, folded);
    unsigned found = NO_PEG, alike = 0;
    for (unsigned peg = 0; peg < pegs->count; peg++) {
        if (*folded != *pegs->folded_names[peg] || strcmp(folded, pegs->folded_names[peg]) != 0)
            continue;
        if (memcmp(pegs->names[peg], text, length) == 0)
            return peg;
        found = peg;
        alike++;
    }
    return alike == 1 ? found : NO_PEG;
}

static unsigned find_number(const char *text, size_t length)
{
    if (length == 1 && is_digit(*text))
        return (unsigned)(*text - '0');
    return length == 2 && starts_with(text, "10") ? 10 : NO_PEG;
}

static bool suggest_numbers(unsigned count, struct problem *error)
{
    for (unsigned first = 0; first < 2; first++) {
        problem_advise_fields(error, first ? " or to " : "; set pegs to ");
        for (unsigned peg = 0; peg < count; peg++)
            problem_append(error, "%s%u", peg ? "," : "", first + peg);
    }
    return false;
}

bool pegs_refuse(const struct pegs *pegs, const char *text, size_t length, struct problem *error)
{
    enum { NAME_SHOWN = 24 };
    problem_set(error, PROBLEM_INVALID_FIELD, "names no peg: \"%.*s\" is not among",
                utf8_prefix(text, MIN(length, NAME_SIZE)), text);
    for (unsigned peg = 0; peg < pegs->count; peg++)
        problem_append(error, "%s \"%.*s\"", peg ? "," : "",
                       utf8_prefix(pegs->names[peg], NAME_SHOWN), pegs->names[peg]);
    unsigned number = find_number(text, length);
    unsigned letter = length == 1 ? (unsigned)(toupper((unsigned char)*text) - 'A') : NO_PEG;
    if (number != NO_PEG)
        return suggest_numbers(MAX(pegs->count, number), error);
    if (!pegs->is_listed && letter < 10)
        return problem_advise_fields(error, "; for that many, set pegs to %u", letter + 1);
    return problem_advise_fields(
        error, "; set pegs to all their names in order, such as left,middle,right");
}

bool pegs_mention(struct pegs *pegs, const char *text, size_t length, uint8_t *code,
                  struct problem *error)
{
    unsigned number = pegs->is_listed ? NO_PEG : find_number(text, length);
    unsigned found = number <= pegs->count ? number : pegs_find(pegs, text, length);
    if (found == NO_PEG)
        return pegs_refuse(pegs, text, length, error);
    *code = (uint8_t)found;
    const unsigned numbers = pegs->numbers | (found == number ? 1U << number : 0);
    if (numbers && (pegs->has_names || found != number))
        return problem_set(error, PROBLEM_INVALID_FIELD,
                           "names peg %.*s, but the pegs must be letters throughout or numbers "
                           "throughout",
                           (int)length, text) ||
               problem_advise_fields(error, "; or set pegs to their names");
    if (numbers & 1 && pegs->has_no_zero) {
        problem_set(error, PROBLEM_INVALID_FIELD,
                    "names peg 0, but the puzzle's own pegs may count from 1");
        return suggest_numbers(pegs->count, error);
    }
    if (numbers & 1 && numbers >> pegs->count) {
        problem_set(error, PROBLEM_INVALID_FIELD,
                    "names peg %u, but %u pegs cannot include both 0 and %u", number, pegs->count,
                    pegs->count);
        return suggest_numbers(pegs->count, error);
    }
    pegs->numbers = numbers;
    pegs->has_names = !numbers;
    return true;
}

bool pegs_settle(const struct pegs *pegs, uint8_t *first, struct problem *error)
{
    *first = (uint8_t)(pegs->numbers >> pegs->count);
    if (pegs->numbers && !*first && !(pegs->numbers & 1)) {
        problem_set(error, PROBLEM_INVALID_FIELD,
                    "numbers the pegs, but neither 0 nor %u is named, so they could start at 0 or "
                    "at 1",
                    pegs->count);
        return suggest_numbers(pegs->count, error);
    }
    return true;
}

void pegs_rename(const struct pegs *pegs, uint8_t first)
{
    for (unsigned peg = 0; pegs->numbers && peg < pegs->count; peg++)
        integer_write(first + peg, pegs->names[peg]);
}

bool pegs_blame(const struct place *place, struct problem *error)
{
    const struct problem fault = *error;
    return fault.code == PROBLEM_INVALID_FIELD &&
           (problem_field(error, place, "%s", "") || problem_quote(error, &fault));
}
