/* The HTTP server: starting it, accepting connections, and shutting down in order. */
#pragma once

#include "core/puzzle.h"
#include "runtime/options.h"

struct server;

/* Listens, starts the threads and logs to `log_descriptor`. Borrows `puzzles`, which ends with
 * NULL. The caller should first block the signals that it means to wait for, and ignore SIGPIPE. */
struct server *server_start(const struct puzzle *const *puzzles, const struct options *options,
                            int log_descriptor, struct startup_error *error);

unsigned server_port(const struct server *server);

/* Accepts connections until `stop` has something to read, then drains and frees the server.
 * A second thing to read cuts the drain short. */
void server_run(struct server *server, int stop);

/* Whether a server at the options' address answers GET /healthz with 200 within a few seconds. */
bool server_probe(const struct options *options, struct startup_error *error);
