#pragma once

#include "server/connection.h"

/* The reply that a request's first line and headers alone call for, or REPLY_NONE. */
struct reply validate_headers(struct connection *connection, uint64_t body_size);
