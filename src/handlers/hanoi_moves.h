/* A Hanoi puzzle and a player's moves, read from a request's fields. */
#pragma once

#include "handlers/hanoi_fields.h"

/* Every move names pegs, and a disk or 0, that the puzzle has. */
struct hanoi_moves {
    struct hanoi_move *items;
    size_t count;
};

/* On success the caller passes `moves->items` to free(). */
bool hanoi_moves_read(const struct hanoi_fields *given, const cJSON *list, unsigned max_disks,
                      struct named_hanoi *hanoi, struct hanoi_moves *moves, struct problem *error);
