/* Input that makes slow work must not be called small, whichever field it comes in. */
#include "core/batch.h"
#include "support/suite.h"

/* '@' stands for `count` times `unit`. */
static const struct {
    const char *command, *query, *body, *unit;
    int count;
} slow[] = {
    {"hanoi/check", "n=9&moves=@A+B", "", "A+B,B+A,", 2000},
    {"batch castle", "board=@0", "[]", "0,", 9000},
    {"batch cutbar", "", "\xFF\xFE@", "8 ", 100000},
    {"cutbar/check", "n=4999&m=1", "{\"schedule\":[@[1]]}", "[4998],", 1000},
    {"castle/check", "d=1024&archers=1&placement=0", "{\"board\":[\"@\"]}", "0", 512},
};

static char *expand(const char *pattern, const char *unit, int count)
{
    char *text = malloc(strlen(pattern) + strlen(unit) * (size_t)count + 1), *end = text;
    for (; *pattern; pattern++) {
        for (int i = 0; *pattern == '@' && i < count; i++)
            end = stpcpy(end, unit);
        if (*pattern != '@')
            *end++ = *pattern;
    }
    *end = '\0';
    return text;
}

START_TEST(slow_input_leaves_the_event_loop_and_is_no_small_job)
{
    static const struct limits limits = {1 << 20, 10000, 10000, .max_batch_reply_bytes = 16 << 20};
    char *query = expand(slow[_i].query, slow[_i].unit, slow[_i].count);
    char *body = expand(slow[_i].body, slow[_i].unit, slow[_i].count);
    bool is_batch = starts_with(slow[_i].command, "batch ");
    struct reply reply = (is_batch ? batch_request : command_call)(
        command_named(slow[_i].command + (is_batch ? strlen("batch ") : 0)),
        (struct input){body, strlen(body), query}, &limits);
    ck_assert_int_eq(reply.kind, REPLY_WORK);
    enum job_class class = job_class_of(reply.work.cost);
    ck_assert(is_batch ? class == JOB_BULK : class != JOB_SMALL);
    reply_release(&reply);
    free(query);
    free(body);
}

void add_tests(TCase *tests)
{
    add_table_test(tests, slow_input_leaves_the_event_loop_and_is_no_small_job, slow);
}
