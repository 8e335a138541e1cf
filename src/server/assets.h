/* GET /, /assets/{name} and /openapi.yaml: the embedded files. */
#pragma once

#include "server/service.h"
#include "wire/reply.h"

struct reply serve_page(struct service *service, const char *name);
struct reply serve_asset(struct service *service, const char *name);
struct reply serve_openapi(struct service *service, const char *name);
