/* Every name and value that a query string gives is text, and a field table copes with it. */
#include "wire/query.h"
#include "fuzz/fuzz.h"
#include "wire/fields.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *query = terminated_copy(data, size);
    cJSON *object = cJSON_CreateObject(), *member;
    uint64_t disks = 1;
    uint128 offset = 0;
    bool explain = false;
    unsigned format = 0;
    const struct field fields[] = {
        {"disks", "n", .integer = &disks, .min = 1, .max = 100},
        {"offset", .wide = &offset, .max = (uint128)1 << 100},
        {"explain", .flag = &explain},
        {"format", .choice = &format, .keywords = (const char *const[]){"json", "text", NULL}},
    };
    struct problem why;
    if (!query_add_fields(query, object, &why) ||
        !fields_read(object, NULL, fields, COUNT_OF(fields), &why))
        check_refusal(&why, PROBLEM_INVALID_FIELD);
    assert(disks >= 1 && disks <= 100 && offset <= (uint128)1 << 100 && format < 2);
    cJSON_ArrayForEach (member, object)
        assert(utf8_is_valid(member->string) && utf8_is_valid(member->valuestring));
    cJSON_Delete(object);
    free(query);
    return 0;
}
