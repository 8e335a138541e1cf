/* Why a request gets no answer, as a value. reply_problem turns it into RFC 9457 JSON.
 * The functions that fill one in return false, so that a reader can `return problem_...(error)`. */
#pragma once

#include "base.h"
#include "input/json.h"

enum problem_code {
    PROBLEM_NONE,
    PROBLEM_MALFORMED_BODY,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_BODY_TOO_LARGE,
    PROBLEM_QUERY_TOO_LONG,
    PROBLEM_UNSUPPORTED_ENCODING,
    PROBLEM_INVALID_FIELD,
    PROBLEM_MISSING_FIELD, /* of the request itself; to clients, an invalid field */
    PROBLEM_TOO_MANY_MOVES,
    PROBLEM_TOO_MANY_ITEMS,
    PROBLEM_REPLY_TOO_LARGE,
    PROBLEM_TIME_LIMIT_EXCEEDED,
    PROBLEM_SEARCH_TOO_LARGE,
    PROBLEM_HEADERS_TOO_LARGE,
    PROBLEM_INTERNAL,
    PROBLEM_BUSY,
    PROBLEM_SHUTTING_DOWN,
};

struct problem {
    enum problem_code code;
    char detail[512];
    size_t advice;       /* where the detail's part for HTTP clients starts; 0 without one */
    char pointer[320];   /* for an invalid or missing field */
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
bool problem_set(struct problem *error, enum problem_code code, const char *format, ...);

/* The detail starts with the place, as in "board[2] has ...". */
PRINTF_LIKE(3)
bool problem_field(struct problem *error, const struct place *place, const char *format, ...);

bool problem_missing(struct problem *error, const struct place *place);

/* `at` points into `body`, and gives the line and column. */
PRINTF_LIKE(4)
bool problem_malformed(struct problem *error, const char *body, const char *at, const char *format,
                       ...);

bool problem_no_memory(struct problem *error);

/* Adds to the end of the detail. */
PRINTF_LIKE(2) bool problem_append(struct problem *error, const char *format, ...);

/* The same, for advice about curl, routes or query strings. The command line leaves it out, with
 * all that follows it. */
PRINTF_LIKE(2) bool problem_advise(struct problem *error, const char *format, ...);

/* Ends a detail which says that the input needs a batch. */
bool problem_suggest_batch(struct problem *error);

unsigned problem_status(enum problem_code code);

/* The `code` that clients see. */
const char *problem_name(enum problem_code code);

/* The standard members, to which the caller may add. */
struct json problem_json(const struct problem *error);
