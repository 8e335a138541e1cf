/* A list of moves as a stream. Each distinct move is serialized once and then copied, and counting
 * how often each occurs gives the exact size before the first byte is sent. */
#pragma once

#include "handlers/handlers.h"
#include "handlers/hanoi_fields.h"
#include "puzzles/hanoi/cursor.h"

#define MOVE_LIST_TAIL "]}\n"

struct listing {
    const struct named_hanoi *hanoi;
    struct hanoi_cursor *cursor;
    uint128 count;
    enum format format;
    /* The bytes before the moves. In FORMAT_JSON they open an array within an object, and
     * MOVE_LIST_TAIL closes both. */
    const char *head;
    size_t head_size;
};

/* The stream keeps no pointer into `list`. */
struct reply hanoi_stream(const struct listing *list);
