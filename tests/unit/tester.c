/* The verb `test`: each puzzle's inputs, smaller inputs, judgement and explanation. */
#include "cli/runner.h"
#include "cli/test/hunt.h"
#include "cli/test/printed.h"
#include "support/oracles.h"
#include "support/suite.h"

static struct printed printed_of(const char *text)
{
    return (struct printed){text, strlen(text)};
}

/* It lasts until the next call. */
static const char *explanation(const struct tester *tester, struct sample sample,
                               const char *output)
{
    static char text[8192];
    FILE *out = fmemopen(text, sizeof text, "w");
    ck_assert(tester->explain(&sample, printed_of(output), true, out));
    fclose(out);
    runner_stop();
    return text;
}

static int enemies_of(const struct sample *sample)
{
    int enemies = 0;
    for (size_t row = 0; row < COUNT_OF(sample->cells); row++)
        enemies += __builtin_popcount(sample->cells[row]);
    return enemies;
}

static void assert_judge_board(const struct sample *sample)
{
    ck_assert(sample->rows >= 3 && sample->rows <= 15 && sample->columns >= 3 &&
              sample->columns <= 15 && sample->range >= 1 && sample->range <= 10);
    unsigned outside = 0;
    for (unsigned row = 0; row < COUNT_OF(sample->cells); row++)
        outside |= sample->cells[row] >> (row < sample->rows ? sample->columns : 0);
    ck_assert_uint_eq(outside, 0);
}

START_TEST(boards_reach_every_corner_of_the_range)
{
    struct random random = random_from_seed("corners");
    unsigned corners = 0, full = 0, empty = 0;
    for (uint64_t index = 0; index < 1000; index++) {
        struct sample sample = castle_tester.generate(index, &random);
        assert_judge_board(&sample);
        if ((sample.rows - 3) % 12 == 0 && (sample.columns - 3) % 12 == 0 &&
            (sample.range - 1) % 9 == 0)
            corners |=
                1U << ((sample.rows == 15) * 4 + (sample.columns == 15) * 2 + (sample.range == 10));
        full += enemies_of(&sample) == 15 * 15;
        empty += !enemies_of(&sample) && sample.columns > 3;
    }
    ck_assert(corners == 0xFF && full && empty);
}

START_TEST(smaller_boards_are_smaller_and_include_every_single_step)
{
    struct random random = random_from_seed("steps");
    for (uint64_t index = 0; index < 300; index++) {
        struct sample sample = castle_tester.generate(index, &random), smaller[SMALLER_MAX];
        if (index == 0) {
            sample = (struct sample){.rows = 15, .columns = 15, .range = 10};
            for (size_t row = 0; row < 15; row++)
                sample.cells[row] = 0x7FFF;
        }
        size_t count = castle_tester.shrink(&sample, smaller);
        ck_assert_uint_le(count, SMALLER_MAX);
        unsigned rows = 0, columns = 0, ranges = 0;
        int enemies = 0;
        for (const struct sample *less = smaller; less < smaller + count; less++) {
            assert_judge_board(less);
            unsigned cut = sample.rows - less->rows + sample.columns - less->columns +
                           sample.range - less->range;
            int removed = enemies_of(&sample) - enemies_of(less);
            ck_assert(cut < 40 && removed >= 0 && (cut || removed));
            rows += cut == 1 && less->rows < sample.rows;
            columns += cut == 1 && less->columns < sample.columns;
            ranges += cut == 1 && less->range < sample.range;
            enemies += !cut && removed == 1;
        }
        ck_assert_uint_eq(rows, sample.rows > 3 ? sample.rows : 0);
        ck_assert_uint_eq(columns, sample.columns > 3 ? sample.columns : 0);
        ck_assert_uint_eq(ranges, sample.range > 1);
        ck_assert_int_ge(enemies, enemies_of(&sample));
    }
}

START_TEST(boards_are_judged_as_the_oracle_does)
{
    struct random random = random_from_seed("judge");
    for (uint64_t index = 0; index < 110; index++) {
        struct sample sample = castle_tester.generate(index, &random);
        char text[SAMPLE_TEXT_SIZE], *at = text;
        castle_tester.write(&sample, text);
        int rows = (int)strtol(at, &at, 10), columns = (int)strtol(at, &at, 10);
        struct castle *castle = castle_create(rows, columns, (int)strtol(at, &at, 10), 3);
        for (int cell = 0; cell < rows * columns; cell++)
            castle_fill_cell(castle, cell / columns, cell % columns, strtol(at, &at, 10));
        ck_assert_str_eq(at, "\n");
        int kills = oracle_enumerate(castle, 0).max_kills;
        free(castle);
        for (int answer = kills - 1; answer <= kills + 1; answer++) {
            snprintf(text, sizeof text, "%d\n", answer);
            ck_assert_int_eq(castle_tester.judge(&sample, printed_of(text)),
                             answer == kills ? JUDGED_RIGHT : JUDGED_WRONG);
        }
    }
}

START_TEST(a_battle_is_drawn_and_told)
{
    const struct sample sample = {.rows = 3, .columns = 5, .range = 3, .cells = {8, 16, 7}};
    const char *text = explanation(&castle_tester, sample, "5\n");
    assert_contains(text, "Expected output:\n  4\nActual output:\n  5\n");
    assert_contains(text, "  row  0  .  .  .  2  .\n"
                          "  row  1  .  .  .  .  x\n"
                          "  row  2  1  1  1  .  .\n"
                          "  wall    A  A  A  _  _\n");
    assert_contains(text, "  turn 2: 1 killed, 1 escaped\n"
                          "    archer 2 shoots row 0, column 3, at distance 3\n");

    const struct sample lone = {.rows = 3, .columns = 3, .range = 2, .cells = {0, 0, 1}};
    assert_contains(explanation(&castle_tester, lone, "2\n"),
                    "  turn 1: 1 killed\n"
                    "    archer 0 shoots row 2, column 0, at distance 1\n"
                    "    archer 1 also shoots row 2, column 0, at distance 2\n");
}

START_TEST(bars_stay_in_range_and_shrink_by_one)
{
    struct random random = random_from_seed("bars");
    bool has_greatest = false;
    for (uint64_t index = 0; index < 1000; index++) {
        struct sample sample = cutbar_tester.generate(index, &random), smaller[SMALLER_MAX];
        ck_assert(sample.length - 1 < 1000 && sample.cutters - 1 < 100);
        has_greatest |= sample.length == 1000 && sample.cutters == 100;
        bool has_shorter = sample.length == 1, has_fewer = sample.cutters == 1, is_smaller = true;
        for (size_t i = cutbar_tester.shrink(&sample, smaller); i--;) {
            unsigned cm = sample.length - smaller[i].length;
            unsigned cutters = sample.cutters - smaller[i].cutters;
            is_smaller &= cm < sample.length && cutters < sample.cutters && cm + cutters;
            has_shorter |= cm == 1 && !cutters;
            has_fewer |= cutters == 1 && !cm;
        }
        ck_assert(is_smaller && has_shorter && has_fewer);
    }
    ck_assert(has_greatest);
    assert_contains(explanation(&cutbar_tester, (struct sample){.length = 8, .cutters = 3}, "3"),
                    "  round 2: 2 cuts, at 2, 6 cm, making 4 pieces\n");
}

static const struct {
    unsigned disks;
    const char *output, *fault; /* none if it is right */
} towers[] = {
    {1, "1 3\n", NULL},
    {1, "0 2", NULL},
    {1, "1\r\n1 3\r\n", NULL},
    {1, "1 1 3\n", NULL},
    {1, "1. a -> c\n", NULL},
    {1, "[[1, 0, 2]]\n", NULL},
    {1, "[{\"from\":\"A\",\"to\":\"C\"}]", NULL},
    {2, "1 A B\n2 A C\n3 B C\nTotal moves: 3\n", NULL},
    {1, "1 2\n", "read as 1, 2, 3"},
    {1, "0 1\n", "Move 1, disk 1 from 0 to 1, is legal but wasteful"},
    {1, "A C\nC A\n", "already where it belongs"},
    {2, "1 2\n1 3\n", "Move 3 is missing"},
    {2, "1 2\n1 3\n", "  1 |\n  2 | 1\n  3 | 2\nThe right move takes disk 1 from 2 to 3"},
    {2, "A B\nA B\n", "Move 2, from A to B, is illegal: it puts a larger disk on a smaller one"},
    {2, "A B\nC A\n", "empty peg"},
    {2, "2 A B\n", "another disk"},
    {2, "A C\nA C\n", "Move 1, disk 1 from A to C, is legal but wasteful"},
    {2, "A C\nA C\n", "Move 2, from A to C, is illegal"},
    {2, "4\n1 2\n1 3\n2 3\n", "gives 4 as the total"},
    {1, "left -> right\n", "not among \"A\", \"B\", \"C\".\n"},
    {1, "\xFF", "not valid UTF-8"},
    {1, "", "Actual output: nothing"},
    {1, "{\"moves\":[],\"from\":\"A\",\"to\":\"A\"}", "not a list of moves"},
    {1, "moves=A+B&to=B", "not a list of moves"},
};

START_TEST(moves_are_judged_and_the_first_bad_one_is_named)
{
    const struct sample sample = {.disks = towers[_i].disks};
    ck_assert_int_eq(hanoi_tester.judge(&sample, printed_of(towers[_i].output)),
                     towers[_i].fault ? JUDGED_WRONG : JUDGED_RIGHT);
    if (towers[_i].fault)
        assert_contains(explanation(&hanoi_tester, sample, towers[_i].output), towers[_i].fault);
}

START_TEST(too_many_moves_to_list_still_get_an_explanation)
{
    static char output[6000 * 8 + 1];
    for (char *end = output; end < output + sizeof output - 1;)
        end = stpcpy(end, "A B\nB A\n");
    assert_contains(explanation(&hanoi_tester, (struct sample){.disks = 2}, output),
                    "Move 2 is legal but wasteful");
}

START_TEST(a_number_is_compared_as_a_word)
{
    ck_assert(printed_is_number(printed_of("\n\t12 \r\n"), 12));
    const char *const others[] = {"", "1", "120", "012", "12.0", "1 2", "12 12", "+12"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        ck_assert(!printed_is_number(printed_of(others[i]), 12));
    ck_assert(!printed_is_number((struct printed){"12\0", 3}, 12));
}

START_TEST(output_is_shown_as_harmless_text)
{
    static const char bytes[] = "\033[2J\a\0\r\n\xC2\x9B\x9B\xEF\xBB\xBF\rkills: \uC801\n";
    char text[256];
    FILE *out = fmemopen(text, sizeof text, "w");
    printed_show("Output", (struct printed){bytes, sizeof bytes - 1}, out);
    fclose(out);
    ck_assert_str_eq(text,
                     "Output:\n  \\x1B[2J\\x07\\x00\n  \\u{9B}\\x9B\\u{FEFF}\\x0Dkills: \uC801\n");
}

START_TEST(a_property_test_ends_at_the_smallest_failing_input)
{
    char *argv[] = {"awk",
                    "{ for (p = 1; p < $1; r++) p += p < $2 ? p : $2;"
                    "  print r + ($1 > 99 && $2 > 6) }",
                    NULL};
    struct launcher launcher;
    ck_assert(launcher_open(&launcher, (struct program){argv, .timeout_ms = 60000}));
    struct property_test test = {&cutbar_tester, &launcher, "seed", .cases = 1000};
    property_test_run(&test);
    launcher_close(&launcher);
    ck_assert(test.has_failed && test.is_smallest && !test.reruns_passed && !test.reruns_unlike);
    ck_assert(test.sample.length == 100 && test.sample.cutters == 7);
    ck_assert_str_eq(launcher.kept->output, "18\n");
    launcher_free(&launcher);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, boards_reach_every_corner_of_the_range);
    tcase_add_test(tests, smaller_boards_are_smaller_and_include_every_single_step);
    tcase_add_test(tests, boards_are_judged_as_the_oracle_does);
    tcase_add_test(tests, a_battle_is_drawn_and_told);
    tcase_add_test(tests, bars_stay_in_range_and_shrink_by_one);
    add_table_test(tests, moves_are_judged_and_the_first_bad_one_is_named, towers);
    tcase_add_test(tests, too_many_moves_to_list_still_get_an_explanation);
    tcase_add_test(tests, a_number_is_compared_as_a_word);
    tcase_add_test(tests, output_is_shown_as_harmless_text);
    tcase_add_test(tests, a_property_test_ends_at_the_smallest_failing_input);
}
