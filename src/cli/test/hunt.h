/* Looks for an input that a program fails on, shrinks it, and sees whether it fails reliably. */
#pragma once

#include "cli/test/launcher.h"
#include "cli/test/subject.h"

/* The caller fills in the first four members, and zeroes the rest. */
struct property_test {
    const struct tester *tester;
    struct launcher *launcher; /* open; it keeps the run that failed on `sample` */
    const char *seed;
    uint64_t cases; /* lowered to the subject's count */

    uint64_t passed; /* before the first failure */
    bool has_failed;
    struct sample sample;                          /* the smallest so far that failed */
    bool is_smallest;                              /* every input one step smaller passed */
    unsigned reruns, reruns_passed, reruns_unlike; /* of `sample`; unlike ones failed otherwise */
    bool is_aborted; /* by a stop signal, or by trouble that has been complained of */
};

void property_test_run(struct property_test *test);
