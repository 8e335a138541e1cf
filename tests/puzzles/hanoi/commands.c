/* What the Hanoi commands answer and refuse. */
#include "support/examples.h"
#include "support/oracles.h"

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
        {"/hanoi/check", "{`n`:2,`moves`:[[`A`,`B`],[`A`,`Z`]]}", {"`/moves/1/1`"}},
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
          "min_moves`:3,`remaining_moves`:3,`hint`:{`disk`:1,`from`:`C`,`to`:`B`},`moves`:null,`"
          "read`:null}"
          "\n"}},
        {"/hanoi/check?disks=2&explain=true",
         "Moves:\nA B\n\nB C\n# again\nA C",
         {"`illegal_line`:6,`wasted_line`:4}"}},
        {"/hanoi/check?explain=true",
         "{`n`:2,`moves`:[[`A`,`C`],[`A`,`B`],[`B`,`C`],[`C`,`A`]]}",
         {"`reason`:`larger_on_smaller`,`from`:`B`,`to`:`C`}",
          "`moves`:[{`disk`:1,`from`:`A`,`to`:`C`},{`disk`:2,`from`:`A`,`to`:`B`}],"}},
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

START_TEST(unicode_line_breaks_in_names_break_no_line)
{
    const char *body = "{\"n\":1,\"pegs\":[\"a\u2028\",\"b\",\"\u2029\u20ac\"]}";
    ck_assert_str_eq(ask("/hanoi?format=text", body)->body, "disk 1: a\\u2028 --> \\u2029\u20ac\n");
    ck_assert_str_eq(ask("/hanoi?format=ndjson", body)->body,
                     "{\"disk\":1,\"from\":\"a\\u2028\",\"to\":\"\\u2029\u20ac\"}\n");
}

START_TEST(a_verdict_in_words)
{
    static const struct example examples[] = {
        {"/hanoi/check?format=text&n=2",
         "A B\nA C\nB C",
         {"Solved in 3 legal moves. That is optimal.\n"}},
        {"/hanoi/check?format=text&n=2",
         "A B\nA B",
         {"Not solved, after 1 legal move.", "on a smaller one"}},
        {"/hanoi/check?format=text&n=3&pegs=4", "A D", {"wasteful", "  D |\n"}},
    };
    check_examples(examples, COUNT_OF(examples), 200);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_verdict_in_words);
    tcase_add_test(tests, hanoi_answers);
    tcase_add_test(tests, hanoi_refusals);
    tcase_add_test(tests, hanoi_verdicts);
    tcase_add_test(tests, long_pages_hold_exactly_the_recursions_moves_in_every_format);
    tcase_add_test(tests, unicode_line_breaks_in_names_break_no_line);
}
