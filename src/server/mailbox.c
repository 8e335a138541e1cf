#include "server/mailbox.h"

#include <sys/eventfd.h>
#include <unistd.h>

#include "runtime/entropy.h"

bool queue_open(struct message_queue *queue)
{
    *queue = (struct message_queue){eventfd(0, EFD_CLOEXEC), .request_number = entropy()};
    return queue->eventfd_descriptor >= 0;
}

void queue_close(struct message_queue *queue)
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

struct message *queue_take_all(struct message_queue *queue)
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
