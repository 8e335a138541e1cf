/* Cutting batches into items, and decoding UTF-16. */
#include "support/pieces.h"
#include "support/suite.h"

/* A record that ends in a refusal need only start as given. */
static const struct {
    const struct grammar *grammar;
    const char *text, *record;
    enum split_counted counted;
} texts[] = {
/* clang-format off */
#define ROW(its_grammar, its_text, its_record) \
    {.grammar = (its_grammar), .text = (its_text), .record = (its_record)}
    /* clang-format on */
    ROW(&json_only, " \n", ""),
    ROW(&json_only, "[ ]", ""),
    ROW(&json_only, "\uFEFF```json\r\n[{\"a\":[{}]},\r\n {}]\r\n```", "2<{\"a\":[{}]}>3<{}>"),
    ROW(&json_only, "[12,null , \"]\\\"\",[1],{x}]", "1<12>1<null>1<\"]\\\"\">1<[1]>1<{x}>"),
    ROW(&json_only, "{\"\\\\\":\"}\"}{}\r\r{\n\"a\":\n{}}",
        "1<{\"\\\\\":\"}\"}>1<{}>3<{\n\"a\":\n{}}>"),
    ROW(&json_only, "{}\noops\n[1]\n\uFEFF{}", "1<{}>2<oops>3<[1]>4<{}>"),
    ROW(&json_only, "[{\"é\":1} {}]", "1<{\"é\":1}>!1:10 expected ','"),
    ROW(&json_only, "[{},\n]", "1<{}>!2:1 JSON allows no trailing"),
    ROW(&json_only, "[,]", "!1:2 expected an item"),
    ROW(&json_only, "[{}", "1<{}>!1:4 the input ends"),
    ROW(&json_only, "[]\n[]", "!2:1 expected nothing"),
    ROW(&json_only, "{}\n{\"n\":", "1<{}>!2:1 the input ends"),
    ROW(&json_only, "{\"n\":1\n{}\n", "!1:1 this item is not closed"),
    ROW(&json_only, "{\"n:1}\n{}", "!1:7 the line ends"),
    ROW(&json_only, "{},\n{}", "1<{}>!1:3 remove the commas"),
    ROW(&json_only, "{}}", "1<{}>!1:3 expected the next"),
    ROW(&json_only, "8 3", "!1:1 a batch must be"),
    ROW(&json_only, "\x1F\x8B", "!1:1 a batch must be"),
    ROW(&two_numbers, "Input\n{}", "!1:1 remove this line"),
    ROW(&two_numbers, "@file", "!1:1 a batch must be"),
    ROW(&two_numbers, "예제 1\n2\n8 3\r\n\r\n# next\n0 3", "3<8 3>6<0 3>"),
    ROW(&two_numbers, "8 3\n20\n9 3\n1 2 3\n7\n3", "1<8 3>2<20>3<9 3>4<1 2 3>5<7>6<3>"),
    ROW(&two_numbers, "8 3 20 3\n8 x\n9", "1<8 3 20 3>2<8 x>3<9>"),
    ROW(&two_numbers, "8 3\nbye:", "1<8 3>!2:1 this line is no case"),
    ROW(&two_numbers, "3\n8 3\n", "2<8 3>!1:1 this line counts 3 cases, but the text holds 1"),
    ROW(&two_numbers, "1\n8 3\n9 3", "2<8 3>!1:1 this line counts 1 cases, but another"),
    ROW(&one_number, "2\n3\n4", "!1:1 counted is required"),
    {&one_number, "2\n3\n4", "2<3>3<4>", COUNTED_TRUE},
    {&one_number, "2 3 4", "!1:1 expected the number", COUNTED_TRUE},
    {&one_number, "2\n-3\n4", "1<2>2<-3>3<4>", COUNTED_FALSE},
    ROW(&with_grid, "2,\n2,2,1\n10\n0;1\n,,\n1 1 1\n1\n", "2<2,2,1\n10\n0;1>6<1 1 1\n1>"),
    ROW(&with_grid, "1 2 1 1 0\n1 3 1 101", "1<1 2 1 1 0>2<1 3 1 101>"),
    ROW(&with_grid, "2 2 1\n1\n0\n1\n1\n1 2 0\n11", "1<2 2 1\n1\n0\n1\n1>6<1 2 0\n11>"),
    ROW(&with_grid, "2 3 1\n0 2 0\nx 1 1\n1 1 1\n1", "1<2 3 1\n0 2 0\nx 1 1>4<1 1 1\n1>"),
    ROW(&with_grid, "2 3 1\n1 0\n1 0 1\n1 2 1\n11", "1<2 3 1\n1 0\n1 0 1>4<1 2 1\n11>"),
    ROW(&with_grid, "2 2 1\n1 0\n1 0 1\n1 2 1\n11", "1<2 2 1\n1 0\n1 0 1>4<1 2 1\n11>"),
    ROW(&with_grid, "3 1 1\n1\n1 2 1\n11", "1<3 1 1\n1>3<1 2 1\n11>"),
    ROW(&with_grid, "1 2 1 1 x\n1 2 1 1 1", "1<1 2 1 1 x>2<1 2 1 1 1>"),
    ROW(&with_grid, "0 2 1\n1 0\n1 2 1\n11", "1<0 2 1\n1 0>3<1 2 1\n11>"),
    ROW(&with_grid, "2 2 1\n10\nNext\n1 2 1\n11", "1<2 2 1\n10>4<1 2 1\n11>"),
    ROW(&with_grid, "1 3 1\n1 0 1\n0 1 1\n", "1<1 3 1\n1 0 1>!3:1 a case should start"),
    ROW(&with_grid, "2 3 1\n101\n1 4 1\n1011", "!3:3 expected a cell"),
    ROW(&with_grid, "1 1 1 1\nRange: 1\n", "1<1 1 1 1>!2:1 this line starts with the field"),
};

START_TEST(a_text_is_split_alike_in_pieces_of_any_size)
{
    const char *text = texts[_i].text, *want = texts[_i].record;
    for (size_t piece = 1; piece <= strlen(text); piece++) {
        char *record = split_in_pieces(split_start(texts[_i].grammar, texts[_i].counted), text,
                                       strlen(text), piece);
        ck_assert_msg(strchr(want, '!') ? starts_with(record, want) : strcmp(record, want) == 0,
                      "%s gave %s", text, record);
        free(record);
    }
}

START_TEST(an_item_is_given_as_soon_as_it_is_complete)
{
    static const char *const starts[] = {"{}", "[{}", "1 2 1\n1 0\n", "2\r1 2 1\r10\r"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        struct splitter splitter = split_start(&with_grid, COUNTED_UNSET);
        struct split_item item;
        struct problem error;
        ck_assert_int_eq(split_next(&splitter, starts[i], strlen(starts[i]), false, &item, &error),
                         SPLIT_ITEM);
    }
}

START_TEST(among_json_items_a_number_is_no_judge_text)
{
    char body[] = "3";
    struct split_item item = {.size = 1};
    struct problem error;
    ck_assert_ptr_null(split_parse(&item, body, &one_number, &error));
    assert_contains(error.detail, "a JSON object");
    item.is_case = true;
    cJSON *fields = split_parse(&item, body, &one_number, &error);
    ck_assert(cJSON_HasObjectItem(fields, "disks"));
    cJSON_Delete(fields);
}

START_TEST(utf16_is_decoded_in_pieces_of_any_size)
{
    static const struct {
        const char *bytes;
        size_t size;
        const char *text;
    } samples[] = {
        {"\xFF\xFEz\0\xE9\0\x92\x21\x3D\xD8\0\xDE", 12, "zé→😀"},
        {"\xFE\xFF\0z\xD8\x3D\xDE\0", 8, "z😀"},
        {"\xFE\xFF\xD8\x3D\0z\xDE\0\0", 9, "\xFFz\xFF\xFF"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        for (size_t size = samples[i].size, piece = 1; piece <= size; piece++) {
            iconv_t decoder = utf16_open();
            char bytes[16], text[64] = "", *end = text,
                            *rest = memcpy(bytes, samples[i].bytes, size);
            for (size_t at = 0, left = 0; at < size; at += piece) {
                left += MIN(piece, size - at);
                end += utf16_decode(decoder, &rest, &left, at + piece >= size, end);
            }
            iconv_close(decoder);
            ck_assert_str_eq(text, samples[i].text);
        }
    }
}

void add_tests(TCase *tests)
{
    add_table_test(tests, a_text_is_split_alike_in_pieces_of_any_size, texts);
    tcase_add_test(tests, an_item_is_given_as_soon_as_it_is_complete);
    tcase_add_test(tests, among_json_items_a_number_is_no_judge_text);
    tcase_add_test(tests, utf16_is_decoded_in_pieces_of_any_size);
}
