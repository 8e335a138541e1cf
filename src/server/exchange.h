/* One request, from its first line to the last byte of its reply.
 *
 * An exchange belongs to its connection's loop thread. While a job runs, the connection is
 * suspended and a worker has `body` and `reply`; the loop's mailbox hands them back. */
#pragma once

#include "server/body.h"
#include "server/headers.h"
#include "server/routes.h"

enum { REQUEST_ID_MAX = 200 };

struct exchange {
    int64_t arrived;
    char *target; /* the raw path, a NUL, and the raw query */
    const char *path, *query;

    /* Known once the headers have arrived. */
    const char *method;
    struct headers headers;
    const struct route *route; /* NULL for an unknown path */
    const char *name;          /* what the route's "{name}" matched */

    struct body body;
    uint64_t received; /* bytes of the body, kept or not */
    bool is_dispatched;
    struct job job;

    /* Before dispatch: none, or a refusal that waits for the body's end. After it: work, and then
     * what is sent, or none if the work was cancelled. */
    struct reply reply;
    uint64_t reply_charged;
    unsigned status; /* 0 until a reply is queued */
    char made_id[24];
};

struct connection;

/* libmicrohttpd's three callbacks for a request. */
void *exchange_begin(void *unused, const char *target, struct MHD_Connection *mhd);
enum MHD_Result exchange_advance(void *unused, struct MHD_Connection *mhd, const char *decoded_path,
                                 const char *method, const char *version, const char *data,
                                 size_t *size, void **context);
void exchange_end(void *unused, struct MHD_Connection *mhd, void **context,
                  enum MHD_RequestTerminationCode code);

/* Called by the loop when the connection's job has finished. */
void exchange_after_job(struct connection *connection);

/* The caller's X-Request-Id if it is usable, else one made here. */
const char *exchange_id(struct connection *connection);
