/* libmicrohttpd with nothing to compute, on a free loopback port that it prints. /stream copies
 * a gibibyte; any other path gets a constant. It ends when its standard input does. */
#include <arpa/inet.h>
#include <microhttpd.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static char filler[256 << 10];

static ssize_t copy_filler(void *context, uint64_t position, char *out, size_t room)
{
    (void)context, (void)position;
    memcpy(out, filler, room);
    return (ssize_t)room;
}

static enum MHD_Result reply(void *context, struct MHD_Connection *connection, const char *path,
                             const char *method, const char *version, const char *data,
                             size_t *size, void **is_started)
{
    (void)context, (void)method, (void)version, (void)data;
    static char constant[] = "{\"length\":100,\"cutters\":5,\"min_rounds\":22,\"schedule\":null}\n";
    bool is_complete = *is_started && !*size;
    *is_started = constant;
    *size = 0;
    if (!is_complete)
        return MHD_YES;
    struct MHD_Response *response =
        strcmp(path, "/stream") != 0
            ? MHD_create_response_from_buffer(sizeof constant - 1, constant, MHD_RESPMEM_PERSISTENT)
            : MHD_create_response_from_callback(1 << 30, sizeof filler, copy_filler, NULL, NULL);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Content-Type", "application/json");
    enum MHD_Result queued = MHD_queue_response(connection, MHD_HTTP_OK, response);
    MHD_destroy_response(response);
    return queued;
}

int main(void)
{
    memset(filler, '.', sizeof filler);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct MHD_Daemon *daemon =
        MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD, 0, NULL, NULL, reply, NULL,
                         MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_END);
    if (!daemon)
        return 1;
    printf("%u\n", MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    fflush(stdout);
    while (getchar() != EOF)
        continue;
    MHD_stop_daemon(daemon);
    return 0;
}
