#include "server/access_log.h"

#include <inttypes.h>

void access_log(struct connection *connection, int64_t now, bool was_sent_whole)
{
    const struct exchange *exchange = &connection->exchange;
    enum log_level level = exchange->status == 500   ? LOG_ERROR
                           : exchange->status == 503 ? LOG_WARN
                                                     : LOG_INFO;
    if (level < connection->service->options.log_level)
        return;
    char id[2 * REQUEST_ID_MAX + 4], method[32], path[256];
    int64_t microseconds = (now - exchange->arrived) / 1000;
    log_line(connection->service->log, level,
             "\"message\":\"request\",\"request_id\":\"%s\",\"method\":\"%s\",\"path\":\"%s\","
             "\"status\":%u,\"duration_ms\":%" PRId64 ".%03d,\"bytes_in\":%" PRIu64
             ",\"bytes_out\":%" PRIu64 ",\"complete\":%s",
             log_escape(exchange_id(connection), id, sizeof id),
             log_escape(exchange->method ? exchange->method : "", method, sizeof method),
             log_escape(exchange->path, path, sizeof path), exchange->status, microseconds / 1000,
             (int)(microseconds % 1000), exchange->received, reply_size(&exchange->reply),
             was_sent_whole ? "true" : "false");
}
