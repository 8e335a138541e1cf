/* Reads an object's members by a table, and single values by the same rules. */
#pragma once

#include "wire/integer.h"
#include "wire/problem.h"

/* One of the five targets is set. A target keeps its value when the field is absent or null. */
struct field {
    const char *name;
    const char *alias;
    bool required;

    uint64_t *integer; /* from `min` to `max` */
    uint128 *wide;     /* the same, for values beyond 64 bits */
    bool *flag;
    unsigned *choice;    /* an index into `keywords`, which ends with NULL */
    const cJSON **value; /* borrowed, for the caller to read */

    uint128 min, max;
    const char *const *keywords;
};

enum { FIELDS_MAX = 12 };

/* As a `max`: any value that can be read exactly. */
#define FIELD_UNLIMITED (UINT128_MAX - 1)

/* Refuses unknown, repeated and missing fields. `parent` is NULL for the request itself. */
bool fields_read(const cJSON *object, const struct place *parent, const struct field *fields,
                 size_t count, struct problem *why);

bool field_read_integer(const cJSON *item, const struct place *place, uint128 min, uint128 max,
                        uint128 *value, struct problem *why);

/* Whether `item` is true or false, bare or quoted. */
bool field_is_flag(const cJSON *item, bool *value);

enum { NAME_SIZE = 65 };

/* A name is 1 to 64 bytes of text without control characters. An integer stands for its digits. */
bool field_read_name(const cJSON *item, const struct place *place, char name[NAME_SIZE],
                     struct problem *why);
