/* Reads Hanoi moves as people, programs and models write them. A wrong grade is worse than none, so
 * whatever could be read in two ways is refused. docs/moves.md has the rules.
 *
 *   moves.c      the five steps, which choose a part of the text and a reader for it
 *   plain.c      the reader for usual wordings, such as "A -> C" and "[1, 0, 2]"
 *   notation.c   the reader for a template of a line, which is given or inferred
 *   lexer.c      tokens, for both readers
 *
 * All of it takes linear time. Texts are UTF-8, and a NUL comes at or after their `end`. */
#pragma once

#include "puzzles/hanoi/internal.h"

struct span {
    const char *text; /* NULL for none */
    size_t length;
};

/* lexer.c */

/* What a word or an arrow says of the next value, in the order that a move's values have. */
enum role { ROLE_STEP = 1, ROLE_DISK = 2, ROLE_FROM = 4, ROLE_TO = 8 };

enum token_kind {
    TOKEN_LINE_END,
    TOKEN_COMMENT, /* to the end of its line */
    TOKEN_NUMBER,
    TOKEN_PEG,    /* a name, in any case */
    TOKEN_LETTER, /* alone, and no peg */
    TOKEN_MOVE,   /* the word "move" */
    TOKEN_PEG_WORD,
    TOKEN_ROLE_WORD,
    TOKEN_TOTAL_WORD,
    TOKEN_HEADER_WORD,
    TOKEN_WORD, /* any other */
    TOKEN_ARROW,
    TOKEN_SIGN, /* that no move has: a minus, a backward arrow, a fraction's point, or ~~ */
    TOKEN_ELLIPSIS,
    TOKEN_PUNCTUATION, /* one character, which may be a bracket or white space */
};

struct token {
    enum token_kind kind;
    unsigned role; /* of a word or an arrow */
    struct span span;
};

/* The token at `at`, after any plain spaces. */
struct token next_token(const struct pegs *pegs, const char *at);

/* The size of the word at `at`, or 0. Chinese, Japanese and Korean letters end a word of any other
 * script, and the other way round. */
size_t word_size(const char *at);

/* Whether the word is two pegs with nothing between them, as in "AC". */
bool joins_two_pegs(const struct pegs *pegs, struct span word);

/* moves.c */

enum fault {
    FAULT_NONE,
    FAULT_WORDING, /* another reader may do better */
    FAULT_FINAL,
    /* A cut-off end, an ellipsis, a wrong count, or a peg or disk that the puzzle lacks. The moves
     * before it were read for certain, so an illegal one among them settles the verdict. */
    FAULT_MINOR,
};

/* Where a move stands: in its text, and among the moves. */
struct move_place {
    const char *at; /* NULL for none */
    size_t index;
};

/* What one reader made of the moves. After a fault, it holds those before that. */
struct move_list {
    struct pegs pegs;
    unsigned disks;
    struct hanoi_move *moves; /* for free(); their pegs are as pegs_mention gives them */
    const char **starts;      /* for free(); where each stands in the text, if `keeps_starts` */
    bool keeps_starts;
    size_t count, room;
    const char *first_at, *last_at; /* the first and the last move in the text */
    struct move_place numbered;     /* the first to name a peg by number */

    enum fault fault;
    struct move_place fault_place;
    struct problem error; /* with no subject, as in pegs.c */

    /* The plain reader's. The first of three values is *open* until a word or the whole list shows
     * whether it is a step or a disk. */
    size_t values;     /* in each move; 0 before the first */
    unsigned leads;    /* the role that a move's words gave to the first of three values */
    unsigned headed;   /* the role that a header gave it */
    bool says_move;    /* "Move 1:", or a header's first column, calls it a move */
    size_t open_count; /* of the moves */
    struct move_place no_step, no_disk; /* the first open value that cannot be one */
};

/* These return false after a fault, as do the readers. */
PRINTF_LIKE(4)
bool move_list_refuse(struct move_list *list, enum fault fault, const char *at, const char *format,
                      ...);
bool move_list_refuse_disk(struct move_list *list, const char *at);
bool move_list_add(struct move_list *list, const char *at, uint8_t disk, struct span from,
                   struct span to);

/* plain.c */

/* Adds the moves of a text. An item of an array must be one move and nothing else. */
bool plain_read(struct move_list *list, const char *text, const char *end, bool is_item);

/* Decides the open values. Call it last, after a fault too. */
void plain_finish(struct move_list *list);

/* notation.c */

/* Whether it fits NOTATION_SIZE, has {from} and {to}, and repeats no placeholder. */
bool notation_is_valid(const char *notation);

/* What decides whether an inferred notation earns a verdict. It starts as zeros. */
struct evidence {
    bool has_names;      /* the notation's pegs are names, and not numbers */
    bool is_directed;    /* its words or its arrow show which peg is which */
    bool is_interrupted; /* by a prompt, a line between moves, or a gap in the steps */
    bool is_doubtful;    /* a skipped line or a value may matter, so there is no verdict */
};

/* Takes a notation from the longest run of lines that differ only in numbers and peg names. */
bool notation_infer(const struct move_list *list, const char *text, const char *end,
                    char notation[NOTATION_SIZE], struct evidence *evidence);

/* Adds the lines that fit. */
bool notation_read(struct move_list *list, const char *text, const char *end, const char *notation,
                   struct evidence *evidence);
