/* The bars that a solution is tested on, and a whole test of one. */
#include "cli/test.h"
#include "support/explanation.h"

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

START_TEST(too_many_moves_to_list_still_get_an_explanation)
{
    static char output[6000 * 8 + 1];
    for (char *end = output; end < output + sizeof output - 1;)
        end = stpcpy(end, "A B\nB A\n");
    assert_contains(explanation(&hanoi_tester, (struct sample){.disks = 2}, output),
                    "Move 2 is legal but wasteful");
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
    tcase_add_test(tests, bars_stay_in_range_and_shrink_by_one);
    tcase_add_test(tests, too_many_moves_to_list_still_get_an_explanation);
    tcase_add_test(tests, a_property_test_ends_at_the_smallest_failing_input);
}
