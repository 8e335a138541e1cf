#pragma once

#include "server/connection.h"

/* Logs the connection's ended exchange: a 500 as an error, a 503 as a warning, others as info. */
void access_log(struct connection *connection, int64_t now, bool was_sent_whole);
