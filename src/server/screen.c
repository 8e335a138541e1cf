#include "server/screen.h"

#include <strings.h>

#include "server/cors.h"
#include "server/routes.h"

/* Room for the tallest board, row by row. */
enum { QUERY_FIELDS_MAX = 1000 };

static bool is_allowed_preflight(const struct exchange *exchange, const struct options *options)
{
    const struct headers *headers = &exchange->headers;
    return strcmp(exchange->method, "OPTIONS") == 0 && headers->origin &&
           headers->preflight_method && cors_allowed_origin(options->cors_origin, headers->origin);
}

static bool has_too_many_fields(const char *query)
{
    size_t count = 1;
    for (const char *at = strchr(query, '&'); at && at[1]; at = strchr(at + 1, '&'))
        count++;
    return count > QUERY_FIELDS_MAX;
}

struct reply validate_headers(struct connection *connection, uint64_t body_size)
{
    struct exchange *exchange = &connection->exchange;
    const struct route *route = exchange->route;
    const char *encoding = exchange->headers.content_encoding;
    struct problem error;
    if (!exchange->target)
        return reply_no_memory();
    if (headers_are_ambiguous(&exchange->headers))
        return reply_refusal(PROBLEM_MALFORMED_BODY,
                             "send either one Content-Length or Transfer-Encoding: chunked");
    if (!connection_admit(connection) && !(route && route->is_probe))
        return reply_refusal(PROBLEM_BUSY, "the server has too many open connections");
    if (!route)
        return route_refuse_unknown(connection->service->routes);
    if (is_allowed_preflight(exchange, &connection->service->options))
        return (struct reply){REPLY_BUFFER, .status = MHD_HTTP_NO_CONTENT};
    if (!route_takes(route, exchange->method)) {
        problem_set(&error, PROBLEM_METHOD_NOT_ALLOWED, "%s takes %s", route->path,
                    route_methods(route));
        return reply_problem(&error);
    }
    if (has_too_many_fields(exchange->query)) {
        problem_set(&error, PROBLEM_QUERY_TOO_LONG,
                    "the query string has over %d fields; send them in the body", QUERY_FIELDS_MAX);
        return reply_problem(&error);
    }
    if (encoding && *encoding && strcasecmp(encoding, "identity") != 0)
        return reply_refusal(PROBLEM_UNSUPPORTED_ENCODING,
                             "send the body uncompressed, without Content-Encoding");
    return body_expect(&exchange->body, connection->service, body_size, route->size_advice);
}
