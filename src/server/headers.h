/* The request headers that the service reads, collected in one pass. */
#pragma once

#include <microhttpd.h>

#include "base.h"

enum {
    /* What a request's first line and headers may take of the library's memory: room for the usual
     * 8 KiB of cookies, which it copies, and little more. It clears all of its memory for every
     * request, which at the default size took a sixth of a small one's time. */
    HEADERS_MEMORY_MAX = 20 << 10,
    /* It builds the reply's headers in the same memory, or else closes the connection. */
    REPLY_HEADERS_MEMORY = 2 << 10,
};

/* NULL where absent. The strings are libmicrohttpd's, and last until a reply is queued. */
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
    size_t memory;        /* of the library's, to within a few bytes */
};

struct headers headers_read(struct MHD_Connection *connection);

/* Whether a proxy in front could disagree with libmicrohttpd about where the body ends. */
bool headers_are_ambiguous(const struct headers *headers);

/* Whether a caller's value is 1 to `max` ASCII characters from `lowest` to '~', and so can be
 * repeated in a reply's header. */
bool header_is_plain(const char *value, char lowest, size_t max);
