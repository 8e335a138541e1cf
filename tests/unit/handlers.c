/* What each puzzle route answers and refuses. */
#include "support/examples.h"
#include "support/oracles.h"
#include "wire/integer.h"

START_TEST(hanoi_answers)
{
    static const struct example examples[] = {
        {"/hanoi",
         "2",
         {"{`disks`:2,`pegs`:[`A`,`B`,`C`],`total_moves`:3,`total_moves_str`:`3`,`next_offset`:"
          "null,`position`:{`A`:[2,1],`B`:[],`C`:[]},`moves`:[{`disk`:1,`from`:`A`,`to`:`B`},{`"
          "disk`:2,`from`:`A`,`to`:`C`},{`disk`:1,`from`:`B`,`to`:`C`}]}\n"}},
        {"/hanoi", "0", {"`total_moves`:0,", "`moves`:[]}"}},
        {"/hanoi?offset=1&limit=1", "2", {"`next_offset`:`2`,`position`:{`A`:[2],`B`:[1],`C`:[]}"}},
        {"/hanoi?offset=1&limit=0", "2", {"`next_offset`:null"}},
        {"/hanoi?limit=0&format=judge", "100", {"1267650600228229401496703205375\n"}},
        {"/hanoi?format=text&from=C&to=B", "1", {"disk 1: C --> B\n"}},
        {"/hanoi?from=B&to=B&pegs=5", "9", {"`total_moves`:0,"}},
        {"/hanoi", "{`n`:1,`pegs`:[3,2,1],`from`:`2`,`to`:3.0}", {"`from`:`2`,`to`:`3`"}},
        {"/hanoi",
         "{`from`:{`A`:[3],`B`:null,`C`:[2,1]},`to`:{`A`:[2,1],`C`:[3]}}",
         {"`total_moves`:5,"}},
        {"/hanoi", "{`from`:{`C`:[1]}}", {"`total_moves`:0,"}},
        {"/hanoi", "{`to`:{`B`:[3,2,1]},`pegs`:4}", {"`total_moves`:5,"}},
        {"/hanoi?pegs=4&format=judge", "3", {"5\n1 2\n1 3\n1 4\n3 4\n2 4\n"}},
        {"/hanoi?pegs=4", "100", {"`total_moves`:172033,", "`to`:`D`}]}\n"}},
    };
    check_examples(examples, COUNT_OF(examples), 200);
}

START_TEST(hanoi_refusals)
{
    static const struct example examples[] = {
        {"/hanoi", "{}", {"`/disks`"}},
        {"/hanoi", "101", {"`/disks`"}},
        {"/hanoi", "21", {"limit=0", "`total_moves_str`:`2097151`,`max_moves`:1048576"}},
        {"/hanoi?offset=8", "3", {"from 0 to 7", "`/offset`"}},
        {"/hanoi?pegs=ABC", "3", {"a list", "`/pegs`"}},
        {"/hanoi", "{`n`:3,`pegs`:[`A`,`B`]}", {"3 to 10"}},
        {"/hanoi", "{`n`:3,`pegs`:[1,`B`,`1`]}", {"repeats", "`/pegs/2`"}},
        {"/hanoi", "{`n`:3,`pegs`:[`A`,``,`C`]}", {"`/pegs/1`"}},
        {"/hanoi", "{`n`:3,`pegs`:[`A`,`\\u0085`,`C`]}", {"control"}},
        {"/hanoi?from=z", "3", {"names no peg", "`/from`"}},
        {"/hanoi?from=C", "3", {"`/to`"}},
        {"/hanoi", "{`n`:3,`to`:true}", {"or a position", "`/to`"}},
        {"/hanoi", "{`from`:{`A`:[1,2]}}", {"bottom to top", "`/from/A/1`"}},
        {"/hanoi", "{`from`:{`A`:[3,1]}}", {"lacks disk 2"}},
        {"/hanoi", "{`from`:{`A`:[1],`B`:[1]}}", {"repeats disk 1"}},
        {"/hanoi", "{`from`:{`A`:[2],`A`:[1]}}", {"given twice"}},
        {"/hanoi", "{`from`:{`A`:1}}", {"`/from/A`"}},
        {"/hanoi", "{`from`:{`Z`:[1]}}", {"`/from/Z`"}},
        {"/hanoi", "{`from`:{`A`:[1]},`to`:{`A`:[2,1]}}", {"disk count of 2", "`/to`"}},
        {"/hanoi/check", "{`n`:54,`moves`:[]}", {"from 0 to 53"}},
        {"/hanoi/check", "{`n`:2,`moves`:{}}", {"`/moves`"}},
        {"/hanoi/check", "{`n`:2,`moves`:[[`A`]]}", {"`/moves/0`"}},
        {"/hanoi/check", "{`n`:2,`moves`:[[`A`,`A`],[`A`,`Z`]]}", {"`/moves/1/1`"}},
        {"/hanoi/check", "{`n`:2,`moves`:[{`from`:`A`,`to`:`B`,`disk`:3}]}", {"`/moves/0/disk`"}},
        {"/hanoi/check", "{`n`:2,`moves`:[{`from`:`A`}]}", {"`/moves/0/to`"}},
        {"/hanoi/generate?difficulty=brutal", "", {"easy, medium, hard"}},
        {"/hanoi/generate?seed=", "", {"`/seed`"}},
    };
    check_examples(examples, COUNT_OF(examples), 422);
}

START_TEST(hanoi_verdicts)
{
    static const struct example examples[] = {
        {"/hanoi/check",
         "{`n`:2,`moves`:[[`A`,`C`],[`A`,`C`]]}",
         {"{`solved`:false,`optimal`:false,`played`:1,`illegal`:{`index`:1,`reason`:`larger_on_"
          "smaller`},`first_wasted`:0,`pegs`:[`A`,`B`,`C`],`position`:{`A`:[2],`B`:[],`C`:[1]},`"
          "min_moves`:3,`remaining_moves`:3,`hint`:{`disk`:1,`from`:`C`,`to`:`B`},`moves`:null}"
          "\n"}},
        {"/hanoi/check?explain=true",
         "{`n`:2,`moves`:[[`A`,`C`],[`A`,`B`],[`B`,`C`],[`C`,`A`]]}",
         {"`reason`:`larger_on_smaller`,`from`:`B`,`to`:`C`}",
          "`moves`:[{`disk`:1,`from`:`A`,`to`:`C`},{`disk`:2,`from`:`A`,`to`:`B`}]}"}},
        {"/hanoi/check", "{`n`:2,`moves`:[[`B`,`B`],[`A`,`B`]]}", {"`played`:0", "same_peg"}},
        {"/hanoi/check", "{`n`:2,`moves`:[[`B`,`C`]]}", {"empty_peg"}},
        {"/hanoi/check", "{`n`:2,`moves`:[{`disk`:2,`from`:`A`,`to`:`C`}]}", {"wrong_disk"}},
        {"/hanoi/check",
         "{`n`:1,`moves`:[[`A`,`C`]]}",
         {"`solved`:true,`optimal`:true", "`remaining_moves`:0,`hint`:null"}},
        {"/hanoi/check",
         "{`n`:1,`moves`:[[`A`,`B`],[`B`,`C`]]}",
         {"`solved`:true,`optimal`:false", "`first_wasted`:0"}},
        {"/hanoi/check",
         "{`n`:1,`moves`:[[`A`,`C`],[`A`,`C`]]}",
         {"`solved`:false,`optimal`:false"}},
        {"/hanoi/check",
         "{`n`:3,`pegs`:4,`moves`:[[`A`,`D`]]}",
         {"`first_wasted`:0", "`min_moves`:5,`remaining_moves`:5,`hint`:{`disk`:1,"}},
    };
    check_examples(examples, COUNT_OF(examples), 200);
}

START_TEST(cutbar_answers_and_verdicts)
{
    static const struct example examples[] = {
        {"/cutbar?explain=true",
         "7 2",
         {"{`length`:7,`cutters`:2,`min_rounds`:4,`schedule`:[[3],[1,5],[2,4],[6]]}\n"}},
        {"/cutbar?explain=true", "1 1", {"`schedule`:[]}"}},
        {"/cutbar?explain=true", "100000 1", {"`schedule`:[[50000],[25000],[75000],"}},
        {"/cutbar", "8 3", {"`schedule`:null"}},
        {"/cutbar/check",
         "{`n`:8,`m`:3,`schedule`:[[4],[1,2]]}",
         {"{`solved`:false,`optimal`:false,`played`:1,`illegal`:{`index`:1,`cut`:2,`reason`:`same_"
          "piece`},`pieces`:[4,4],`min_rounds`:4,`remaining_rounds`:3,`hint`:[2,6]}\n"}},
        {"/cutbar/check",
         "{`n`:8,`m`:1,`schedule`:[[4],[6,4]]}",
         {"`cut`:4,`reason`:`too_many_cuts`"}},
        {"/cutbar/check",
         "{`n`:8,`m`:1,`schedule`:[[4],[4,6]]}",
         {"`cut`:4,`reason`:`already_cut`"}},
        {"/cutbar/check", "{`n`:8,`m`:2,`schedule`:[[4,4]]}", {"same_piece", "`pieces`:[8]"}},
        {"/cutbar/check",
         "{`n`:4,`m`:2,`schedule`:[[2],[3,1]]}",
         {"`solved`:true,`optimal`:true", "`hint`:null"}},
        {"/cutbar/check",
         "{`n`:4,`m`:2,`schedule`:[[2],[],[3,1]]}",
         {"`solved`:true,`optimal`:false,`played`:3"}},
        {"/cutbar/check",
         "{`n`:100000,`m`:1,`schedule`:[[99999]]}",
         {"`pieces`:[99999,1]", "`remaining_rounds`:99998"}},
    };
    check_examples(examples, COUNT_OF(examples), 200);
}

START_TEST(cutbar_refusals)
{
    static const struct example examples[] = {
        {"/cutbar?explain=true", "100001 1", {"`/explain`"}},
        {"/cutbar/check", "{`n`:100001,`m`:1,`schedule`:[]}", {"`/length`"}},
        {"/cutbar/check", "{`n`:8,`m`:1,`schedule`:4}", {"`/schedule`"}},
        {"/cutbar/check", "{`n`:8,`m`:1,`schedule`:[4]}", {"`/schedule/0`"}},
        {"/cutbar/check", "{`n`:8,`m`:1,`schedule`:[[4,5],[1,8]]}", {"`/schedule/1/1`"}},
        {"/cutbar/check", "{`n`:1,`m`:1,`schedule`:[[1]]}", {"has none"}},
        {"/cutbar/generate?length=3", "", {"`/length`"}},
    };
    check_examples(examples, COUNT_OF(examples), 422);
}

START_TEST(castle_answers_and_verdicts)
{
    static const struct example examples[] = {
        {"/castle",
         "{`board`:[`00000`,`11111`],`range`:1,`archers`:5}",
         {"{`rows`:2,`columns`:5,`range`:1,`archers`:5,`enemies`:5,`max_kills`:5,`placement`:[0,1,"
          "2,3,4]}\n"}},
        {"/castle",
         "{`board`:[[true,1,`1`,`true`],`0 1,1 0`],`d`:2,`n`:2,`m`:4}",
         {"`enemies`:6,`max_kills`:5"}},
        {"/castle/check",
         "{`board`:[`010`,`100`],`range`:2,`archers`:2,`placement`:[1,0]}",
         {"{`kills`:2,`max_kills`:2,`optimal`:true,`placements`:3,`better_placements`:0,`turns`:[{`"
          "shots`:[{`archer`:0,`row`:1,`column`:0},{`archer`:1,`row`:1,`column`:0}],`killed`:1,`"
          "escaped`:0},{`shots`:[{`archer`:0,`row`:0,`column`:1},{`archer`:1,`row`:0,`column`:1}],`"
          "killed`:1,`escaped`:0}]}\n"}},
        {"/castle/check",
         "{`board`:[`000`,`110`],`d`:1,`archers`:1,`placement`:[2]}",
         {"`optimal`:false,`placements`:3,`better_placements`:2,`turns`:[{`shots`:[],`killed`:0,`"
          "escaped`:2}]}"}},
        {"/castle/check",
         "{`board`:[`000`],`d`:1,`placement`:[0,1,2]}",
         {"`optimal`:true", "`turns`:[]"}},
    };
    check_examples(examples, COUNT_OF(examples), 200);
}

START_TEST(castle_refusals)
{
    static const struct example examples[] = {
        {"/castle", "{`board`:`010`,`d`:1}", {"`/board`"}},
        {"/castle", "{`board`:[],`d`:1}", {"`/board`"}},
        {"/castle", "{`board`:[``],`d`:1}", {"1 to 512 cells"}},
        {"/castle", "{`board`:[101],`d`:1}", {"`/board/0`"}},
        {"/castle",
         "{`board`:[`010`,`01`],`d`:1}",
         {"board[1] has 2 cells, but board[0] has 3", "`/board/1`"}},
        {"/castle", "{`board`:[`010`,`0é0`],`d`:1}", {"é", "`/board/1`"}},
        {"/castle", "{`board`:[[0,2,0]],`d`:1}", {"`/board/0/1`"}},
        {"/castle", "{`board`:[`01`],`d`:1}", {"by default", "`/archers`"}},
        {"/castle", "{`board`:[`010`],`d`:1,`n`:2}", {"`/rows`"}},
        {"/castle", "{`board`:[`010`],`d`:1,`m`:2}", {"`/columns`"}},
        {"/castle/check", "{`board`:[`1111`],`d`:1,`placement`:[0,1]}", {"`/placement`"}},
        {"/castle/check", "{`board`:[`1111`],`d`:1,`placement`:[0,1,2,3]}", {"`/placement`"}},
        {"/castle/check", "{`board`:[`1111`],`d`:1,`placement`:[1,0,1]}", {"`/placement/2`"}},
        {"/castle/check", "{`board`:[`1111`],`d`:1,`placement`:[0,1,4]}", {"`/placement/2`"}},
        {"/castle/check", "{`format`:`json`}", {"`/format`"}},
        {"/castle/generate?seed=%0A", "", {"`/seed`"}},
    };
    check_examples(examples, COUNT_OF(examples), 422);
}

START_TEST(long_pages_hold_exactly_the_recursions_moves_in_every_format)
{
    static const char *const formats[] = {"json", "ndjson", "text", "judge"};
    static char wanted[1 << 20];
    struct random random = {.state = 1};
    for (int trial = 0; trial < 60; trial++) {
        int format = trial % 4;
        unsigned disks = random_between(&random, 14, 100), limit = random_between(&random, 1, 9000);
        uint128 half = (uint128)1 << (disks - 1);
        uint128 offset = half - random_between(&random, 1, 8000) - (trial % 3 ? 0 : 100);
        limit = (unsigned)MIN(limit, 2 * half - 1 - offset);
        char *end = wanted;
        for (unsigned i = 0; i < limit; i++) {
            struct hanoi_move move = oracle_tower_move(disks, offset + i, 0, 2);
            if (format == 3)
                end += sprintf(end, "%d %d\n", move.from + 1, move.to + 1);
            else if (format == 2)
                end +=
                    sprintf(end, "disk %d: %c --> %c\n", move.disk, 'A' + move.from, 'A' + move.to);
            else
                end += sprintf(end, "{\"disk\":%d,\"from\":\"%c\",\"to\":\"%c\"}%s", move.disk,
                               'A' + move.from, 'A' + move.to,
                               format          ? "\n"
                               : i + 1 < limit ? ","
                                               : "]}\n");
        }
        char target[128];
        snprintf(target, sizeof target, "/hanoi?n=%u&offset=%s&limit=%u&format=%s", disks,
                 integer_text(offset).digits, limit, formats[format]);
        const char *moves = ask(target, "")->body;
        if (format == 0)
            moves = strstr(moves, "\"moves\":[") + strlen("\"moves\":[");
        if (format == 3)
            moves = strchr(moves, '\n') + 1;
        ck_assert_msg(strcmp(moves, wanted) == 0, "%s", target);
    }
}

START_TEST(bare_answers_are_one_line)
{
    ck_assert_str_eq(ask("/cutbar?format=text", "100 5")->body, "22\n");
    ck_assert_str_eq(ask("/castle?format=judge", "2 4 2 1111 0110")->body, "5\n");
}

START_TEST(an_unfinished_search_gives_its_best_and_a_bound)
{
    const char *body = endless_request("");
    struct answer answer = call_command(
        (struct call){command_find("castle"), "", body, strlen(body), .max_tasks = 30});
    ck_assert_uint_eq(answer.status, 422);
    cJSON *problem = cJSON_Parse(answer.body), *best = cJSON_GetObjectItem(problem, "best");
    ck_assert_str_eq(cJSON_GetObjectItem(problem, "code")->valuestring, "time_limit_exceeded");
    ck_assert_int_eq(cJSON_GetArraySize(cJSON_GetObjectItem(best, "placement")), 16);
    ck_assert_int_lt(cJSON_GetObjectItem(best, "kills")->valueint,
                     cJSON_GetObjectItem(problem, "upper_bound")->valueint);
    cJSON_Delete(problem);
    free(answer.body);
}

START_TEST(above_the_rankings_limit_a_check_still_gives_the_optimum)
{
    const char *attempt = "\"range\":2,\"placement\":[0,1,2]";
    assert_contains(ask("/castle/check", board_request(85, 50, attempt))->body,
                    "\"placements\":98770,");
    char wanted[128];
    long best =
        strtol(ask("/castle?format=judge", board_request(86, 50, "\"d\":2"))->body, NULL, 10);
    snprintf(wanted, sizeof wanted,
             "\"max_kills\":%ld,\"optimal\":false,\"placements\":null,\"better_placements\":null",
             best);
    assert_contains(ask("/castle/check", board_request(86, 50, attempt))->body, wanted);
}

START_TEST(a_check_keeps_what_it_knows_when_time_runs_out)
{
    const char *const stages[] = {
        "\"max_kills\":null,\"optimal\":null,\"placements\":null,\"better_placements\":null,",
        "\"optimal\":false,\"placements\":null,\"better_placements\":null,\"turns\":[{",
        "\"optimal\":false,\"placements\":98770,",
    };
    const char *body = board_request(85, 50, "\"range\":12,\"placement\":[0,1,2]");
    size_t stage = 0;
    for (unsigned tasks = 1; stage < COUNT_OF(stages); tasks += tasks / 2 + 1) {
        struct answer answer = call_command((struct call){command_find("castle/check"), "", body,
                                                          strlen(body), .max_tasks = tasks});
        if (strstr(answer.body, stages[stage]))
            stage++;
        ck_assert_uint_gt(stage, 0);
        assert_contains(answer.body, stages[stage - 1]);
        free(answer.body);
    }
}

START_TEST(unicode_line_breaks_in_names_break_no_line)
{
    const char *body = "{\"n\":1,\"pegs\":[\"a\u2028\",\"b\",\"\u2029\u20ac\"]}";
    ck_assert_str_eq(ask("/hanoi?format=text", body)->body, "disk 1: a\\u2028 --> \\u2029\u20ac\n");
    ck_assert_str_eq(ask("/hanoi?format=ndjson", body)->body,
                     "{\"disk\":1,\"from\":\"a\\u2028\",\"to\":\"\\u2029\u20ac\"}\n");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, hanoi_answers);
    tcase_add_test(tests, hanoi_refusals);
    tcase_add_test(tests, hanoi_verdicts);
    tcase_add_test(tests, cutbar_answers_and_verdicts);
    tcase_add_test(tests, cutbar_refusals);
    tcase_add_test(tests, castle_answers_and_verdicts);
    tcase_add_test(tests, castle_refusals);
    tcase_add_test(tests, long_pages_hold_exactly_the_recursions_moves_in_every_format);
    tcase_add_test(tests, bare_answers_are_one_line);
    tcase_add_test(tests, an_unfinished_search_gives_its_best_and_a_bound);
    tcase_add_test(tests, above_the_rankings_limit_a_check_still_gives_the_optimum);
    tcase_add_test(tests, a_check_keeps_what_it_knows_when_time_runs_out);
    tcase_add_test(tests, unicode_line_breaks_in_names_break_no_line);
}
