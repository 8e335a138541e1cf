#include "server/access_log.h"

#include <inttypes.h>

#include "server/routes.h"

void access_log(const struct exchange *exchange, const struct service *service, int64_t now,
                bool was_sent_whole)
{
    const struct reply *reply = &exchange->driver.reply;
    enum log_level level = exchange->status == 500   ? LOG_ERROR
                           : exchange->status == 503 ? LOG_WARN
                                                     : LOG_INFO;
    if (level < service->options.log_level ||
        (exchange->status == 200 && exchange->route->is_probe))
        return;
    char id[2 * REQUEST_ID_MAX + 4], method[3 * METHOD_SIZE + 1], path[256], code[48] = "";
    bool has_replied = reply->kind != REPLY_NONE && reply->status == exchange->status;
    if (has_replied && reply->problem)
        snprintf(code, sizeof code, ",\"code\":\"%s\"", problem_name(reply->problem));
    int64_t microseconds = (now - exchange->arrived) / 1000;
    log_line(service->log, level,
             "\"message\":\"request\",\"request_id\":\"%s\",\"method\":\"%s\",\"path\":\"%s\","
             "\"status\":%u%s,\"duration_ms\":%" PRId64 ".%03d,\"bytes_in\":%" PRIu64
             ",\"bytes_out\":%" PRIu64 ",\"complete\":%s",
             log_escape(exchange->id, id, sizeof id),
             log_escape(exchange->method, method, sizeof method),
             log_escape(exchange->path, path, sizeof path), exchange->status, code,
             microseconds / 1000, (int)(microseconds % 1000), exchange->received,
             has_replied ? (uint64_t)reply_size(reply) : 0, was_sent_whole ? "true" : "false");
}
