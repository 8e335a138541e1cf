/* POST /hanoi and GET /hanoi/generate. */
#include <inttypes.h>
#include <string.h>

#include "handlers/generation.h"
#include "handlers/hanoi_stream.h"
#include "puzzles/hanoi/generate.h"
#include "wire/integer.h"

const struct judge_form hanoi_judge_form = {"N", .header = {"disks"}};

/* With more than three pegs, measuring a page takes time in proportion to its moves. */
enum { QUICK_MANY_PEG_MOVES = 8192 };

struct page {
    struct named_hanoi hanoi;
    struct hanoi_cursor cursor;
    uint128 offset;
    uint64_t count;
    enum format format;
};

static struct json describe_page(const struct page *page, const struct hanoi_position *position)
{
    uint128 total = page->cursor.plan.moves, end = page->offset + page->count;
    struct json json = json_object();
    json_put(&json, "disks", json_integer(page->hanoi.puzzle.disks));
    hanoi_put_pegs(&json, &page->hanoi);
    json_put(&json, "total_moves", json_integer(total));
    json_put(&json, "total_moves_str", json_integer_string(total));
    json_put(&json, "next_offset",
             page->count && end < total ? json_integer_string(end) : cJSON_CreateNull());
    hanoi_put_position(&json, "position", &page->hanoi, position);
    json_put(&json, "moves", cJSON_CreateArray());
    return json;
}

static struct reply list_page(void *query, void *scratch)
{
    (void)scratch;
    struct page *page = query;
    struct hanoi_position position = page->hanoi.puzzle.from;
    hanoi_cursor_skip(&page->cursor, page->offset, &position);
    struct move_list list = {&page->hanoi, &page->cursor, page->count, page->format, "", 0};
    if (page->format == FORMAT_TEXT || page->format == FORMAT_NDJSON)
        return hanoi_stream(&list);

    bool is_json = page->format == FORMAT_JSON;
    struct json head = is_json ? describe_page(page, &position)
                               : (struct json){.root = json_integer(page->cursor.plan.moves)};
    char *text = json_print(&head, &list.head_size);
    if (!text)
        return reply_no_memory();
    list.head = text;
    list.head_size -= is_json ? strlen("]}\n") : 0;
    struct reply reply = hanoi_stream(&list);
    cJSON_free(text);
    return reply;
}

static struct reply refuse_too_many(uint128 count, uint128 total, uint64_t max_moves)
{
    struct problem why;
    problem_set(&why, PROBLEM_TOO_MANY_MOVES,
                "this reply would list %s moves, and the most is %" PRIu64
                ". Send limit=0 for the count alone, or page through with offset and limit",
                integer_text(count).digits, max_moves);
    struct json json = problem_json(&why);
    json_put(&json, "total_moves_str", json_integer_string(total));
    json_put(&json, "max_moves", json_integer(max_moves));
    return reply_problem_json(why.code, &json);
}

struct reply handle_hanoi(const struct request *request)
{
    struct hanoi_fields given = {0};
    const cJSON *offset = NULL;
    uint128 limit = FIELD_UNLIMITED;
    unsigned format = FORMAT_JSON;
    const struct field fields[] = {
        HANOI_FIELDS(given),
        {"offset", .value = &offset},
        {"limit", .wide = &limit, .max = FIELD_UNLIMITED},
        FORMAT_FIELD(&format, "ndjson", NULL),
    };
    struct problem why;
    struct page page;
    if (!fields_read(request->fields, NULL, fields, COUNT_OF(fields), &why) ||
        !hanoi_fields_read(&given, HANOI_DISKS_MAX, &page.hanoi, &why))
        return reply_problem(&why);

    hanoi_cursor_start(&page.cursor, &page.hanoi.puzzle);
    uint128 total = page.cursor.plan.moves;
    page.offset = 0;
    if (offset && !field_read_integer(offset, PLACE("offset"), 0, total, &page.offset, &why))
        return reply_problem(&why);
    uint128 count = LEAST(limit, total - page.offset);
    if (count > request->options->max_moves)
        return refuse_too_many(count, total, request->options->max_moves);
    page.count = (uint64_t)count;
    page.format = format;
    bool is_long = page.hanoi.puzzle.pegs > 3 && count > QUICK_MANY_PEG_MOVES;
    return request_compute(request, is_long, list_page, &page, sizeof page);
}

struct reply handle_hanoi_generate(const struct request *request)
{
    struct generation generation;
    struct problem why;
    if (!generation_read(request, &generation, &why))
        return reply_problem(&why);
    struct named_hanoi hanoi = {.puzzle =
                                    hanoi_generate(&generation.random, generation.difficulty)};
    hanoi_name_pegs(&hanoi);
    struct json json = json_object();
    json_put(&json, "disks", json_integer(hanoi.puzzle.disks));
    hanoi_put_pegs(&json, &hanoi);
    hanoi_put_position(&json, "from", &hanoi, &hanoi.puzzle.from);
    hanoi_put_position(&json, "to", &hanoi, &hanoi.puzzle.to);
    return generation_reply(&generation, &json);
}
