#include "input/json.h"

#include <stdio.h>
#include <stdlib.h>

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

char *json_escape_controls(const char *text, char *out)
{
    char *end = out;
    while (*text) {
        if (*text == '\xC2' && (text[1] & 0xE0) == 0x80) {
            end += sprintf(end, "\\u%04x", (uint8_t)text[1]);
            text += 2;
        } else if (starts_with(text, "\u2028") || starts_with(text, "\u2029")) {
            end = stpcpy(end, text[2] & 1 ? "\\u2029" : "\\u2028");
            text += 3;
        } else {
            *end++ = *text++;
        }
    }
    *end = '\0';
    return out;
}

char *json_print(struct json *json, size_t *size)
{
    char *text = json->failed ? NULL : cJSON_PrintBuffered(json->root, JSON_PRINT_MIN_BYTES, false);
    cJSON_Delete(json->root);
    json->root = NULL;
    if (text && (strchr(text, '\xC2') || strchr(text, '\xE2'))) {
        char *plain = text, *room = malloc(ESCAPED_SIZE(strlen(plain)));
        text = room ? json_escape_controls(plain, room) : NULL;
        free(plain);
    }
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

char *json_write_integers(const uint32_t *values, size_t count, char *out)
{
    char *end = out;
    *end++ = '[';
    for (size_t i = 0; i < count; i++) {
        if (i)
            *end++ = ',';
        end += integer_write(values[i], end);
    }
    return stpcpy(end, "]");
}

/* One item for the whole array: a node per number would take twenty times the memory. */
cJSON *json_integers(const uint32_t *values, size_t count)
{
    char few[INTEGERS_SIZE(16)];
    char *text = INTEGERS_SIZE(count) <= sizeof few ? few : malloc(INTEGERS_SIZE(count));
    if (!text)
        return NULL;
    json_write_integers(values, count, text);
    cJSON *item = cJSON_CreateRaw(text);
    if (text != few)
        free(text);
    return item;
}
