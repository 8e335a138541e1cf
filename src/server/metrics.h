/* Counters for GET /metrics. Any thread may add to them. Labels come from fixed tables alone. */
#pragma once

#include "server/service.h"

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
