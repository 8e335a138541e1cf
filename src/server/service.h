/* What all the server's threads share. Everything here is read-only or safe for any thread. */
#pragma once

#include <stddef.h>

#include "core/puzzle.h"
#include "core/reply.h"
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

/* The routes, which dispatch, 404, 405, preflights and metric labels all read. They follow from the
 * table of commands, and from a table of those about the service itself. */

struct route {
    char path[32]; /* may end in "{name}", which matches any rest */
    /* One about the service, which is given the rest of the path; or else a command. */
    struct reply (*serve)(struct service *service, const char *name);
    const struct command *command;
    const char *size_advice; /* for a body that is too large; may be NULL */
    size_t index;
    bool is_probe; /* answered even beyond --max-connections */
    bool is_batch;
    bool takes_get, takes_post; /* GET brings HEAD with it */
};

enum { ROUTE_COUNT = 2 * COMMAND_COUNT + 7 };

void routes_list(struct route routes[ROUTE_COUNT]);

/* NULL if no route has this path. */
const struct route *route_find(const struct route *routes, const char *path, const char **name);

/* ROUTE_COUNT stands for an unknown path. */
static inline size_t route_index(const struct route *route)
{
    return route ? route->index : ROUTE_COUNT;
}

bool route_takes(const struct route *route, const char *method);

/* The value of an Allow header. */
const char *route_methods(const struct route *route);

/* The reply may be work that borrows the input. */
struct reply route_answer(const struct route *route, struct service *service, struct input input,
                          const char *name);

struct reply route_refuse_unknown(const struct route *routes);

/* GET /, /assets/{name} and /openapi.yaml: the embedded files. */

/* GET /healthz, /readyz and /info. */

/* The files compiled into the program: the play page and the OpenAPI document. */

struct embedded_file {
    const char *name;
    const char *etag;
    const unsigned char *data;
    size_t size;
};

/* Ends with a row whose name is NULL. */
extern const struct embedded_file embedded_files[];

/* Counters for GET /metrics. Any thread may add to them. Labels come from fixed tables alone. */

/* For the log and the metrics: the connection ended before any reply, by our deadline or not. */
enum { STATUS_TIMED_OUT = 408, STATUS_ABANDONED = 499 };

enum metric_event {
    EVENT_SEARCH_TIMEOUT,
    EVENT_EVICTION,
    EVENT_CANCELLATION,
    EVENT_CONNECTION_TIMEOUT,
    EVENTS
};

/* Borrows each label. Returns NULL when memory runs out; the caller passes the result to free(). */
struct metrics *metrics_create(const char *const *route_labels, size_t route_count);

/* `route` is an index into the labels. */
void metrics_count_request(struct metrics *metrics, size_t route, unsigned status,
                           int64_t nanoseconds);

void metrics_count(struct metrics *metrics, enum metric_event event);

struct reply serve_metrics(struct service *service, const char *name);

/* Which origins may call the service from a browser. `list` is the value of --cors-origin. */

bool cors_check_list(const char *list, struct startup_error *error);

/* The value for Access-Control-Allow-Origin, or NULL. `origin` may be NULL. */
const char *cors_allowed_origin(const char *list, const char *origin);

/* The page's Content-Security-Policy, which lets the same origins frame it. For free(); NULL when
 * memory runs out. */
char *cors_page_policy(const char *list);

/* The service's address: listening on it, and probing a server that listens there. */

/* Whether GET /healthz is answered with 200 within a few seconds. */
bool listener_probe(const struct options *options, struct startup_error *error);
