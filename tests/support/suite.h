/* Each test program is one Check suite, which its file lists in add_tests. */
#pragma once

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/system.h"
#include "support/call.h"

void add_tests(TCase *tests);

#define add_table_test(tests, test, table) tcase_add_loop_test(tests, test, 0, COUNT_OF(table))

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "no \"%s\" in: %.900s", part, text)

/* Waits for something that another thread brings about. */
#define wait_until(condition) wait_saying(condition, #condition)
#define wait_saying(condition, what)                                                               \
    for (int64_t give_up = clock_read(CLOCK_BOOTTIME) + 120 * SECOND; !(condition);                \
         clock_sleep_ms(2))                                                                        \
    ck_assert_msg(clock_read(CLOCK_BOOTTIME) < give_up, "gave up waiting until %s", what)

/* Calls a puzzle route with default limits. `target` is a path and an optional query. The answer
 * lasts until the next call. */
const struct answer *ask(const char *target, const char *body);

/* A JSON request for a seeded random board, with `more` members added. It lasts until the next. */
const char *board_request(int side, unsigned per_mille, const char *more);

/* A search that no time limit in the tests lets finish. */
const char *endless_request(const char *more);
