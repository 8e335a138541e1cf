/* A Hanoi puzzle with named pegs, read from a request's fields and written to a reply's. */
#pragma once

#include "puzzles/hanoi/hanoi.h"
#include "wire/pegs.h"

struct named_hanoi {
    struct hanoi puzzle;
    char names[HANOI_PEGS_MAX][NAME_SIZE];
};

/* The puzzle's fields as fields_read leaves them; start from all zeros. */
struct hanoi_fields {
    const cJSON *disks, *pegs, *from, *to;
};

/* The rows for a holder whose member `puzzle` is such a struct. */
/* clang-format off */
#define HANOI_FIELDS(holder)                                                                       \
    {"disks", FIELD_IN(holder, puzzle.disks), .alias = "n", .help = "how many disks there are"},   \
    {"pegs", FIELD_IN(holder, puzzle.pegs), .help = "3 to 10 names, or how many; by default 3"},   \
    {"from", FIELD_IN(holder, puzzle.from), .help = "the start: a peg, or a position"},            \
    {"to", FIELD_IN(holder, puzzle.to), .help = "the goal: a peg, or a position"}
/* clang-format on */

bool hanoi_fields_read(const struct hanoi_fields *given, unsigned max_disks,
                       struct named_hanoi *hanoi, struct problem *error);

/* The same in two steps, between which more pegs may be mentioned and pegs_settle is called. */
struct hanoi_reading {
    struct pegs pegs;
    const char *numbered; /* the first field to name a peg by number, or NULL */
};
bool hanoi_fields_start(const struct hanoi_fields *given, unsigned max_disks,
                        struct named_hanoi *hanoi, struct hanoi_reading *reading,
                        struct problem *error);
bool hanoi_fields_finish(const struct hanoi_fields *given, uint8_t first, struct hanoi *puzzle,
                         struct problem *error);

/* pegs_mention for a string or a number. */
bool hanoi_peg_read(struct pegs *pegs, const cJSON *item, const struct place *place, uint8_t *code,
                    struct problem *error);

/* Names the pegs A, B, ... */
void hanoi_name_pegs(struct named_hanoi *hanoi);

/* These add a member to the root, and borrow the names until it is printed. */
void hanoi_put_pegs(struct json *json, const struct named_hanoi *hanoi);
void hanoi_put_position(struct json *json, const char *key, const struct named_hanoi *hanoi,
                        const struct hanoi_position *position);

/* Fills `object` with the move's members. */
void hanoi_add_move(struct json *json, cJSON *object, const struct named_hanoi *hanoi,
                    struct hanoi_move move);
