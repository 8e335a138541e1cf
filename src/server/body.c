#include "server/body.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool budget_charge(struct service *service, uint64_t *charged, uint64_t bytes)
{
    if (bytes <= UNCHARGED_BYTES)
        bytes = 0;
    if (bytes < *charged)
        service->buffers.used -= *charged - bytes;
    else if (bytes > *charged && !quota_take(&service->buffers, bytes - *charged))
        return false;
    *charged = bytes;
    return true;
}

struct reply budget_refusal(void)
{
    return reply_refusal(PROBLEM_BUSY, "the memory for large bodies and replies is used up");
}

static struct reply refuse_too_large(const struct body *body, uint64_t max_body_bytes)
{
    struct problem error;
    problem_set(&error, PROBLEM_BODY_TOO_LARGE, "the body is larger than %" PRIu64 " bytes",
                max_body_bytes);
    if (body->advice)
        problem_append(&error, ". %s", body->advice);
    struct json json = problem_json(&error);
    json_put(&json, "max_body_bytes", json_integer(max_body_bytes));
    return reply_problem_json(&error, &json);
}

struct reply body_expect(struct body *body, struct service *service, uint64_t size,
                         const char *advice)
{
    const struct options *options = &service->options;
    body->advice = advice;
    if (size > options->max_body_bytes)
        return refuse_too_large(body, options->max_body_bytes);
    if (size > UNCHARGED_BYTES && service->buffers.used + size > service->buffers.limit)
        return budget_refusal();
    body->max_size = size ? size : options->max_body_bytes;
    return (struct reply){.kind = REPLY_NONE};
}

struct reply body_append(struct body *body, struct service *service, const char *data, size_t size)
{
    size_t needed = body->size + size;
    if (needed > body->max_size)
        return refuse_too_large(body, service->options.max_body_bytes);
    if (needed > body->capacity) {
        size_t capacity =
            MIN(needed <= UNCHARGED_BYTES ? UNCHARGED_BYTES : 2 * needed, body->max_size);
        if (!budget_charge(service, &body->charged, capacity))
            return budget_refusal();
        char *larger = realloc(body->data, capacity + 1);
        if (!larger)
            return reply_no_memory();
        body->data = larger;
        body->capacity = capacity;
    }
    memcpy(body->data + body->size, data, size);
    body->size = needed;
    body->data[needed] = '\0';
    return (struct reply){.kind = REPLY_NONE};
}

void body_release(struct body *body, struct service *service)
{
    budget_charge(service, &body->charged, 0);
    free(body->data);
    *body = (struct body){0};
}
