/* A board that is read has exactly the rows and cells that its header promised. */
#include "core/puzzle.h"
#include "fuzz/fuzz.h"
#include "input/input.h"

static size_t header_size(const cJSON *object, const char *name)
{
    const char *digits = cJSON_GetObjectItem(object, name)->valuestring;
    return strtoull(digits + (*digits == '-'), NULL, 10);
}

static void check_board(const cJSON *object)
{
    size_t rows = header_size(object, "rows"), columns = header_size(object, "columns");
    const cJSON *board = cJSON_GetObjectItem(object, "board"), *row;
    assert((size_t)cJSON_GetArraySize(board) ==
           (columns ? MIN(rows, command_find("castle")->grammar->max_rows + 1) : 0));
    cJSON_ArrayForEach (row, board)
        assert(strlen(row->valuestring) == columns && strspn(row->valuestring, "01") == columns);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct grammar *grammars[] = {commands[0].grammar, commands[3].grammar,
                                        commands[6].grammar};
    if (memchr(data, '{', size) || memchr(data, '=', size) || memchr(data, 0x1F, size))
        return 0;
    for (size_t i = 0; i < COUNT_OF(grammars); i++) {
        char *body = terminated_copy(data, size);
        struct problem error;
        cJSON *object = input_parse((struct input){body, size, ""}, grammars[i], &error);
        if (!object)
            check_refusal(&error, PROBLEM_MALFORMED_BODY);
        else if (grammars[i]->grid && object->child)
            check_board(object);
        cJSON_Delete(object);
        free(body);
    }
    return 0;
}
