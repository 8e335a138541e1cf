#include "server/body.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool budget_charge(struct service *service, uint64_t *charged, uint64_t bytes)
{
    if (bytes <= UNCHARGED_BYTES)
        bytes = 0;
    if (bytes < *charged)
        service->buffered_bytes -= *charged - bytes;
    else if (bytes > *charged && !quota_take(&service->buffered_bytes, bytes - *charged,
                                             service->options.max_buffered_bytes))
        return false;
    *charged = bytes;
    return true;
}

struct reply budget_refusal(void)
{
    return reply_refusal(PROBLEM_BUSY, "the memory for large bodies and replies is used up");
}

static struct reply refuse_too_large(uint64_t max_body_bytes)
{
    struct problem why;
    problem_set(&why, PROBLEM_BODY_TOO_LARGE,
                "the body is larger than %" PRIu64 " bytes. A castle board is smallest with "
                "string rows, such as \"01101\"",
                max_body_bytes);
    struct json json = problem_json(&why);
    json_put(&json, "max_body_bytes", json_integer(max_body_bytes));
    return reply_problem_json(why.code, &json);
}

struct reply body_reserve(struct body *body, struct service *service, uint64_t size)
{
    if (size > service->options.max_body_bytes)
        return refuse_too_large(service->options.max_body_bytes);
    if (!budget_charge(service, &body->charged, size))
        return budget_refusal();
    char *data = realloc(body->data, size + 1);
    if (!data)
        return reply_no_memory();
    body->data = data;
    body->room = size;
    return (struct reply){.kind = REPLY_NONE};
}

struct reply body_append(struct body *body, struct service *service, const char *data, size_t size)
{
    uint64_t needed = body->size + size;
    if (needed > body->room) {
        /* Only a chunked body grows. It doubles, but a small one stays uncharged. */
        uint64_t cap = needed <= UNCHARGED_BYTES ? UNCHARGED_BYTES : UINT64_MAX;
        uint64_t roomy = LEAST(2 * body->room, LEAST(cap, service->options.max_body_bytes));
        struct reply refusal = body_reserve(body, service, MOST(needed, roomy));
        if (refusal.kind != REPLY_NONE)
            return refusal;
    }
    memcpy(body->data + body->size, data, size);
    body->size += size;
    body->data[body->size] = '\0';
    return (struct reply){.kind = REPLY_NONE};
}

void body_release(struct body *body, struct service *service)
{
    budget_charge(service, &body->charged, 0);
    free(body->data);
    *body = (struct body){0};
}
