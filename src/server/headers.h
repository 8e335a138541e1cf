/* The request headers that the service reads, collected in one pass. */
#pragma once

#include <microhttpd.h>

#include "base.h"

/* NULL where absent. The strings are libmicrohttpd's, and last until the request completes. */
struct headers {
    const char *content_length;
    const char *transfer_encoding;
    const char *content_encoding;
    const char *expect;
    const char *request_id;
    const char *if_none_match;
    const char *origin;
    const char *preflight_method;
    const char *preflight_headers;
    bool repeats_framing; /* one of the first two came again, with another value */
};

struct headers headers_read(struct MHD_Connection *connection);

/* Whether a proxy in front could disagree with libmicrohttpd about where the body ends. */
bool headers_are_ambiguous(const struct headers *headers);

/* Whether a caller's value is 1 to `most` ASCII characters from `lowest` to '~', and so can be
 * repeated in a reply's header. */
bool header_is_plain(const char *value, char lowest, size_t most);
