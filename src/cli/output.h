/* Standard output for answers, standard error for the rest, and the exit status. For the main
 * thread only. */
#pragma once

#include "wire/reply.h"

/* Of several, the highest is the program's. */
enum status {
    STATUS_ANSWERED,
    STATUS_FAULT_FOUND, /* an attempt is not optimal, or a solution fails */
    STATUS_BAD_INPUT,
    STATUS_UNSETTLED, /* a search gave up */
};

enum status status_of(const struct reply *reply);

/* If the output cannot be written, these three complain and end the program. */
void output_text(const char *text);
void output_reply(const struct reply *reply, uint128 size); /* its first `size` bytes */
void output_flush(void);

/* One line on standard error, after the program's name. Control characters become '?'. */
PRINTF_LIKE(1) void output_error(const char *format, ...);

/* If standard error is a terminal, shows `text` in place of the last such line. Anything else that
 * is written clears it first, as does an empty text. */
void output_progress(const char *text);
