/* One request, from its first line to the last byte of its reply: the data that the steps in
 * request.c share.
 *
 * An exchange belongs to its connection's loop thread. While the connection is suspended, a worker
 * has `body` and `driver`; the loop's mailbox hands them back. */
#pragma once

#include "handlers/driver.h"
#include "server/body.h"
#include "server/headers.h"

enum { REQUEST_ID_MAX = 200, METHOD_SIZE = 24 };

/* The library may reuse its memory before the log line is written, so that reads only copies. */
struct exchange {
    bool is_open; /* begun, and not yet logged and freed */
    int64_t arrived;
    char *target; /* the raw path, a NUL, and the raw query */
    const char *path, *query;
    const struct route *route; /* NULL for an unknown path */
    const char *name;          /* what the route's "{name}" matched */

    /* Known once the headers have arrived. */
    bool has_headers;
    struct headers headers;
    char method[METHOD_SIZE];

    struct body body;
    uint64_t received; /* bytes of the body, kept or not */
    bool is_dispatched;

    /* Its reply is, before dispatch: none, or a refusal that waits for the body's end. After it:
     * work, and then what is sent, or none if the work was abandoned. */
    struct driver driver;
    unsigned status; /* 0 until a reply is queued */

    char id[REQUEST_ID_MAX + 1]; /* the caller's X-Request-Id if it is usable, else one made here */
};
