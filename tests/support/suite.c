#include "support/suite.h"

#include <signal.h>
#include <stdio.h>

#include "random.h"

enum { TEST_TIMEOUT_S = 240 };

const struct answer *ask(const char *target, const char *body)
{
    static struct answer answer;
    char path[64];
    const char *query = strchrnul(target, '?');
    snprintf(path, sizeof path, "%.*s", (int)(query - target), target);
    bool is_batch = starts_with(path, "/batch/");
    free(answer.body);
    answer = call_command((struct call){
        command_named(path + strlen(is_batch ? "/batch/" : "/")), query + (*query == '?'), body,
        strlen(body), .max_moves = 1 << 20, .max_tasks = 500, is_batch ? 3600000 : 0});
    return &answer;
}

const char *board_request(int side, unsigned per_mille, const char *more)
{
    static char text[300 * 1000];
    struct random random = {.state = 1};
    char *end = stpcpy(text, "{\"board\":[");
    for (int row = 0; row < side; row++) {
        *end++ = '"';
        for (int column = 0; column < side; column++)
            *end++ = random_between(&random, 0, 999) < per_mille ? '1' : '0';
        end = stpcpy(end, row + 1 < side ? "\"," : "\"],");
    }
    sprintf(end, "%s}", more);
    return text;
}

const char *endless_request(const char *more)
{
    char members[128];
    snprintf(members, sizeof members, "\"range\":20,\"archers\":16%s", more);
    return board_request(200, 80, members);
}

int main(int argc, char **argv)
{
    (void)argc;
    signal(SIGPIPE, SIG_IGN);
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, TEST_TIMEOUT_S);
    add_tests(tests);
    Suite *suite = suite_create(basename(argv[0]));
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
