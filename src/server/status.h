/* GET /healthz, /readyz and /info. */
#pragma once

#include "server/service.h"
#include "wire/reply.h"

struct reply serve_health(struct service *service, const char *name);
struct reply serve_readiness(struct service *service, const char *name);
struct reply serve_info(struct service *service, const char *name);
