/* Reads the words of one line, or one pair of brackets, in a text of moves. It only notes what
 * stands there; move_text decides what that means. */
#pragma once

#include "puzzles/hanoi/internal.h"

/* What a word or an arrow says of the next value, in the order that a move's values have. */
enum role { ROLE_STEP = 1, ROLE_DISK = 2, ROLE_FROM = 4, ROLE_TO = 8 };

enum { PHRASE_VALUES_MAX = 4 };

struct span {
    const char *text; /* NULL for none */
    size_t length;
};

/* A number, a peg's name, or a letter on its own. */
struct value {
    struct span span;
    bool is_number;
    uint64_t number; /* UINT32_MAX stands for all above it too */
    unsigned roles;
    bool is_ordinal; /* "." or ")" follows */
};

struct phrase {
    const char *start; /* of the first value, word or arrow; NULL if there is none */
    struct value values[PHRASE_VALUES_MAX];
    size_t count;               /* of values, even those not kept */
    size_t letters;             /* among them, that are no peg */
    size_t words, strays;       /* strays are the words that no move has */
    struct span stray;          /* the first */
    struct span named;          /* the first of them that stands where a peg should */
    struct span sign;           /* the first that no move has, such as a minus */
    unsigned roles, last_roles; /* of all its words, and of those after the last value */
    bool has_arrow;
    bool assigns;  /* it has "moves =", which counts as no word */
    bool is_total; /* a number is beside "total" or "moves" */

    bool ends_in_part; /* of a move's word, as the last thing in the text */

    unsigned columns; /* the roles that its words would have in a header */
    size_t unknown_words;
    bool is_disordered, repeats_column, starts_with_from, has_separator;
};

/* Reads up to a line end, a comment or a square bracket, and returns where it stopped. With
 * `is_enclosed` it goes on past line ends and comments. `text` is UTF-8. */
const char *phrase_read(const char *text, bool is_enclosed, const struct pegs *pegs,
                        struct phrase *phrase);

/* Reads Hanoi moves as people and programs write them, in one pass and without a tree. A wrong
 * grade is worse than none, so whatever could be read in two ways is refused.
 * docs/input.md has the rules. */

struct written_move {
    uint8_t disk;     /* 0 where none is named */
    uint8_t from, to; /* as pegs_mention gives them */
};

/* Where a move stands: in its text, and among the moves. */
struct move_place {
    const char *at;
    size_t index;
};

/* Set `pegs` and `disks`, and leave the rest zero. The caller passes `moves` to free(). */
struct move_list {
    struct pegs *pegs;
    unsigned disks;

    struct written_move *moves;
    size_t count, room;
    struct move_place fault;    /* after a refusal */
    struct move_place numbered; /* the first to name a peg by number */

    size_t values;   /* of each move in text; 0 before the first */
    unsigned leads;  /* the role of the first of three values, or 0 while that is open */
    unsigned headed; /* what a header says of that */
    size_t open;     /* the moves that were read while it was open */
    struct move_place no_step, no_disk; /* the first of those that cannot start with one */
};

/* All of these may fail for want of memory. Any other refusal is an invalid_field without a
 * subject, as in pegs.h, about the place in `fault`. Texts are UTF-8, and outlive the list. */

bool move_list_add(struct move_list *list, struct written_move move, struct problem *error);
bool move_list_add_text(struct move_list *list, const char *one_move, struct problem *error);

/* Reads a whole text into an empty list. */
bool move_list_read(struct move_list *list, const char *text, struct problem *error);

/* Decides what only all the moves together show. */
bool move_list_finish(struct move_list *list, struct problem *error);
