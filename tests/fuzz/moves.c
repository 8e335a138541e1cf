/* Moves that are read name only pegs and disks that exist, and read the same when written plainly.
 * The input is a digit that picks the puzzle, and the body. */
#include <stdio.h>

#include "core/puzzle.h"
#include "fuzz/fuzz.h"
#include "puzzles/hanoi/internal.h"
#include "support/call.h"

static bool read_moves(char *body, size_t size, const char *query, struct named_hanoi *hanoi,
                       struct hanoi_moves *moves)
{
    struct problem error;
    cJSON *fields = input_parse((struct input){.body = body, .size = size, .query = query},
                                &command_named("hanoi/check")->grammar, &error);
    const struct hanoi_attempt_fields given = {{.disks = cJSON_GetObjectItem(fields, "disks"),
                                                .pegs = cJSON_GetObjectItem(fields, "pegs")},
                                               cJSON_GetObjectItem(fields, "moves"),
                                               .notation = cJSON_GetObjectItem(fields, "notation"),
                                               .explain = true};
    bool is_read = fields && hanoi_moves_read(&given, 53, hanoi, moves, &error);
    cJSON_Delete(fields);
    if (is_read && moves->lines) {
        assert(moves->lines[0] == moves->first_line &&
               moves->lines[moves->count - 1] <= moves->last_line);
        free(moves->lines);
    }
    if (!is_read) {
        assert(error.code != PROBLEM_INTERNAL);
        check_refusal(&error, error.code);
    }
    return is_read;
}

static void check_plain_form(const struct hanoi_moves *moves)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert(out);
    fprintf(out, "%zu\n", moves->count);
    for (size_t i = 0; i < moves->count; i++)
        fprintf(out, "%c %c\n", 'A' + moves->items[i].from, 'A' + moves->items[i].to);
    fclose(out);
    struct named_hanoi hanoi;
    struct hanoi_moves again = {0};
    bool is_read = read_moves(text, size, "disks=3&pegs=10", &hanoi, &again);
    assert(is_read && again.count == moves->count);
    for (size_t i = 0; i < again.count; i++)
        assert(again.items[i].from == moves->items[i].from &&
               again.items[i].to == moves->items[i].to);
    free(again.items);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const queries[] = {"disks=3", "disks=12&pegs=10", "disks=3&pegs=1,2,3",
                                          "disks=2&pegs=left,é,a-b,[%23,],to,→",
                                          "disks=3&notation={step}é{to}{from}x{disk}*"};
    if (!size)
        return 0;
    char *body = terminated_copy(data + 1, size - 1);
    struct named_hanoi hanoi;
    struct hanoi_moves moves = {0};
    if (read_moves(body, size - 1, queries[*data % COUNT_OF(queries)], &hanoi, &moves)) {
        for (size_t i = 0; i < moves.count; i++)
            assert(moves.items[i].disk <= hanoi.puzzle.disks &&
                   moves.items[i].from < hanoi.puzzle.pegs &&
                   moves.items[i].to < hanoi.puzzle.pegs);
        check_plain_form(&moves);
        free(moves.items);
    }
    free(body);
    return 0;
}
