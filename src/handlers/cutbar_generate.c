/* The command cutbar/generate. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "handlers/cutbar_fields.h"
#include "handlers/generation.h"

struct params {
    struct generation_fields common;
};

const struct field cutbar_generate_table[] = {
    GENERATION_FIELDS(struct params),
    GENERATION_FORMAT_FIELD(struct params),
    {0},
};

static struct reply as_judge_text(struct cutbar puzzle)
{
    char *text;
    int size = asprintf(&text, "%" PRIu64 " %" PRIu64 "\n", puzzle.length, puzzle.cutters);
    return size < 0 ? reply_no_memory()
                    : reply_buffer(TYPE_TEXT, (struct reply_buffer){text, (size_t)size, free});
}

struct reply handle_cutbar_generate(const struct request *request)
{
    struct params given = {GENERATION_DEFAULTS};
    struct generation generation;
    struct problem error;
    if (!fields_read(request->fields, NULL, cutbar_generate_table, &given, &error) ||
        !generation_read(&given.common, NULL, &generation, &error))
        return reply_problem(&error);
    struct cutbar puzzle = cutbar_generate(&generation.random, generation.difficulty);
    if (generation.is_judge)
        return generation_reply(&generation, as_judge_text(puzzle));
    struct json fields = cutbar_json(puzzle);
    struct json json =
        generation_json(&generation, &fields, json_integer(cutbar_min_rounds(puzzle)));
    return generation_reply(&generation, reply_json(&json));
}
