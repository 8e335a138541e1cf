/* The verb `test`: runs a program on many inputs, and shrinks the first that it fails on.
 *
 *   puzzled ---forks--> supervisor ---spawns--> the program, and whatever that starts
 *
 * A supervisor lives for one run. It collects what the program prints, and then ends it with all
 * its descendants. Being a process of its own, it has no other children to mistake for those, and
 * it still clears up when puzzled is killed outright. For the main thread only. */
#pragma once

#include <signal.h>

#include "cli/internal.h"
#include "core/tester.h"

enum { OUTPUT_BYTES_USUAL = 8 << 20, ERROR_BYTES_KEPT = 16 << 10 };

enum ending {
    ENDING_LOST,      /* nothing is known: the run was stopped, or its supervisor was killed */
    ENDING_UNSTARTED, /* `code` is the errno */
    ENDING_EXIT,      /* `code` is the status */
    ENDING_SIGNAL,    /* `code` is the signal */
    ENDING_CPU_LIMIT,
    ENDING_CLOCK_LIMIT,
    ENDING_FLOOD, /* more than `output_max` bytes on standard output */
};

/* In memory that is shared with the supervisor, and taken only as it is written. */
struct run {
    enum ending ending;
    int code;
    size_t output_max, output_size, errors_size;
    bool has_lost_errors; /* from the middle: a stack trace has its cause at one end or the other */
    char errors[ERROR_BYTES_KEPT + 1];
    char output[];
};

struct program {
    char **argv;         /* ends with NULL */
    uint64_t timeout_ms; /* of CPU time, with that of its children */
};

/* Ends a program that sleeps or waits. One that only shares its core with nine others still passes.
 */
static inline uint64_t clock_limit_ms(const struct program *program)
{
    return MAX(10 * program->timeout_ms, 2000);
}

/* launcher.c: runs the program, once at a time. While a launcher is open, the signals that would
 * end puzzled only stop the run, so that no process outlives it. */

struct launcher {
    struct program program;
    struct run *run;  /* the latest; NULL before the first, like the next */
    struct run *kept; /* as of launcher_keep */
    int stop_signal;  /* 0 until one has come; the caller should raise it after closing */

    int64_t opened, next_progress;
    int signals;
    sigset_t mask_before;
};

/* These two print an error when they fail, unless that is for a stop signal. */
bool launcher_open(struct launcher *launcher, struct program program);

/* True if the program ran, however badly. After the first second a terminal shows `progress`. */
bool launcher_run(struct launcher *launcher, const char *input, size_t output_max,
                  const char *progress);

/* Makes the latest run the kept one. */
void launcher_keep(struct launcher *launcher);

/* Lets signals through again. The runs last until launcher_free. */
void launcher_close(struct launcher *launcher);
void launcher_free(struct launcher *launcher);

/* property_test.c: looks for an input that a program fails on, shrinks it, and sees whether it
 * fails reliably. */

/* The caller fills in the first group of members, and zeroes the rest. */
struct property_test {
    const struct puzzle *puzzle;
    struct launcher *launcher; /* open; it keeps the run that failed on `sample` */
    const char *seed;
    uint64_t cases;
    bool is_judge_format;
    const cJSON *flags; /* the tester's own */

    uint64_t passed;               /* before the first failure */
    struct sample lowest, highest; /* of each number, among those */
    bool has_failed;
    bool is_unreadable;   /* the output for `sample` is, so it may not be wrong */
    struct sample sample; /* the smallest so far that failed */
    bool is_smallest;     /* every input one step smaller passed */
    unsigned reruns, reruns_passed, reruns_unlike; /* of `sample`; unlike ones failed otherwise */
    bool is_aborted; /* by a stop signal, or by an error that has been printed */
};

void property_test_run(struct property_test *test);

struct submission submission_of(const struct property_test *test, const struct sample *sample,
                                const struct run *run);
