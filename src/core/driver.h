/* Takes a reply through its work, on the pool, until it is one that can be sent. */
#pragma once

#include "core/puzzle.h"
#include "runtime/pool.h"

/* The caller fills in the first group of members, and zeroes the rest. */
struct driver {
    struct reply reply;
    struct pool *pool;
    const struct limits *limits;
    int64_t arrived; /* time limits count from here */
    /* Called on a worker as each piece of work ends, with `is_final` on the last call. The reply is
     * then REPLY_NONE if the work was cancelled. */
    void (*notify)(struct driver *driver, bool is_final);
    struct job *parent; /* for a batch's item, the batch's job */

    enum job_outcome outcome; /* how its last search ended, unless later work failed to finish */
    struct job job;           /* for pool_cancel and pool_inspect */
};

/* True if the pool took the reply's work, which starts by the next pool_wake. The driver is then
 * the pool's until the final call of `notify`. False if the reply is final already. */
bool driver_start(struct driver *driver);

/* Turns work into the reply that `outcome` calls for, which may be more work. */
void driver_conclude(struct reply *reply, enum job_outcome outcome);
