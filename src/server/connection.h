/* A client's connection: its place within the limit, its deadlines, and noticing that it left.
 * The accepting thread creates it, and from then on it belongs to one loop thread. */
#pragma once

#include <sys/socket.h>

#include "server/exchange.h"
#include "server/mailbox.h"

enum {
    /* The kernel takes no more from us while this much is unsent, where it would take megabytes. */
    UNSENT_LOW_BYTES = 4 << 10,
    /* It may have taken one more segment. */
    UNSENT_BYTES_MAX = UNSENT_LOW_BYTES + (64 << 10),
};

enum connection_state {
    CONNECTION_NEW,
    CONNECTION_IDLE, /* between requests */
    CONNECTION_RECEIVING,
    CONNECTION_WORKING, /* suspended, while the pool has its job */
    CONNECTION_SENDING,
};

struct connection {
    struct message message; /* first, so that a letter is its connection */
    struct service *service;
    struct message_queue *queue;        /* its loop's */
    struct connection *previous, *next; /* in the loop's list */
    struct MHD_Connection *mhd;
    int descriptor; /* libmicrohttpd closes it */

    enum connection_state state;
    int64_t since;        /* the start of the wait that the request timeout limits */
    uint64_t bytes_taken; /* by the reader, when last looked at */
    uint64_t charged;     /* to the budget, for a large reply until its last byte has left */
    bool is_admitted;     /* within --max-connections; otherwise it is only told so */
    bool has_peer_closed, has_timed_out;

    struct exchange exchange;
    struct sockaddr_storage address;
    socklen_t address_size;
};

/* Accepts one from `listener`. NULL, with errno set, when none waits or resources run out. */
struct connection *connection_accept(struct service *service, int listener);

void connection_destroy(struct connection *connection);

/* Takes a place within --max-connections, if it has none yet and one is free. */
bool connection_admit(struct connection *connection);

void connection_enter(struct connection *connection, enum connection_state state, int64_t now);

/* The client has closed, or half-closed, its side. */
void connection_peer_closed(struct connection *connection);

/* Ends the connection if it is overdue. Called every few hundredths of a second. */
void connection_check_deadlines(struct connection *connection, int64_t now);
