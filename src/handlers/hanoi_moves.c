#include "handlers/hanoi_moves.h"

#include <stdlib.h>

#include "wire/input.h"
#include "wire/move_text.h"

struct move_fields {
    const cJSON *disk, *from, *to;
};

static bool read_move(struct move_list *list, const cJSON *item, const struct place *place,
                      struct problem *error)
{
    static const struct field table[] = {
        {"from", FIELD_IN(struct move_fields, from), .required = true},
        {"to", FIELD_IN(struct move_fields, to), .required = true},
        {"disk", FIELD_IN(struct move_fields, disk)},
        {0},
    };
    if (cJSON_IsString(item))
        return move_list_add_text(list, item->valuestring, error) || pegs_blame(place, error);
    struct move_fields given = {0};
    size_t size = cJSON_IsArray(item) ? (size_t)cJSON_GetArraySize(item) : 0;
    if (size == 2 || size == 3) {
        given.disk = size == 3 ? item->child : NULL;
        given.from = size == 3 ? item->child->next : item->child;
        given.to = given.from->next;
    } else if (!cJSON_IsObject(item)) {
        return problem_field(error, place,
                             "must be a move: [\"A\",\"C\"], [1,\"A\",\"C\"] with its disk, "
                             "{\"from\":\"A\",\"to\":\"C\"} or \"A -> C\"");
    } else if (!fields_read(item, place, table, &given, error)) {
        return false;
    }
    uint128 disk = 0;
    if (given.disk &&
        !field_read_integer(given.disk, &(struct place){place, size ? NULL : "disk", 0}, 1,
                            list->disks, &disk, error))
        return false;
    struct written_move move = {.disk = (uint8_t)disk};
    return hanoi_peg_read(list->pegs, given.from,
                          &(struct place){place, size ? NULL : "from", size - 2}, &move.from,
                          error) &&
           hanoi_peg_read(list->pegs, given.to,
                          &(struct place){place, size ? NULL : "to", size - 1}, &move.to, error) &&
           move_list_add(list, move, error);
}

/* Gives a refusal its subject: an item of the array, or a line of the text. */
static bool blame_move(const cJSON *given, struct move_place place, struct problem *error)
{
    if (error->code != PROBLEM_INVALID_FIELD)
        return false;
    if (!cJSON_IsString(given))
        return pegs_blame(place.at ? &(struct place){PLACE("moves"), .index = place.index}
                                   : PLACE("moves"),
                          error);
    const struct problem fault = *error;
    problem_malformed(error, given->valuestring, place.at, "line ");
    size_t line = error->line;
    if (!input_is_body(given))
        problem_field(error, PLACE("moves"), "on line ");
    return problem_append(error, "%zu %s", line, fault.detail);
}

static bool read_list(const cJSON *given, struct move_list *list, struct problem *error)
{
    if (!cJSON_IsString(given) && !cJSON_IsArray(given))
        return problem_field(error, PLACE("moves"), "must be an array of moves, or a text of them");
    if (cJSON_IsString(given) && !move_list_read(list, given->valuestring, error))
        return blame_move(given, list->fault, error);
    for (const cJSON *item = given->child; item; item = item->next)
        if (!read_move(list, item, &(struct place){PLACE("moves"), .index = list->count}, error))
            return false;
    return move_list_finish(list, error) || blame_move(given, list->fault, error);
}

static bool give_moves(const struct move_list *list, uint8_t first, struct hanoi_moves *moves,
                       struct problem *error)
{
    *moves = (struct hanoi_moves){calloc(list->count + 1, sizeof *moves->items), list->count};
    if (!moves->items)
        return problem_no_memory(error);
    for (size_t i = 0; i < list->count; i++)
        moves->items[i] = (struct hanoi_move){.disk = list->moves[i].disk,
                                              .from = (uint8_t)(list->moves[i].from - first),
                                              .to = (uint8_t)(list->moves[i].to - first)};
    return true;
}

bool hanoi_moves_read(const struct hanoi_fields *given, const cJSON *list, unsigned max_disks,
                      struct named_hanoi *hanoi, struct hanoi_moves *moves, struct problem *error)
{
    struct hanoi_reading reading;
    if (!hanoi_fields_start(given, max_disks, hanoi, &reading, error))
        return false;
    struct move_list read = {.pegs = &reading.pegs, .disks = hanoi->puzzle.disks};
    uint8_t first = 0;
    bool is_read = read_list(list, &read, error);
    if (is_read && !pegs_settle(&reading.pegs, &first, error))
        is_read = reading.numbered ? pegs_blame(PLACE(reading.numbered), error)
                                   : blame_move(list, read.numbered, error);
    is_read = is_read && hanoi_fields_finish(given, first, &hanoi->puzzle, error) &&
              give_moves(&read, first, moves, error);
    free(read.moves);
    return is_read;
}
