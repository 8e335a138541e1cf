/* How other threads hand connections to an HTTP thread. Posting and ringing are apart, so that
 * one wake-up can serve many letters. */
#pragma once

#include <stdatomic.h>

#include "base.h"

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

/* False when descriptors run out. queue_close is safe either way. */
bool queue_open(struct message_queue *queue);
void queue_close(struct message_queue *queue);

/* From any thread. The letter is then the receiver's. */
void queue_push(struct message_queue *queue, struct message *message);

/* From any thread: wakes the receiver if it has letters and has not been woken for them. */
void queue_signal(struct message_queue *queue);

/* Takes all the letters, oldest first. */
struct message *queue_take_all(struct message_queue *queue);
