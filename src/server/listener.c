#include "server/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { PROBE_TIMEOUT_S = 2 };

/* The caller passes the result to freeaddrinfo; NULL means `error`. */
static struct addrinfo *resolve(const char *host, uint64_t port, struct startup_error *error)
{
    char service[8];
    snprintf(service, sizeof service, "%u", (unsigned)port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *found = NULL;
    int status = getaddrinfo(host, service, &hints, &found);
    if (status)
        startup_fail(error, "--host \"%.80s\" is not an address: %s", host, gai_strerror(status));
    return status ? NULL : found;
}

static bool set_option(int descriptor, int level, int name, int value)
{
    return setsockopt(descriptor, level, name, &value, sizeof value) == 0;
}

int listener_open(struct options *options, struct startup_error *error)
{
    struct addrinfo *address = resolve(options->host, options->port, error);
    if (!address)
        return -1;
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } bound = {0};
    bool is_v6 = address->ai_family == AF_INET6;
    int listener = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener >= 0 && set_option(listener, SOL_SOCKET, SO_REUSEADDR, 1) &&
        (!is_v6 || set_option(listener, IPPROTO_IPV6, IPV6_V6ONLY, 0)) &&
        bind(listener, address->ai_addr, address->ai_addrlen) == 0 &&
        listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, &bound.any, &(socklen_t){sizeof bound}) == 0) {
        options->port = ntohs(is_v6 ? bound.v6.sin6_port : bound.v4.sin_port);
    } else {
        startup_fail(error, "cannot listen on host %.80s, port %u: %s", options->host,
                     (unsigned)options->port, strerror(errno));
        close(listener);
        listener = -1;
    }
    freeaddrinfo(address);
    return listener;
}

/* Linux takes a connection to 0.0.0.0 or :: as one to loopback. */
bool listener_probe(const struct options *options, struct startup_error *error)
{
    static const char request[] =
        "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    struct addrinfo *address = resolve(options->host, options->port, error);
    if (!address)
        return false;
    const struct timeval timeout = {.tv_sec = PROBE_TIMEOUT_S};
    char reply[512] = "";
    int client = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool is_answered = client >= 0 &&
                       setsockopt(client, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout) == 0 &&
                       setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) == 0 &&
                       connect(client, address->ai_addr, address->ai_addrlen) == 0 &&
                       send(client, request, strlen(request), MSG_NOSIGNAL) > 0 &&
                       recv(client, reply, sizeof reply - 1, MSG_WAITALL) >= 0;
    bool is_healthy = starts_with(reply, "HTTP/1.1 200");
    if (!is_healthy)
        startup_fail(error, "no healthy server on host %.80s, port %u: %s", options->host,
                     (unsigned)options->port,
                     is_answered ? "/healthz did not give 200" : strerror(errno));
    close(client);
    freeaddrinfo(address);
    return is_healthy;
}
