/* One HTTP thread: a libmicrohttpd daemon of its own, driven from an epoll loop.
 *
 * The library's own threads will not do. Its epoll loop stalls when exactly 128 sockets become
 * ready together and can abort at shutdown, and its poll loop slows down with every idle
 * connection. Driving it here also keeps every call into it, and every deadline, on one thread. */
#pragma once

#include "server/connection.h"

struct loop;

/* Returns NULL when resources run out. */
struct loop *loop_start(struct service *service);

/* A connection posted here is adopted if it is new, and otherwise resumed. */
struct message_queue *loop_queue(struct loop *loop);

/* Closes its connections and frees the loop. The pool must have been stopped. */
void loop_stop(struct loop *loop);
