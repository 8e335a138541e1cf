/* A request's body as it arrives, and the budget for large bodies and replies. */
#pragma once

#include <microhttpd.h>
#include <stdatomic.h>
#include <sys/socket.h>

#include "base.h"
#include "core/driver.h"
#include "core/reply.h"
#include "server/service.h"

/* Changes `*charged`, what one holder has taken from the budget, to cover `bytes`. */
bool budget_charge(struct service *service, uint64_t *charged, uint64_t bytes);

struct reply budget_refusal(void);

/* Starts as all zeros. `data` is followed by a NUL. */
struct body {
    char *data;
    size_t size, capacity;
    size_t max_size; /* the announced size, or else the limit */
    const char *advice;
    uint64_t charged;
};

/* These give REPLY_NONE, or the reply that refuses the body. `size` is 0 if none was announced.
 * Only bytes that have arrived are charged, so announcing a body takes nothing from others. */
struct reply body_expect(struct body *body, struct service *service, uint64_t size,
                         const char *advice);
struct reply body_append(struct body *body, struct service *service, const char *data, size_t size);

void body_release(struct body *body, struct service *service);

/* The request headers that the service reads, collected in one pass. */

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

/* One request, from its first line to the last byte of its reply: the data that the steps in
 * request.c share.
 *
 * An exchange belongs to its connection's loop thread. While the connection is suspended, a worker
 * has `body` and `driver`; the loop's mailbox hands them back. */

enum { REQUEST_ID_MAX = 200, METHOD_SIZE = 24 };

/* The library may reuse its memory before the log line is written, so that reads only copies. */
struct exchange {
    bool is_open; /* begun, and not yet logged and freed */
    int64_t arrived;
    char *target; /* the raw path, a NUL, and the raw query */
    const char *path, *query;
    const struct route *route; /* NULL for an unknown path */
    const char *name;          /* what the route's "{name}" matched */

    /* Known once the headers have arrived. */
    bool has_headers;
    struct headers headers;
    char method[METHOD_SIZE];

    struct body body;
    uint64_t received; /* bytes of the body, kept or not */
    bool is_dispatched;

    /* Its reply is, before dispatch: none, or a refusal that waits for the body's end. After it:
     * work, and then what is sent, or none if the work was abandoned. */
    struct driver driver;
    unsigned status; /* 0 until a reply is queued */

    char id[REQUEST_ID_MAX + 1]; /* the caller's X-Request-Id if it is usable, else one made here */
};

/* How other threads hand connections to an HTTP thread. Posting and ringing are apart, so that
 * one wake-up can serve many letters. */

/* A member of whatever is posted. */
struct message {
    struct message *next;
};

struct message_queue {
    int eventfd_descriptor; /* an eventfd, to be watched edge-triggered */
    struct message *_Atomic newest;
    atomic_bool is_signalled;

    /* These two are for the receiving thread alone. */
    uint64_t request_number; /* starts at random, so that replicas do not share numbers */
    bool must_wake_pool;     /* it has submitted jobs since it last called pool_wake */
};

/* From any thread. The letter is then the receiver's. */
void queue_push(struct message_queue *queue, struct message *message);

/* From any thread: wakes the receiver if it has letters and has not been woken for them. */
void queue_signal(struct message_queue *queue);

/* A client's connection: its place within the limit, its deadlines, and noticing that it left.
 * The accepting thread creates it, and from then on it belongs to one loop thread. */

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

/* One HTTP thread: a libmicrohttpd daemon of its own, driven from an epoll loop.
 *
 * The library's own threads will not do. Its epoll loop stalls when exactly 128 sockets become
 * ready together and can abort at shutdown, and its poll loop slows down with every idle
 * connection. Driving it here also keeps every call into it, and every deadline, on one thread. */

struct loop;

/* Returns NULL when resources run out. */
struct loop *loop_start(struct service *service);

/* A connection posted here is adopted if it is new, and otherwise resumed. */
struct message_queue *loop_queue(struct loop *loop);

/* Closes its connections and frees the loop. The pool must have been stopped. */
void loop_stop(struct loop *loop);

/* The reply that a request's first line and headers alone call for, or REPLY_NONE. */
struct reply validate_headers(struct connection *connection, uint64_t body_size);

/* Takes a request through its steps, each once and in order: screening its headers, collecting its
 * body, dispatch, any work, the reply, and the log. All of this runs on the loop's thread. */

/* libmicrohttpd's three callbacks for a request. */
void *request_begin(void *unused, const char *target, struct MHD_Connection *mhd);
enum MHD_Result request_advance(void *unused, struct MHD_Connection *mhd, const char *decoded_path,
                                const char *method, const char *version, const char *data,
                                size_t *size, void **context);
void request_complete(void *unused, struct MHD_Connection *mhd, void **context,
                      enum MHD_RequestTerminationCode code);

/* The connection has come back through the mailbox, with its work done. */
void request_resume(struct connection *connection);

/* Logs and frees the connection's request, if it has one. The library does not report every end. */
void request_end(struct connection *connection, bool was_sent_whole);

/* Hands the exchange's reply, with its headers, to libmicrohttpd. The exchange keeps owning it. */
enum MHD_Result response_send(struct connection *connection);

/* Writes a 431 to the socket itself, since the library may have no memory left to build one.
 * Returns whether it was sent. The connection must then be closed. */
bool response_refuse_headers(struct connection *connection);
