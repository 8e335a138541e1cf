/* Flags, environment variables, --help and the limits in /info, all from one table. */
#pragma once

#include <stdio.h>

#include "base.h"
#include "runtime/log.h"

/* Read-only once the server runs. The strings are borrowed from argv or the environment. */
struct options {
    const char *host;
    uint64_t port;
    uint64_t workers;
    uint64_t http_threads;
    uint64_t queue;
    uint64_t max_connections;
    uint64_t max_body_bytes;
    uint64_t max_buffered_bytes;
    uint64_t max_moves;
    uint64_t max_batch_items;
    uint64_t max_batch_reply_bytes;
    uint64_t search_timeout_ms;
    uint64_t request_timeout_ms;
    uint64_t shutdown_delay_ms;
    uint64_t shutdown_timeout_ms;
    const char *cors_origin;
    enum log_level log_level;
    bool help;
    bool version;
    bool check_health;
};

/* Why the program cannot start. It may quote any bytes from a flag or a variable. */
struct startup_error {
    char text[320];
};

/* Fills in `error` and returns false. */
PRINTF_LIKE(2) bool startup_fail(struct startup_error *error, const char *format, ...);

/* Takes each option from its flag, else its variable, else its default. Call it before any
 * thread starts. */
bool options_read(struct options *options, int argc, char *const *argv,
                  struct startup_error *error);

void options_print_help(FILE *out);

/* Gives the limit at `index`, named as in "max_moves"; false when there are no more. */
bool options_limit(const struct options *options, size_t index, const char **name, uint64_t *value);
