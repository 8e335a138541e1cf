/* A request's body as it arrives, and the budget for large bodies and replies. */
#pragma once

#include "server/service.h"
#include "wire/reply.h"

/* Changes `*charged`, what one holder has taken from the budget, to cover `bytes`. */
bool budget_charge(struct service *service, uint64_t *charged, uint64_t bytes);

struct reply budget_refusal(void);

/* Starts as all zeros. `data` is followed by a NUL. */
struct body {
    char *data;
    size_t size, capacity;
    size_t max_size; /* the announced size, or else the limit */
    const char *advice;
    uint64_t charged;
};

/* These give REPLY_NONE, or the reply that refuses the body. `size` is 0 if none was announced.
 * Only bytes that have arrived are charged, so announcing a body takes nothing from others. */
struct reply body_expect(struct body *body, struct service *service, uint64_t size,
                         const char *advice);
struct reply body_append(struct body *body, struct service *service, const char *data, size_t size);

void body_release(struct body *body, struct service *service);
