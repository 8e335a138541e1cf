#include "server/loop.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "runtime/entropy.h"

enum {
    WATCH_INTERVAL_MS = 40,
    EVENTS_AT_ONCE = 64,
    /* Room for the usual 8 KiB of cookies, which the daemon copies, and little more: it clears all
     * of this for every request, which at its default size took a sixth of a small one's time. */
    HEADER_BYTES = 20 << 10,
};

struct loop {
    pthread_t thread;
    struct MHD_Daemon *daemon;
    int epoll;      /* over the daemon's own epoll, the mailbox, and each client's leaving */
    int mailbox[2]; /* a pipe of connection pointers, in which NULL means stop */
    struct connection *connections;
    struct connection *newcomer; /* while it is being given to the daemon */
    uint64_t request_number;
    bool is_stopping;
};

static bool watch(struct loop *loop, int descriptor, uint32_t events, void *subject)
{
    struct epoll_event event = {events, {.ptr = subject}};
    return epoll_ctl(loop->epoll, EPOLL_CTL_ADD, descriptor, &event) == 0;
}

static void notice_connection(void *context, struct MHD_Connection *mhd, void **socket_context,
                              enum MHD_ConnectionNotificationCode code)
{
    struct loop *loop = context;
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        struct connection *connection = *socket_context = loop->newcomer;
        loop->newcomer = NULL;
        connection->mhd = mhd;
        connection->next = loop->connections;
        if (connection->next)
            connection->next->previous = connection;
        loop->connections = connection;
        /* The daemon does not look at a suspended connection. If this fails, a search for a
         * client that left still ends at its time limit. */
        watch(loop, connection->descriptor, EPOLLRDHUP | EPOLLONESHOT, connection);
    } else {
        struct connection *connection = *socket_context;
        epoll_ctl(loop->epoll, EPOLL_CTL_DEL, connection->descriptor, NULL);
        *(connection->previous ? &connection->previous->next : &loop->connections) =
            connection->next;
        if (connection->next)
            connection->next->previous = connection->previous;
        connection_destroy(connection);
    }
}

static void adopt(struct loop *loop, struct connection *connection)
{
    connection->loop = loop;
    loop->newcomer = connection;
    enum MHD_Result added =
        MHD_add_connection(loop->daemon, connection->descriptor,
                           (struct sockaddr *)&connection->address, connection->address_size);
    /* libmicrohttpd 0.9 has taken it up by now; 1.0 does so in its next run. That run cannot free
     * the subject of an unread letter, which is suspended or not yet the daemon's. */
    if (added == MHD_YES && loop->newcomer)
        MHD_run(loop->daemon);
    if (loop->newcomer) /* the daemon refused it, and closed the descriptor */
        connection_destroy(loop->newcomer);
}

static void read_mailbox(struct loop *loop)
{
    void *letters[2 * EVENTS_AT_ONCE];
    ssize_t size = read(loop->mailbox[0], letters, sizeof letters);
    for (ssize_t i = 0; i < size / (ssize_t)sizeof letters[0]; i++) {
        struct connection *connection = letters[i];
        if (!connection)
            loop->is_stopping = true;
        else if (connection->mhd)
            exchange_after_job(connection);
        else
            adopt(loop, connection);
    }
}

static int wait_ms(struct loop *loop)
{
    MHD_UNSIGNED_LONG_LONG wanted;
    if (MHD_get_timeout(loop->daemon, &wanted) == MHD_YES)
        return (int)LEAST(wanted, WATCH_INTERVAL_MS);
    return loop->connections ? WATCH_INTERVAL_MS : -1;
}

static void *run(void *argument)
{
    struct loop *loop = argument;
    for (int64_t next_watch = 0; !loop->is_stopping;) {
        struct epoll_event events[EVENTS_AT_ONCE];
        int count = epoll_wait(loop->epoll, events, EVENTS_AT_ONCE, wait_ms(loop));
        /* No call into the daemon comes before these are dealt with: it may free connections. */
        bool has_mail = false;
        for (int i = 0; i < count; i++) {
            if (events[i].data.ptr == loop->mailbox)
                has_mail = true;
            else if (events[i].data.ptr)
                connection_notice_leaving(events[i].data.ptr);
        }
        if (has_mail)
            read_mailbox(loop);
        MHD_run(loop->daemon);

        int64_t now = clock_now();
        if (now >= next_watch) {
            for (struct connection *each = loop->connections; each; each = each->next)
                connection_watch(each, now);
            next_watch = clock_after_ms(now, WATCH_INTERVAL_MS);
        }
    }
    return NULL;
}

static void destroy(struct loop *loop)
{
    if (loop->daemon)
        MHD_stop_daemon(loop->daemon);
    close(loop->epoll);
    close(loop->mailbox[0]);
    close(loop->mailbox[1]);
    free(loop);
}

struct loop *loop_start(void)
{
    struct loop *loop = malloc(sizeof *loop);
    if (!loop)
        return NULL;
    *loop = (struct loop){
        .epoll = epoll_create1(EPOLL_CLOEXEC), .mailbox = {-1, -1}, .request_number = entropy()};
    /* clang-format off */
    loop->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME,
        0, NULL, NULL, exchange_advance, NULL,
        MHD_OPTION_URI_LOG_CALLBACK, exchange_begin, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, exchange_end, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, notice_connection, loop,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)INT_MAX, /* the accepting thread keeps the limit */
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HEADER_BYTES,
        MHD_OPTION_END);
    /* clang-format on */
    if (!loop->daemon || pipe2(loop->mailbox, O_CLOEXEC) != 0 ||
        !watch(loop, loop->mailbox[0], EPOLLIN, loop->mailbox) ||
        !watch(loop, MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, EPOLLIN,
               NULL) ||
        pthread_create(&loop->thread, NULL, run, loop) != 0) {
        destroy(loop);
        return NULL;
    }
    return loop;
}

void loop_post(struct loop *loop, struct connection *connection)
{
    void *letter = connection;
    while (write(loop->mailbox[1], &letter, sizeof letter) < 0 && errno == EINTR)
        continue;
}

uint64_t loop_next_request_number(struct loop *loop)
{
    return loop->request_number++;
}

void loop_stop(struct loop *loop)
{
    loop_post(loop, NULL);
    pthread_join(loop->thread, NULL);
    destroy(loop);
}
