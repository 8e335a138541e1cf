/* What all the server's threads share. Everything here is read-only or safe for any thread. */
#pragma once

#include "handlers/handlers.h"
#include "runtime/options.h"
#include "runtime/pool.h"

enum service_phase {
    SERVICE_READY,
    SERVICE_LEAVING, /* serves as usual, but /readyz fails */
    SERVICE_CLOSING, /* no longer listens; each connection closes after its request */
};

struct service {
    struct options options;
    struct limits limits;
    const struct route *routes;
    char *page_policy;
    struct log *log;
    struct pool *pool;
    struct metrics *metrics;
    _Atomic enum service_phase phase;

    _Atomic uint64_t connections;
    struct quota admitted_connections; /* those within --max-connections */
    struct quota buffers;              /* --max-buffered-bytes */
};
