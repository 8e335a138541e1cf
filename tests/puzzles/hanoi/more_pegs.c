/* The commands that search: Hanoi on four and more pegs, and a generated castle's par. */
#include <stdio.h>

#include "core/driver.h"
#include "support/suite.h"

#define SPLIT "{\"pegs\":4,\"from\":{\"A\":[3,1],\"B\":[2]},\"to\":\"D\""
#define TEN "{\"pegs\":4,\"from\":{\"A\":[10,9,8,7,6,5,4,3,2],\"B\":[1]},\"to\":\"D\""
#define FAR                                                                                        \
    "{\"pegs\":4,\"from\":{\"A\":[20,19,18,17,16,15,14,13,12,11,10,9,8,7,6,5,4,3,2],\"B\":[1]},"   \
    "\"to\":\"D\""
#define NEAR                                                                                       \
    "{\"pegs\":4,\"from\":{\"A\":[17],\"B\":[16,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1]},"            \
    "\"to\":{\"D\":[17],\"B\":[16,15,14,13,12,11,10,9,8,7,6,5,4,3,2],\"C\":[1]}"

static const char *const parts[][3] = {
    {"/hanoi?format=text", SPLIT "}",
     "disk 1: A --> C\ndisk 3: A --> D\ndisk 2: B --> D\ndisk 1: C --> D\n"},
    {"/hanoi?format=judge", SPLIT "}", "4\n1 3\n1 4\n2 4\n3 4\n"},
    {"/hanoi?format=ndjson&offset=3", SPLIT "}", "{\"disk\":1,\"from\":\"C\",\"to\":\"D\"}\n"},
    {"/hanoi?offset=2&limit=1", SPLIT "}",
     "\"next_offset\":\"3\",\"position\":{\"A\":[],\"B\":[2],\"C\":[1],\"D\":[3]},"
     "\"moves\":[{\"disk\":2,\"from\":\"B\",\"to\":\"D\"}]}"},
    {"/hanoi?offset=4", SPLIT "}", "\"D\":[3,2,1]},\"moves\":[]}"},
    {"/hanoi?offset=5", SPLIT "}", "offset must be a whole number from 0 to 4"},
    {"/hanoi", "{\"pegs\":5,\"from\":{\"A\":[2],\"B\":[1]},\"to\":{\"A\":[2],\"B\":[1]}}",
     "\"total_moves\":0,"},
    {"/hanoi?limit=0", TEN "}", "\"total_moves\":48,"},
    {"/hanoi?format=judge", NEAR "}", "2\n2 3\n1 4\n"},

    {"/hanoi/check", SPLIT ",\"moves\":[[\"A\",\"B\"]]}", "\"first_wasted\":0,"},
    {"/hanoi/check", TEN ",\"moves\":[[\"B\",\"A\"]]}",
     "\"min_moves\":48,\"remaining_moves\":49,\"hint\":{\"disk\":1,\"from\":\"A\",\"to\":\"B\"}"},
    /* Above the sure sizes a tower takes no search, and a wasted move no second one. */
    {"/hanoi/check?disks=17&pegs=4", "{\"moves\":[]}",
     "\"min_moves\":193,\"remaining_moves\":null,\"hint\":null"},
    {"/hanoi/check", NEAR ",\"moves\":[[\"A\",\"D\"],[\"B\",\"C\"]]}", "\"optimal\":true"},
    {"/hanoi/check", NEAR ",\"moves\":[[\"B\",\"D\"]]}",
     "\"min_moves\":2,\"remaining_moves\":null,\"hint\":null"},
};

START_TEST(the_reply_holds_what_it_should)
{
    assert_contains(ask(parts[_i][0], parts[_i][1])->body, parts[_i][2]);
}

static const char *const cut_short[][4] = {
    {"hanoi", "", FAR "}", "\"code\":\"search_too_large\""},
    {"hanoi", "", FAR "}", "\"lower_bound\":"},
    {"hanoi/check", "", FAR ",\"moves\":[[\"A\",\"B\"]]}",
     "\"optimal\":false,\"played\":0,\"illegal\":{\"index\":0,\"reason\":\"larger_on_smaller\"}"},
    {"hanoi/check", "", FAR ",\"moves\":[]}",
     "\"min_moves\":null,\"remaining_moves\":null,\"hint\":null"},
    {"castle/generate", "rows=40&columns=40&archers=4", "", "\"code\":\"busy\""},
};

START_TEST(a_search_that_runs_out_of_time_says_what_it_knows)
{
    const char *const *row = cut_short[_i];
    struct answer answer = call_command((struct call){
        command_named(row[0]), row[1], row[2], strlen(row[2]), .max_moves = 1000, .max_tasks = 2});
    assert_contains(answer.body, row[3]);
    free(answer.body);
}

static const char *const crowded_out[][2] = {
    {SPLIT ",\"moves\":[]}", "\"min_moves\":4,\"remaining_moves\":4"},
    {"{\"disks\":13,\"pegs\":4,\"moves\":[]}", "\"min_moves\":97,\"remaining_moves\":null"},
    {NEAR ",\"moves\":[[\"A\",\"D\"],[\"B\",\"C\"]]}", "\"solved\":true,\"optimal\":null"},
};

START_TEST(a_check_is_answered_when_the_pool_is_full)
{
    char body[512];
    size_t size = (size_t)snprintf(body, sizeof body, "%s", crowded_out[_i][0]);
    struct reply reply = command_answer(command_named("hanoi/check"),
                                        (struct input){body, size, ""}, &(struct limits){0});
    if (reply.kind == REPLY_WORK)
        driver_conclude(&reply, JOB_REJECTED);
    ck_assert(reply.kind == REPLY_BUFFER && reply.status == 200);
    snprintf(body, sizeof body, "%.*s", (int)reply.buffer.size, (char *)reply.buffer.data);
    assert_contains(body, crowded_out[_i][1]);
    reply_release(&reply);
}

void add_tests(TCase *tests)
{
    add_table_test(tests, the_reply_holds_what_it_should, parts);
    add_table_test(tests, a_search_that_runs_out_of_time_says_what_it_knows, cut_short);
    add_table_test(tests, a_check_is_answered_when_the_pool_is_full, crowded_out);
}
