/* Comparing and showing a program's output. */
#include "support/explanation.h"

START_TEST(a_number_is_compared_as_a_word)
{
    ck_assert_int_eq(printed_judge(printed_of("\n\t12 \r\n"), 12), JUDGED_RIGHT);
    ck_assert_int_eq(printed_judge(printed_of("1.2e+01"), 12), JUDGED_WRONG);
    ck_assert_int_eq(printed_judge(printed_of("n? 12"), 12), JUDGED_UNREADABLE);
    const char *const others[] = {"", "1", "120", "012", "12.0", "1 2", "12 12", "+12"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        ck_assert_int_ne(printed_judge(printed_of(others[i]), 12), JUDGED_RIGHT);
    ck_assert_int_ne(printed_judge((struct printed){"12\0", 3}, 12), JUDGED_RIGHT);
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

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_number_is_compared_as_a_word);
    tcase_add_test(tests, output_is_shown_as_harmless_text);
}
