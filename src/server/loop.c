#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "runtime/system.h"
#include "server/connection.h"

/* False when descriptors run out. queue_close is safe either way. */
static bool queue_open(struct message_queue *queue)
{
    *queue = (struct message_queue){eventfd(0, EFD_CLOEXEC), .request_number = entropy()};
    return queue->eventfd_descriptor >= 0;
}

static void queue_close(struct message_queue *queue)
{
    close(queue->eventfd_descriptor);
}

void queue_push(struct message_queue *queue, struct message *message)
{
    struct message *newest = queue->newest;
    do {
        message->next = newest;
    } while (!atomic_compare_exchange_weak(&queue->newest, &newest, message));
}

void queue_signal(struct message_queue *queue)
{
    if (queue->newest && !atomic_exchange(&queue->is_signalled, true))
        eventfd_write(queue->eventfd_descriptor, 1);
}

/* Takes all the letters, oldest first. */
static struct message *queue_take_all(struct message_queue *queue)
{
    /* First, so that a letter posted after the taking rings again. */
    queue->is_signalled = false;
    struct message *oldest = NULL;
    for (struct message *message = atomic_exchange(&queue->newest, NULL), *next; message;
         message = next) {
        next = message->next;
        message->next = oldest;
        oldest = message;
    }
    return oldest;
}

enum { CHECK_INTERVAL_MS = 40, EVENTS_AT_ONCE = 64 };

struct loop {
    struct service *service;
    pthread_t thread;
    struct MHD_Daemon *daemon;
    int epoll; /* over the daemon's own epoll, the mailbox, and each client's leaving */
    struct message_queue queue;
    struct message stop_message;
    struct connection *connections;
    struct connection *adopting; /* while it is being given to the daemon */
    bool is_stopping;
};

static bool watch(struct loop *loop, int descriptor, uint32_t events, void *data)
{
    struct epoll_event event = {events, {.ptr = data}};
    return epoll_ctl(loop->epoll, EPOLL_CTL_ADD, descriptor, &event) == 0;
}

static void on_connection_event(void *context, struct MHD_Connection *mhd, void **socket_context,
                                enum MHD_ConnectionNotificationCode code)
{
    struct loop *loop = context;
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        struct connection *connection = *socket_context = loop->adopting;
        loop->adopting = NULL;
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
        request_end(connection, false);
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
    loop->adopting = connection;
    enum MHD_Result added =
        MHD_add_connection(loop->daemon, connection->descriptor,
                           (struct sockaddr *)&connection->address, connection->address_size);
    /* libmicrohttpd 0.9 has taken it up by now; 1.0 does so in its next run. That run cannot free
     * the subject of an unread letter, which is suspended or not yet the daemon's. */
    if (added == MHD_YES && loop->adopting)
        MHD_run(loop->daemon);
    if (loop->adopting) /* the daemon refused it, and closed the descriptor */
        connection_destroy(loop->adopting);
}

static void read_queue(struct loop *loop)
{
    for (struct message *message = queue_take_all(&loop->queue), *next; message; message = next) {
        next = message->next;
        if (message == &loop->stop_message)
            loop->is_stopping = true;
        else if (((struct connection *)message)->mhd)
            request_resume((struct connection *)message);
        else
            adopt(loop, (struct connection *)message);
    }
}

static int wait_ms(struct loop *loop)
{
    MHD_UNSIGNED_LONG_LONG wanted;
    if (MHD_get_timeout(loop->daemon, &wanted) == MHD_YES)
        return (int)MIN(wanted, CHECK_INTERVAL_MS);
    return loop->connections ? CHECK_INTERVAL_MS : -1;
}

static void *run(void *argument)
{
    struct loop *loop = argument;
    for (int64_t next_check = 0; !loop->is_stopping;) {
        struct epoll_event events[EVENTS_AT_ONCE];
        int count = epoll_wait(loop->epoll, events, EVENTS_AT_ONCE, wait_ms(loop));
        /* No call into the daemon comes before these are dealt with: it may free connections. */
        for (int i = 0; i < count; i++)
            if (events[i].data.ptr)
                connection_peer_closed(events[i].data.ptr);
        read_queue(loop);
        MHD_run(loop->daemon);
        /* Once for all the jobs of this round. */
        if (loop->queue.must_wake_pool)
            pool_wake(loop->service->pool);
        loop->queue.must_wake_pool = false;

        int64_t now = clock_now();
        if (now >= next_check) {
            for (struct connection *each = loop->connections; each; each = each->next)
                connection_check_deadlines(each, now);
            next_check = clock_after_ms(now, CHECK_INTERVAL_MS);
        }
    }
    return NULL;
}

static void destroy(struct loop *loop)
{
    if (loop->daemon)
        MHD_stop_daemon(loop->daemon);
    close(loop->epoll);
    queue_close(&loop->queue);
    free(loop);
}

struct loop *loop_start(struct service *service)
{
    struct loop *loop = malloc(sizeof *loop);
    if (!loop)
        return NULL;
    *loop = (struct loop){service, .epoll = epoll_create1(EPOLL_CLOEXEC)};
    /* clang-format off */
    loop->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME,
        0, NULL, NULL, request_advance, NULL,
        MHD_OPTION_URI_LOG_CALLBACK, request_begin, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, request_complete, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection_event, loop,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)INT_MAX, /* the accepting thread keeps the limit */
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HEADERS_MEMORY_MAX + REPLY_HEADERS_MEMORY,
        MHD_OPTION_END);
    /* clang-format on */
    if (!queue_open(&loop->queue) || !loop->daemon ||
        !watch(loop, loop->queue.eventfd_descriptor, EPOLLIN | EPOLLET, NULL) ||
        !watch(loop, MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, EPOLLIN,
               NULL) ||
        pthread_create(&loop->thread, NULL, run, loop) != 0) {
        destroy(loop);
        return NULL;
    }
    return loop;
}

struct message_queue *loop_queue(struct loop *loop)
{
    return &loop->queue;
}

void loop_stop(struct loop *loop)
{
    queue_push(&loop->queue, &loop->stop_message);
    queue_signal(&loop->queue);
    pthread_join(loop->thread, NULL);
    destroy(loop);
}
