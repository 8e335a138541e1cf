#include "handlers/hanoi_short_list.h"

#include <pthread.h>
#include <stdlib.h>

enum { DISKS_MAX = 8, PEGS = 3, MOVE_ROOM = 40 };

/* Each is followed by a comma. */
static struct serialized_move {
    char text[MOVE_ROOM];
    size_t size;
} serialized[DISKS_MAX + 1][PEGS][PEGS];

static struct named_hanoi lettered = {.puzzle.pegs = PEGS};
static bool is_serialized; /* if memory ran out, streams serve instead */

static bool serialize(struct hanoi_move move)
{
    struct serialized_move *out = &serialized[move.disk][move.from][move.to];
    struct json json = json_object();
    hanoi_add_move(&json, json.root, &lettered, move);
    char *line = json_print(&json, &out->size);
    bool fits = line && out->size <= MOVE_ROOM;
    if (fits)
        *(char *)mempcpy(out->text, line, out->size - 1) = ',';
    cJSON_free(line);
    return fits;
}

static void serialize_all(void)
{
    hanoi_name_pegs(&lettered);
    is_serialized = true;
    for (unsigned disk = 1; disk <= DISKS_MAX; disk++)
        for (unsigned pair = 0; pair < PEGS * PEGS; pair++)
            is_serialized &= serialize(
                (struct hanoi_move){(uint8_t)disk, (uint8_t)(pair / PEGS), (uint8_t)(pair % PEGS)});
}

bool hanoi_is_short_list(const struct listing *list)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const struct named_hanoi *hanoi = list->hanoi;
    if (list->format != FORMAT_JSON || hanoi->puzzle.pegs != PEGS ||
        hanoi->puzzle.disks > DISKS_MAX || pthread_once(&once, serialize_all) != 0)
        return false;
    for (unsigned peg = 0; peg < PEGS; peg++)
        if (strcmp(hanoi->names[peg], lettered.names[peg]) != 0)
            return false;
    return is_serialized;
}

struct reply hanoi_short_list(const struct listing *list)
{
    size_t count = (size_t)list->count;
    char *text = malloc(list->head_size + count * MOVE_ROOM + sizeof MOVE_LIST_TAIL);
    if (!text)
        return reply_no_memory();
    char *end = mempcpy(text, list->head, list->head_size);
    for (size_t i = 0; i < count; i++) {
        struct hanoi_move move = hanoi_cursor_next(list->cursor);
        const struct serialized_move *fragment = &serialized[move.disk][move.from][move.to];
        memcpy(end, fragment->text, MOVE_ROOM);
        end += fragment->size;
    }
    end = stpcpy(count ? end - 1 : end, MOVE_LIST_TAIL);
    return reply_buffer(TYPE_JSON, (struct reply_buffer){text, (size_t)(end - text), free});
}
