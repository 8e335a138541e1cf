/* Parses JSON by the letter of RFC 8259. cJSON alone accepts much that is not JSON, cuts strings
 * at bad escapes and rounds numbers, so one pass over the bytes comes first. */
#pragma once

#include "input/fields.h"
#include "input/problem.h"

/* `body` is followed by a NUL, and is changed. The caller deletes the result; NULL means `error`.
 *
 * In the result a number is whole and within SAFE_INTEGER_MAX only if its text said exactly that.
 * Any other number reads as 0.5 (it has a fraction) or as 1e99 with its sign (it is too large). */
cJSON *strict_json_parse(char *body, size_t size, struct problem *error);

/* The same, but rows of zeros and ones in the member `grid`, if that is not NULL, become strings
 * with their commas and white space. Such rows mean the same, and are many times cheaper. */
cJSON *strict_json_parse_grid(char *body, size_t size, const char *grid, struct problem *error);

/* Reads a URL's query string, or a form. libmicrohttpd's own decoding would cut a value at %00. */

/* Adds each parameter of `query`, the raw text after the '?', to `object`: as a string, or as the
 * list or position that it spells. A value that does not decode to text is added as a raw item, for
 * fields_read to refuse by its main name. */
bool query_add_fields(const char *query, cJSON *object, struct problem *error);

/* A query, a form or a flag has only strings. This finds the lists and positions among them. */

/* Reads input as people paste it from an online judge, into the object that JSON would give. */

/* What a command takes as a body, other than JSON and forms. */
struct grammar {
    const char *shape;     /* for messages, such as "n m" */
    const char *header[4]; /* the fields that the leading numbers fill; ends with NULL */
    const char *grid;      /* the field, if any, for header[0] rows of header[1] cells */
    size_t max_rows;       /* the rows after the first one too many are checked, but not kept */
    const struct field *fields; /* the command's */
    const char *attempt; /* on a check, its field. Without a header, the body is that field */
};

/* `body` is valid UTF-8 without a NUL in it. The caller deletes the result; NULL means `error`. */
cJSON *judge_text_parse(const char *body, const struct grammar *grammar, struct problem *error);

/* Refuses a title that starts with a field's name: to skip it might change the answer. */
bool judge_text_check_title(const char *body, const char *title, const struct grammar *grammar,
                            struct problem *error);

/* Turns a request's body and query string into one cJSON object of fields. */

struct input {
    char *body; /* followed by a NUL, and changed by parsing; may be NULL when empty */
    size_t size;
    const char *query;
};

/* `grammar` is NULL where only JSON and forms are taken. The caller deletes the result, which may
 * borrow the body; NULL means `error`. A field given twice appears twice. */
cJSON *input_parse(struct input input, const struct grammar *grammar, struct problem *error);

/* Whether a field's string is the whole body, whose faults are told by their line. */
bool input_is_body(const cJSON *item);
