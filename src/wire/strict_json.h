/* Parses JSON by the letter of RFC 8259. cJSON alone accepts much that is not JSON, cuts strings
 * at bad escapes and rounds numbers, so one pass over the bytes comes first. */
#pragma once

#include "wire/problem.h"

/* `body` is followed by a NUL, and is changed. The caller deletes the result; NULL means `error`.
 *
 * In the result a number is whole and within SAFE_INTEGER_MAX only if its text said exactly that.
 * Any other number reads as 0.5 (it has a fraction) or as 1e99 with its sign (it is too large). */
cJSON *strict_json_parse(char *body, size_t size, struct problem *error);

/* The same, but rows of zeros and ones in the member `grid`, if that is not NULL, become strings
 * with their commas and white space. Such rows mean the same, and are many times cheaper. */
cJSON *strict_json_parse_grid(char *body, size_t size, const char *grid, struct problem *error);
