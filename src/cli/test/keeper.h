/* The keeper is a process that lives for one run. It starts the program, collects what that prints,
 * and then ends it with all its descendants. Being a process of its own, it has no other children
 * to mistake for those, and it still clears up when the tester is killed outright. */
#pragma once

#include "cli/test/run.h"

struct program {
    char **argv; /* ends with NULL */
    uint64_t timeout_ms;
};

/* For a new child process, which it ends. `input` must fit a pipe, and `run` is shared with the
 * parent. The run is stopped early once the other end of the pipe `lifeline` closes. */
_Noreturn void supervisor_main(const struct program *program, const char *input, int lifeline,
                               struct run *run);
