#pragma once

#include "server/connection.h"

/* Hands the exchange's reply, with its headers, to libmicrohttpd. The exchange keeps owning it. */
enum MHD_Result response_send(struct connection *connection);
