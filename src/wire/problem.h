/* Why a request gets no answer, as a value. reply_problem turns it into RFC 9457 JSON.
 * The functions that fill one in return false, so that a reader can `return problem_...(why)`. */
#pragma once

#include "base.h"
#include "wire/json.h"

enum problem_code {
    PROBLEM_MALFORMED_BODY,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_BODY_TOO_LARGE,
    PROBLEM_UNSUPPORTED_ENCODING,
    PROBLEM_INVALID_FIELD,
    PROBLEM_TOO_MANY_MOVES,
    PROBLEM_TIME_LIMIT_EXCEEDED,
    PROBLEM_INTERNAL,
    PROBLEM_BUSY,
    PROBLEM_SHUTTING_DOWN,
};

struct problem {
    enum problem_code code;
    char detail[512];
    char pointer[320];   /* for PROBLEM_INVALID_FIELD */
    size_t line, column; /* for PROBLEM_MALFORMED_BODY */
};

/* Where a value sits in the request: a chain of links on the caller's stack, innermost first. */
struct place {
    const struct place *parent;
    const char *name; /* NULL for an array's element */
    size_t index;
};

#define PLACE(field) (&(const struct place){.name = (field)})

PRINTF_LIKE(3)
bool problem_set(struct problem *why, enum problem_code code, const char *format, ...);

/* The detail starts with the place, as in "board[2] has ...". */
PRINTF_LIKE(3)
bool problem_field(struct problem *why, const struct place *place, const char *format, ...);

/* `at` points into `body`, and gives the line and column. */
PRINTF_LIKE(4)
bool problem_malformed(struct problem *why, const char *body, const char *at, const char *format,
                       ...);

bool problem_no_memory(struct problem *why);

/* Adds advice to the end of the detail. */
PRINTF_LIKE(2) bool problem_append(struct problem *why, const char *format, ...);

unsigned problem_status(enum problem_code code);

/* The standard members, to which the caller may add. */
struct json problem_json(const struct problem *why);
