/* Reads Hanoi moves as people and programs write them, in one pass and without a tree. A wrong
 * grade is worse than none, so whatever could be read in two ways is refused.
 * docs/input.md has the rules. */
#pragma once

#include "wire/phrase.h"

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
