/* Tells which peg a request means. Whether its numbers start at 0 or 1 is known only once all of it
 * is read, so each mention first gives a code, and pegs_settle what to take from every code.
 *
 * A refusal's detail lacks its subject: the caller knows the place, and puts it in front. */
#pragma once

#include "wire/fields.h"

enum { NO_PEG = 0xFF, PEGS_MAX = 10 };

struct pegs {
    char (*names)[NAME_SIZE]; /* borrowed */
    unsigned count;
    bool is_listed;    /* by the request, which may then not number them */
    bool has_brackets; /* some name has a square bracket or a # */

    bool has_names;   /* among the mentions so far */
    unsigned numbers; /* a bit for each one mentioned */

    /* Names and text are case-folded once, so that looking for a name is one strncmp. Folding at
     * each comparison took 1,200 ns a byte where ten names share a long prefix. */
    char folded_names[PEGS_MAX][NAME_SIZE];
    uint8_t lengths[PEGS_MAX];
    const char *text;
    char *folded_text;
};

void pegs_init(struct pegs *pegs, char (*names)[NAME_SIZE], unsigned count, bool is_listed);

/* Borrows a UTF-8 text to match names in. After success, call pegs_close_text. */
bool pegs_open_text(struct pegs *pegs, const char *text, struct problem *error);
void pegs_close_text(struct pegs *pegs);

/* The length of the longest name, in any case, that stands whole at this place in the open text;
 * or 0. */
size_t pegs_match(const struct pegs *pegs, const char *text);

/* The peg of this name, in any case if that fits only one; or NO_PEG. */
unsigned pegs_find(const struct pegs *pegs, const char *text, size_t length);

/* `text` is UTF-8. */
bool pegs_mention(struct pegs *pegs, const char *text, size_t length, uint8_t *code,
                  struct problem *error);

/* A code less `first` is an index. Where numbers were used, they become the names. */
bool pegs_settle(struct pegs *pegs, uint8_t *first, struct problem *error);

/* Says of a word that it is no peg, and what would make it one. */
bool pegs_refuse(const struct pegs *pegs, const char *text, size_t length, struct problem *error);

/* Makes `place` the subject of such a refusal. */
bool pegs_blame(const struct place *place, struct problem *error);
