/* Reads input as people paste it from an online judge, into the object that JSON would give. */
#pragma once

#include "wire/fields.h"

/* What a command takes as a body, other than JSON and forms. */
struct judge_form {
    const char *shape;     /* for messages, such as "n m" */
    const char *header[4]; /* the fields that the leading numbers fill; ends with NULL */
    const char *grid;      /* the field, if any, for header[0] rows of header[1] cells */
    size_t max_rows;       /* the rows after the first one too many are checked, but not kept */
    const struct field *fields; /* the command's */
    const char *attempt; /* on a check, its field. Without a header, the body is that field */
};

/* `body` is valid UTF-8 without a NUL in it. The caller deletes the result; NULL means `error`. */
cJSON *judge_text_parse(const char *body, const struct judge_form *form, struct problem *error);

/* Refuses a title that starts with a field's name: to skip it might change the answer. */
bool judge_text_check_title(const char *body, const char *title, const struct judge_form *form,
                            struct problem *error);
