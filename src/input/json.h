/* Builds a cJSON tree without a check after every step: a failed allocation is remembered, later
 * steps do no harm, and json_print reports it. */
#pragma once

#include <cjson/cJSON.h>

#include "integer.h"

struct json {
    cJSON *root;
    bool failed;
};

struct json json_object(void);

/* Adds `item` to an object, or to an array when `key` is NULL, and returns it. Takes over `item`
 * and borrows `key` until the tree is printed. A NULL `parent` or `item` is a failure. */
cJSON *json_add(struct json *json, cJSON *parent, const char *key, cJSON *item);

/* json_add to the root. */
cJSON *json_put(struct json *json, const char *key, cJSON *item);

enum { JSON_PRINT_MIN_BYTES = 256 }; /* what even the shortest text takes */

/* Frees the tree. Returns its compact text and a newline, for free; NULL after a failure. */
char *json_print(struct json *json, size_t *size);

/* Items, which are NULL when memory runs out. Each integer is printed in full. */
cJSON *json_integer(uint128 value);
cJSON *json_integer_or_null(bool is_known, uint128 value);
cJSON *json_integer_string(uint128 value);
cJSON *json_integers(const uint32_t *values, size_t count);

/* Writes an array, and returns where its NUL stands. */
#define INTEGERS_SIZE(count) ((count) * sizeof "4294967295" + sizeof "[]")
char *json_write_integers(const uint32_t *values, size_t count, char *out);

/* Copies `text` to `out`, which it returns, with JSON escapes for the characters that JSON allows
 * in a string but that terminals act on, or readers of lines break at: U+0080 to U+009F, U+2028 and
 * U+2029. */
#define ESCAPED_SIZE(length) (3 * (length) + 1)
char *json_escape_controls(const char *text, char *out);
