/* Why a request gets no answer, as a value. Each front end words it in its own way.
 * The functions that fill one in return false, so that a reader can `return problem_...(error)`. */
#pragma once

#include "input/json.h"
#include "input/text.h"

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
    /* Where its advice starts, or INT_MAX: "%.*s" with one of these leaves that advice out. */
    int field_advice, http_advice;
    char pointer[320];        /* for an invalid or missing field */
    struct position position; /* for PROBLEM_MALFORMED_BODY */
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

/* The same, for advice that not every reader can use, and which comes last. The command line leaves
 * out advice about curl, routes or query strings. `test` words advice to set a field in its own
 * way. */
PRINTF_LIKE(2) bool problem_advise(struct problem *error, const char *format, ...);
PRINTF_LIKE(2) bool problem_advise_fields(struct problem *error, const char *format, ...);

/* Adds another problem's detail, with its advice. */
bool problem_quote(struct problem *error, const struct problem *other);

/* Ends a detail which says that the input needs a batch. */
bool problem_suggest_batch(struct problem *error);

/* Adds advice about curl, if `body` has no line end. */
void problem_suggest_data_binary(struct problem *error, const char *body);

unsigned problem_status(enum problem_code code);

/* The `code` that clients see. */
const char *problem_name(enum problem_code code);

/* The standard members of RFC 9457, and those that the code always comes with. */
struct json problem_json(const struct problem *error);
