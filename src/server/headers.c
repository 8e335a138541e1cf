#include "server/headers.h"

#include <string.h>
#include <strings.h>

/* clang-format off */
#define ROW(name, member, is_framing) \
    {name, sizeof(name) - 1, offsetof(struct headers, member), is_framing}
/* clang-format on */

static const struct {
    const char *name;
    size_t length, offset;
    bool is_framing;
} rows[] = {
    ROW("Content-Length", content_length, true),
    ROW("Transfer-Encoding", transfer_encoding, true),
    ROW("Content-Encoding", content_encoding, false),
    ROW("Expect", expect, false),
    ROW("X-Request-Id", request_id, false),
    ROW("If-None-Match", if_none_match, false),
    ROW("Origin", origin, false),
    ROW("Access-Control-Request-Method", preflight_method, false),
    ROW("Access-Control-Request-Headers", preflight_headers, false),
};

static enum MHD_Result collect(void *context, enum MHD_ValueKind kind, const char *name,
                               size_t name_length, const char *value, size_t value_length)
{
    enum { RECORD_BYTES = 64 };
    struct headers *headers = context;
    headers->memory += RECORD_BYTES;
    if (kind != MHD_HEADER_KIND)
        return MHD_YES;
    if (name_length == strlen("Cookie") && strcasecmp(name, "Cookie") == 0)
        headers->memory += value_length;
    for (size_t i = 0; value && i < COUNT_OF(rows); i++) {
        if (name_length != rows[i].length || strcasecmp(name, rows[i].name) != 0)
            continue;
        const char **member = (const char **)((char *)headers + rows[i].offset);
        if (!*member)
            *member = value;
        else if (rows[i].is_framing && strcmp(*member, value) != 0)
            headers->repeats_framing = true;
    }
    return MHD_YES;
}

struct headers headers_read(struct MHD_Connection *connection)
{
    struct headers headers = {
        .memory = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)
                      ->header_size};
    MHD_get_connection_values_n(connection, MHD_HEADER_KIND, collect, &headers);
    MHD_get_connection_values_n(connection, MHD_COOKIE_KIND, collect, &headers);
    return headers;
}

bool headers_are_ambiguous(const struct headers *headers)
{
    return headers->repeats_framing ||
           (headers->transfer_encoding &&
            (headers->content_length || strcasecmp(headers->transfer_encoding, "chunked") != 0));
}

bool header_is_plain(const char *value, char lowest, size_t max)
{
    size_t length = 0;
    while (value && value[length] >= lowest && value[length] <= '~')
        length++;
    return length > 0 && length <= max && !value[length];
}
