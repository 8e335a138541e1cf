#include "server/response.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/clock.h"
#include "server/cors.h"
#include "server/metrics.h"

enum { STREAM_BLOCK_BYTES = 256 << 10, PREFLIGHT_HEADERS_MAX = 1024 };

#define CONTENT_SECURITY_POLICY                                                                    \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "                    \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

/* Smaller under a small budget, which would otherwise refuse every stream. */
static size_t block_size(const struct reply_stream *stream, const struct service *service)
{
    uint64_t affordable = MOST(service->options.max_buffered_bytes / 4, UNCHARGED_BYTES);
    return LEAST(stream->size, LEAST(affordable, STREAM_BLOCK_BYTES));
}

/* A short stream leaves in one packet with its headers, and is not charged. */
static struct reply buffer_stream(const struct reply *reply)
{
    size_t size = reply->stream.size;
    char *data = malloc(size + 1);
    if (!data)
        return reply_no_memory();
    reply->stream.read(reply->stream.state, data, size);
    return reply_buffer(reply->content_type, (struct reply_buffer){data, size, free});
}

static void fit_to_budget(struct exchange *exchange, struct service *service)
{
    struct reply *reply = &exchange->reply;
    if (reply->kind == REPLY_STREAM && reply->stream.size <= UNCHARGED_BYTES)
        reply_replace(reply, buffer_stream(reply));
    uint64_t memory = 0;
    if (reply->kind == REPLY_STREAM)
        memory = reply->stream.memory + block_size(&reply->stream, service);
    else if (reply->buffer.release && !(exchange->route && exchange->route->is_probe))
        memory = reply->buffer.size;
    if (!budget_charge(service, &exchange->reply_charged, memory))
        reply_replace(reply, budget_refusal());
}

static ssize_t read_block(void *context, uint64_t position, char *out, size_t room)
{
    const struct reply_stream *stream = context;
    size_t size = LEAST(room, stream->size - position);
    stream->read(stream->state, out, size);
    return (ssize_t)size;
}

static struct MHD_Response *create_response(struct reply *reply, const struct service *service)
{
    if (reply->kind == REPLY_STREAM)
        return MHD_create_response_from_callback(reply->stream.size,
                                                 block_size(&reply->stream, service), read_block,
                                                 &reply->stream, NULL);
    return MHD_create_response_from_buffer(reply->buffer.size, reply->buffer.data,
                                           MHD_RESPMEM_PERSISTENT);
}

/* A NULL value leaves the header out. */
struct header {
    const char *name, *value;
};

static bool add_headers(struct MHD_Response *response, const struct header *headers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (headers[i].value &&
            MHD_add_response_header(response, headers[i].name, headers[i].value) != MHD_YES)
            return false;
    return true;
}

static bool add_own_headers(struct MHD_Response *response, struct connection *connection)
{
    const struct exchange *exchange = &connection->exchange;
    const struct reply *reply = &exchange->reply;
    /* Caches go by the URL alone, so a reply that a body may have shaped is not for them. */
    const char *cache_control = exchange->received ? NULL : reply->cache_control;
    bool is_post = strcmp(exchange->method, "POST") == 0;
    bool closes = connection->service->phase == SERVICE_CLOSING || !connection->is_admitted;
    const struct header headers[] = {
        {"Content-Type", reply->content_type},
        {"X-Content-Type-Options", "nosniff"},
        {"Cache-Control", cache_control || is_post ? cache_control : "no-store"},
        {"X-Request-Id", cache_control ? NULL : exchange_id(connection)},
        {"ETag", reply->etag},
        {"Content-Security-Policy", reply->etag ? CONTENT_SECURITY_POLICY : NULL},
        {"Allow", reply->status == 405 ? route_methods(exchange->route) : NULL},
        {"Retry-After", reply->status == 503 ? "1" : NULL},
        {"Connection", closes ? "close" : NULL},
    };
    return add_headers(response, headers, COUNT_OF(headers));
}

static bool add_cors_headers(struct MHD_Response *response, const struct exchange *exchange,
                             const char *origins)
{
    if (!*origins)
        return true;
    const char *origin = cors_allowed_origin(origins, exchange->headers.origin);
    const char *asked = exchange->headers.preflight_headers;
    bool is_preflight = exchange->reply.status == MHD_HTTP_NO_CONTENT;
    const struct header headers[] = {
        {"Vary", is_preflight ? "Origin, Access-Control-Request-Headers" : "Origin"},
        {"Access-Control-Allow-Origin", origin},
        {"Access-Control-Expose-Headers", origin ? "X-Request-Id, Retry-After, Allow, ETag" : NULL},
    };
    if (!add_headers(response, headers, COUNT_OF(headers)))
        return false;
    if (!is_preflight)
        return true;
    /* Any header may be sent, such as Authorization for a proxy in front. */
    const struct header preflight[] = {
        {"Access-Control-Allow-Methods", route_methods(exchange->route)},
        {"Access-Control-Allow-Headers",
         header_is_plain(asked, ' ', PREFLIGHT_HEADERS_MAX) ? asked : "Content-Type, X-Request-Id"},
        {"Access-Control-Max-Age", "86400"},
    };
    return add_headers(response, preflight, COUNT_OF(preflight));
}

static bool is_unmodified(const struct exchange *exchange)
{
    const char *known = exchange->headers.if_none_match, *etag = exchange->reply.etag;
    return known && etag && (strstr(known, etag) || strcmp(known, "*") == 0);
}

enum MHD_Result response_send(struct connection *connection)
{
    struct exchange *exchange = &connection->exchange;
    struct service *service = connection->service;
    body_release(&exchange->body, service);
    fit_to_budget(exchange, service);
    unsigned status = is_unmodified(exchange) ? MHD_HTTP_NOT_MODIFIED : exchange->reply.status;

    struct MHD_Response *response = create_response(&exchange->reply, service);
    if (!response)
        return MHD_NO;
    bool is_queued = add_own_headers(response, connection) &&
                     add_cors_headers(response, exchange, service->options.cors_origin) &&
                     MHD_queue_response(connection->mhd, status, response) == MHD_YES;
    MHD_destroy_response(response);
    if (!is_queued)
        return MHD_NO;

    int64_t now = clock_now();
    exchange->status = status;
    metrics_count_request(service->metrics, exchange->route, status, now - exchange->arrived);
    connection_enter(connection, CONNECTION_SENDING, now);
    return MHD_YES;
}
