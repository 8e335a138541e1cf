/* The whole server: starting it, accepting connections, and shutting down in order. */
#pragma once

#include "runtime/options.h"

struct server;

/* Listens, starts the threads and logs to `log_descriptor`. NULL means `error`.
 * The caller should first block the signals that it means to wait for, and ignore SIGPIPE. */
struct server *server_start(const struct options *options, int log_descriptor,
                            struct startup_error *error);

unsigned server_port(const struct server *server);

/* Accepts connections until `stop` has something to read, then drains and frees the server.
 * A second thing to read cuts the drain short. */
void server_run(struct server *server, int stop);
