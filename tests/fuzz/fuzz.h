/* What every fuzz target needs. A target aborts when a promise is broken. */
#pragma once

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "input/problem.h"
#include "input/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* For free(). */
static inline char *terminated_copy(const uint8_t *data, size_t size)
{
    char *copy = calloc(1, size + 1);
    assert(copy);
    return memcpy(copy, data, size);
}

/* Bad input is the caller's fault, and the message about it is text. */
static inline void check_refusal(const struct problem *error, enum problem_code code)
{
    assert(error->code == code);
    assert(error->detail[0] && utf8_is_valid(error->detail) && utf8_is_valid(error->pointer));
}
