#include "input/json.h"

#include <stdlib.h>
#include <string.h>

size_t integer_write(uint128 value, char *out)
{
    char digits[INTEGER_TEXT_SIZE];
    char *first = digits + sizeof digits;
    for (; value > UINT64_MAX; value /= 10)
        *--first = (char)('0' + value % 10);
    /* Division is several times faster in 64 bits. */
    uint64_t rest = (uint64_t)value;
    do {
        *--first = (char)('0' + rest % 10);
    } while (rest /= 10);
    size_t length = (size_t)(digits + sizeof digits - first);
    memcpy(out, first, length);
    out[length] = '\0';
    return length;
}

struct integer_text integer_text(uint128 value)
{
    struct integer_text text;
    integer_write(value, text.digits);
    return text;
}

bool integer_read(const char *text, struct integer *value)
{
    bool has_minus = *text == '-';
    const char *first = text + has_minus;
    uint128 magnitude = 0;
    for (text = first; *text >= '0' && *text <= '9'; text++)
        magnitude = magnitude >= UINT128_MAX / 10 ? UINT128_MAX : magnitude * 10 + (*text - '0');
    *value = (struct integer){has_minus && magnitude, magnitude};
    if (text == first)
        return false;
    if (text[0] == '.' && text[1] == '0')
        text += 1 + strspn(text + 1, "0");
    return *text == '\0';
}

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

/* Characters that JSON allows in a string, but at which some readers of lines break. */
static const char *const line_breaks[][2] = {
    {"\xC2\x85", "\\u0085"}, {"\u2028", "\\u2028"}, {"\u2029", "\\u2029"}};

char *json_escape_line_breaks(const char *text, char *out)
{
    char *end = out;
    while (*text) {
        size_t i = *text == '\xC2' || *text == '\xE2' ? 0 : COUNT_OF(line_breaks);
        while (i < COUNT_OF(line_breaks) && !starts_with(text, line_breaks[i][0]))
            i++;
        if (i < COUNT_OF(line_breaks)) {
            end = stpcpy(end, line_breaks[i][1]);
            text += strlen(line_breaks[i][0]);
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
        text = room ? json_escape_line_breaks(plain, room) : NULL;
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
