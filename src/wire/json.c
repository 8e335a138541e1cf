#include "wire/json.h"

#include <stdlib.h>
#include <string.h>

#include "wire/integer.h"

struct json json_object(void)
{
    cJSON *root = cJSON_CreateObject();
    return (struct json){root, !root};
}

cJSON *json_add(struct json *json, cJSON *parent, const char *key, cJSON *item)
{
    if (parent && item &&
        (key ? cJSON_AddItemToObjectCS(parent, key, item) : cJSON_AddItemToArray(parent, item)))
        return item;
    cJSON_Delete(item);
    json->failed = true;
    return NULL;
}

cJSON *json_put(struct json *json, const char *key, cJSON *item)
{
    return json_add(json, json->root, key, item);
}

char *json_print(struct json *json, size_t *size)
{
    char *text = json->failed ? NULL : cJSON_PrintBuffered(json->root, 256, false);
    cJSON_Delete(json->root);
    json->root = NULL;
    if (text) {
        /* The newline takes the place of the NUL. */
        *size = strlen(text) + 1;
        text[*size - 1] = '\n';
    }
    return text;
}

cJSON *json_integer(uint128 value)
{
    return cJSON_CreateRaw(integer_text(value).digits);
}

cJSON *json_integer_or_null(bool is_known, uint128 value)
{
    return is_known ? json_integer(value) : cJSON_CreateNull();
}

cJSON *json_integer_string(uint128 value)
{
    return cJSON_CreateString(integer_text(value).digits);
}

/* One item for the whole array: a node per number would take twenty times the memory. */
cJSON *json_integers(const uint32_t *values, size_t count)
{
    char *text = malloc(count * sizeof "4294967295" + sizeof "[]");
    if (!text)
        return NULL;
    char *end = text;
    *end++ = '[';
    for (size_t i = 0; i < count; i++) {
        if (i)
            *end++ = ',';
        end += integer_write(values[i], end);
    }
    memcpy(end, "]", sizeof "]");
    cJSON *item = cJSON_CreateRaw(text);
    free(text);
    return item;
}
