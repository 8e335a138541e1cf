#include "server/exchange.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "runtime/clock.h"
#include "server/access_log.h"
#include "server/cors.h"
#include "server/loop.h"
#include "server/metrics.h"
#include "server/response.h"

enum {
    /* Parsing this much takes up to a millisecond; more is parsed on the pool. */
    QUICK_BODY_BYTES = 8 << 10,
    TRIM_AFTER_BYTES = 128 << 10,
    /* A refusal sent during an upload is often lost, so up to this much is read first. */
    DISCARDED_BYTES_MAX = 16 << 20,
};

const char *exchange_id(struct connection *connection)
{
    struct exchange *exchange = &connection->exchange;
    if (header_is_plain(exchange->headers.request_id, '!', REQUEST_ID_MAX))
        return exchange->headers.request_id;
    if (!exchange->made_id[0]) {
        uint64_t number = loop_next_request_number(connection->loop);
        for (int digit = 15; digit >= 0; digit--, number >>= 4)
            exchange->made_id[digit] = "0123456789abcdef"[number & 15];
    }
    return exchange->made_id;
}

/* The raw target is routed, because libmicrohttpd's decoded path is cut short by %00. */
static void split_target(struct exchange *exchange, const char *target)
{
    const char *scheme_end = *target == '/' ? NULL : strstr(target, "://");
    if (scheme_end)
        target = strchrnul(scheme_end + strlen("://"), '/');
    size_t size = strlen(target) + 1;
    exchange->path = exchange->query = "";
    exchange->target = malloc(size);
    if (!exchange->target)
        return;
    char *mark = strchrnul(memcpy(exchange->target, target, size), '?');
    exchange->path = exchange->target;
    exchange->query = *mark ? mark + 1 : mark;
    *mark = '\0';
}

void *exchange_begin(void *unused, const char *target, struct MHD_Connection *mhd)
{
    (void)unused;
    struct connection *connection =
        MHD_get_connection_info(mhd, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    connection->exchange = (struct exchange){.arrived = clock_now()};
    split_target(&connection->exchange, target ? target : "");
    connection_enter(connection, CONNECTION_RECEIVING, connection->exchange.arrived);
    return connection;
}

static bool is_allowed_preflight(const struct exchange *exchange, const struct options *options)
{
    const struct headers *headers = &exchange->headers;
    return strcmp(exchange->method, "OPTIONS") == 0 && headers->origin &&
           headers->preflight_method && cors_allowed_origin(options->cors_origin, headers->origin);
}

/* The reply that the headers alone call for, if any. */
static struct reply screen(struct connection *connection, uint64_t body_size)
{
    struct exchange *exchange = &connection->exchange;
    const struct route *route = exchange->route;
    const char *encoding = exchange->headers.content_encoding;
    struct problem why;
    if (!exchange->target)
        return reply_no_memory();
    if (headers_are_ambiguous(&exchange->headers))
        return reply_refusal(PROBLEM_MALFORMED_BODY,
                             "send either one Content-Length or Transfer-Encoding: chunked");
    if (!connection_admit(connection) && !(route && route->is_probe))
        return reply_refusal(PROBLEM_BUSY, "the server has too many open connections");
    if (!route)
        return route_refuse_unknown();
    if (is_allowed_preflight(exchange, &connection->service->options))
        return (struct reply){REPLY_BUFFER, .status = MHD_HTTP_NO_CONTENT};
    if (!route_takes(route, exchange->method)) {
        problem_set(&why, PROBLEM_METHOD_NOT_ALLOWED, "%s takes %s", route->path,
                    route_methods(route));
        return reply_problem(&why);
    }
    if (encoding && *encoding && strcasecmp(encoding, "identity") != 0)
        return reply_refusal(PROBLEM_UNSUPPORTED_ENCODING,
                             "send the body uncompressed, without Content-Encoding");
    return body_expect(&exchange->body, connection->service, body_size);
}

static enum MHD_Result take_headers(struct connection *connection, const char *method)
{
    struct exchange *exchange = &connection->exchange;
    const struct headers *headers = &exchange->headers;
    exchange->method = method;
    exchange->headers = headers_read(connection->mhd);
    exchange->route = route_find(exchange->path, &exchange->name);
    uint64_t body_size = headers->content_length ? strtoull(headers->content_length, NULL, 10) : 0;
    exchange->reply = screen(connection, body_size);
    /* Replying now closes the connection, so it is done only where the body is not to be read. */
    if (exchange->reply.kind != REPLY_NONE &&
        (headers->expect || body_size > DISCARDED_BYTES_MAX || headers_are_ambiguous(headers)))
        return response_send(connection);
    return MHD_YES;
}

static enum MHD_Result take_body(struct connection *connection, const char *data, size_t size)
{
    struct exchange *exchange = &connection->exchange;
    struct service *service = connection->service;
    exchange->received += size;
    if (exchange->reply.kind == REPLY_NONE)
        exchange->reply = body_append(&exchange->body, service, data, size);
    if (exchange->reply.kind == REPLY_NONE)
        return MHD_YES;
    body_release(&exchange->body, service);
    return exchange->received <= service->options.max_body_bytes + DISCARDED_BYTES_MAX ? MHD_YES
                                                                                       : MHD_NO;
}

static struct reply call_handler(void *query, void *scratch)
{
    struct connection *connection = *(struct connection **)query;
    struct exchange *exchange = &connection->exchange;
    struct input input = {exchange->body.data, exchange->body.size, exchange->query};
    struct reply reply =
        route_handle(exchange->route, input, &connection->service->options, scratch != NULL);
    body_release(&exchange->body, connection->service);
#ifdef __GLIBC__
    /* A parsed body takes up to 40 times its size, which each worker's arena would keep. */
    if (input.size > TRIM_AFTER_BYTES)
        malloc_trim(0);
#endif
    return reply;
}

static struct reply dispatch(struct connection *connection)
{
    struct exchange *exchange = &connection->exchange;
    if (exchange->route->serve)
        return exchange->route->serve(connection->service, exchange->name);
    if (exchange->body.size > QUICK_BODY_BYTES)
        return reply_later(JOB_BULK, call_handler, &connection, sizeof(struct connection *));
    return call_handler(&connection, NULL);
}

/* Replaces the exchange's work by the reply that its outcome calls for. */
static void conclude_work(struct connection *connection, enum job_outcome outcome)
{
    struct exchange *exchange = &connection->exchange;
    struct reply reply = {.kind = REPLY_NONE};
    if (outcome == JOB_REFUSED)
        reply = reply_refusal(PROBLEM_BUSY, "the queue is full");
    else if (outcome == JOB_STOPPED)
        reply = reply_refusal(PROBLEM_SHUTTING_DOWN, "the server is shutting down");
    else if (outcome != JOB_CANCELLED)
        reply = exchange->reply.work.answer(exchange->reply.work.state, outcome);
    reply_replace(&exchange->reply, reply);

    if (outcome == JOB_CANCELLED)
        metrics_count(connection->service->metrics, EVENT_CANCELLATION);
    if (outcome == JOB_TIMED_OUT || outcome == JOB_NEVER_STARTED)
        metrics_count(connection->service->metrics, EVENT_SEARCH_TIMEOUT);
}

static void finish_job(struct job *job, enum job_outcome outcome)
{
    struct connection *connection =
        (struct connection *)((char *)job - offsetof(struct connection, exchange.job));
    conclude_work(connection, outcome);
    loop_post(connection->loop, connection);
}

/* Returns whether the exchange had work and the pool took it. */
static bool submit_work(struct connection *connection)
{
    struct exchange *exchange = &connection->exchange;
    if (exchange->reply.kind != REPLY_WORK)
        return false;
    const struct reply_work *work = &exchange->reply.work;
    exchange->job =
        (struct job){work->steps, work->state, work->class,
                     clock_after_ms(exchange->arrived, work->time_limit_ms), .finish = finish_job};
    enum job_outcome outcome = pool_submit(connection->service->pool, &exchange->job);
    if (outcome != JOB_UNFINISHED) {
        conclude_work(connection, outcome);
        return false;
    }
    connection_enter(connection, CONNECTION_WORKING, 0);
    return true;
}

void exchange_after_job(struct connection *connection)
{
    /* A parse on the pool can lead to a search. */
    if (submit_work(connection))
        return;
    connection_enter(connection, CONNECTION_SENDING, clock_now());
    MHD_resume_connection(connection->mhd);
}

enum MHD_Result exchange_advance(void *unused, struct MHD_Connection *mhd, const char *decoded_path,
                                 const char *method, const char *version, const char *data,
                                 size_t *size, void **context)
{
    (void)unused, (void)decoded_path, (void)version;
    struct connection *connection = *context;
    struct exchange *exchange = &connection->exchange;
    if (!exchange->method)
        return take_headers(connection, method);
    if (*size) {
        size_t taken = *size;
        *size = 0;
        return take_body(connection, data, taken);
    }
    if (!exchange->is_dispatched && exchange->reply.kind == REPLY_NONE) {
        exchange->is_dispatched = true;
        exchange->reply = dispatch(connection);
        /* This thread does the resuming too, so the job cannot get ahead of the suspension. */
        if (submit_work(connection)) {
            MHD_suspend_connection(mhd);
            return MHD_YES;
        }
    }
    return exchange->reply.kind == REPLY_NONE ? MHD_NO : response_send(connection);
}

/* Everything is freed here, as libmicrohttpd may never call exchange_advance after a resume. */
void exchange_end(void *unused, struct MHD_Connection *mhd, void **context,
                  enum MHD_RequestTerminationCode code)
{
    (void)unused, (void)mhd;
    struct connection *connection = *context;
    if (!connection)
        return;
    *context = NULL;
    struct exchange *exchange = &connection->exchange;
    struct service *service = connection->service;
    int64_t now = clock_now();
    if (!exchange->status) {
        exchange->status = connection->has_timed_out ? STATUS_TIMED_OUT : STATUS_ABANDONED;
        metrics_count_request(service->metrics, exchange->route, exchange->status,
                              now - exchange->arrived);
    }
    access_log(connection, now, code == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    reply_release(&exchange->reply);
    budget_charge(service, &exchange->reply_charged, 0);
    body_release(&exchange->body, service);
    free(exchange->target);
    connection_enter(connection, CONNECTION_IDLE, now);
}
