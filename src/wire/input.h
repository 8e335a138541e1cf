/* Turns a request's body and query string into one cJSON object of fields. */
#pragma once

#include "wire/judge_text.h"

struct input {
    char *body; /* followed by a NUL, and changed by parsing; may be NULL when empty */
    size_t size;
    const char *query;
};

/* `form` is NULL where only JSON and forms are taken. The caller deletes the result, which may
 * borrow the body; NULL means `error`. A field given twice appears twice. */
cJSON *input_parse(struct input input, const struct judge_form *form, struct problem *error);

/* Whether a field's string is the whole body, whose faults are told by their line. */
bool input_is_body(const cJSON *item);
