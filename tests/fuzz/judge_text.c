/* A grid that is read has exactly the rows and cells that its header promised. */
#include "fuzz/fuzz.h"
#include "puzzles/list.h"

static size_t header_size(const cJSON *object, const char *name)
{
    const char *digits = cJSON_GetObjectItem(object, name)->valuestring;
    return strtoull(digits + (*digits == '-'), NULL, 10);
}

static void check_grid(const cJSON *object, const struct judge_text *format)
{
    size_t rows = header_size(object, format->header[0]);
    size_t columns = header_size(object, format->header[1]);
    const cJSON *grid = cJSON_GetObjectItem(object, format->grid), *row;
    assert((size_t)cJSON_GetArraySize(grid) == (columns ? MIN(rows, format->max_rows + 1) : 0));
    cJSON_ArrayForEach (row, grid)
        assert(strlen(row->valuestring) == columns && strspn(row->valuestring, "01") == columns);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (memchr(data, '{', size) || memchr(data, '=', size))
        return 0;
    for (const struct puzzle *const *puzzle = all_puzzles; *puzzle; puzzle++) {
        const struct command command = command_of(*puzzle, COMMAND_SOLVE);
        char *body = terminated_copy(data, size);
        struct problem error;
        cJSON *object = input_parse((struct input){body, size, ""}, &command.grammar, &error);
        if (!object)
            check_refusal(&error, PROBLEM_MALFORMED_BODY);
        else if ((*puzzle)->judge_text.grid && object->child)
            check_grid(object, &(*puzzle)->judge_text);
        cJSON_Delete(object);
        free(body);
    }
    return 0;
}
