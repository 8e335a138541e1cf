/* The commonest reply, a few disks on pegs A, B and C as JSON, is too short to be worth a stream.
 * Its moves are serialized once for the whole process. For any thread. */
#pragma once

#include "handlers/hanoi_stream.h"

bool hanoi_is_short_list(const struct listing *list);

/* The bytes that hanoi_stream would give, as a buffer. Advances the list's cursor. */
struct reply hanoi_short_list(const struct listing *list);
