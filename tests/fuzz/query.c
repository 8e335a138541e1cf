/* Every name and value that a query string gives is text, and a field table copes with it. */
#include "fuzz/fuzz.h"
#include "input/fields.h"
#include "input/input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *query = terminated_copy(data, size);
    cJSON *object = cJSON_CreateObject(), *member;
    struct holder {
        uint64_t disks;
        uint128 offset;
        bool explain;
        unsigned format;
        const cJSON *list;
    } given = {.disks = 1};
    const struct field fields[] = {
        {"disks", FIELD_IN(struct holder, disks), .alias = "n", .min = 1, .max = 100},
        {"offset", FIELD_IN(struct holder, offset), .max = (uint128)1 << 100},
        {"explain", FIELD_IN(struct holder, explain)},
        {"format", FIELD_IN(struct holder, format),
         .keywords = (const char *const[]){"json", "text", NULL}},
        {"list", FIELD_IN(struct holder, list), .list = detect_list},
        {0},
    };
    struct problem error;
    if (!query_add_fields(query, fields, object, &error) ||
        !fields_read(object, NULL, fields, &given, &error))
        check_refusal(&error, PROBLEM_INVALID_FIELD);
    assert(given.disks >= 1 && given.disks <= 100 && given.offset <= (uint128)1 << 100 &&
           given.format < 2);
    cJSON_ArrayForEach (member, object)
        assert(utf8_is_valid(member->string) &&
               (!member->valuestring || utf8_is_valid(member->valuestring)));
    cJSON_Delete(object);
    free(query);
    return 0;
}
