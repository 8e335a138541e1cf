/* The service's address: listening on it, and probing a server that listens there. */
#pragma once

#include "runtime/options.h"

/* A non-blocking socket, or -1 and `error`. Replaces port 0 in `options` by the one picked. */
int listener_open(struct options *options, struct startup_error *error);

/* Whether GET /healthz is answered with 200 within a few seconds. */
bool listener_probe(const struct options *options, struct startup_error *error);
