/* A seed keeps its puzzle, and that puzzle has its par. */
#include "random.h"
#include "support/suite.h"

START_TEST(the_hash_and_generator_give_their_published_values)
{
    ck_assert_uint_eq(random_from_seed("foobar").state, UINT64_C(0x85944171F73967E8));
    struct random random = {.state = 0};
    ck_assert_uint_eq(random_next(&random), UINT64_C(0xE220A8397B1DCDAF));
    for (int i = 0; i < RANDOM_REJECTIONS_MAX; i++) {
        ck_assert_uint_ne(random.state, 0);
        random_reject(&random);
    }
    ck_assert_uint_eq(random.state, 0);
}

/* Sites store seeds. If one of these fails, the generator is wrong, not the table. */
static const char *const golden[][3] = {
    {"hanoi", "easy",
     "{\"disks\":4,\"pegs\":[\"A\",\"B\",\"C\"],\"from\":{\"A\":[1],\"B\":[2],\"C\":[4,3]},\"to\":{"
     "\"A\":[],\"B\":[4,3,1],\"C\":[2]}}"},
    {"hanoi", "medium",
     "{\"disks\":5,\"pegs\":[\"A\",\"B\",\"C\"],\"from\":{\"A\":[1],\"B\":[5,2],\"C\":[4,3]},"
     "\"to\":{\"A\":[5],\"B\":[4,3,1],\"C\":[2]}}"},
    {"hanoi", "hard",
     "{\"disks\":6,\"pegs\":[\"A\",\"B\",\"C\"],\"from\":{\"A\":[6],\"B\":[4,3],\"C\":[5,2,1]},"
     "\"to\":{\"A\":[5,4],\"B\":[],\"C\":[6,3,2,1]}}"},
    {"cutbar", "easy", "{\"length\":11,\"cutters\":2}"},
    {"cutbar", "medium", "{\"length\":38,\"cutters\":3}"},
    {"cutbar", "hard", "{\"length\":57,\"cutters\":7}"},
    {"castle", "easy",
     "{\"board\":[\"100100\",\"001110\",\"000011\",\"000011\",\"100000\"],\"range\":2,\"archers\":"
     "3}"},
    {"castle", "medium",
     "{\"board\":[\"01100010\",\"10100000\",\"01101010\",\"01000011\",\"00100000\",\"11001101\","
     "\"01010000\",\"01001000\",\"01100000\"],\"range\":3,\"archers\":3}"},
    {"castle", "hard",
     "{\"board\":[\"110011101100\",\"000010000110\",\"000010000010\",\"000011010111\","
     "\"000000111010\",\"000101001010\",\"001000110000\",\"000011001000\",\"010101011000\","
     "\"110001000000\",\"110000010000\",\"010010011001\"],\"range\":2,\"archers\":3}"},
};

START_TEST(a_seed_keeps_its_puzzle)
{
    char target[96], wanted[512];
    snprintf(target, sizeof target, "/%s/generate?seed=2027-01-01&difficulty=%s", golden[_i][0],
             golden[_i][1]);
    snprintf(wanted, sizeof wanted,
             "{\"seed\":\"2027-01-01\",\"difficulty\":\"%s\",\"puzzle\":%s,\"par\":", golden[_i][1],
             golden[_i][2]);
    assert_contains(ask(target, "")->body, wanted);
}

static const char *const golden_orders[][2] = {
    {"/hanoi/generate?seed=2027-01-01&disks=5&pegs=3",
     "\"difficulty\":null,\"puzzle\":{\"disks\":5,\"pegs\":[\"A\",\"B\",\"C\"],\"from\":{\"A\":[1],"
     "\"B\":[3,2],\"C\":[5,4]},\"to\":{\"A\":[3,2],\"B\":[5,4],\"C\":[1]}},\"par\":24}"},
    {"/hanoi/generate?seed=2027-01-01&disks=8&pegs=3&moves=250",
     "\"difficulty\":null,\"puzzle\":{\"disks\":8,\"pegs\":[\"A\",\"B\",\"C\"],\"from\":{\"A\":[8,"
     "7],\"B\":[6,3],\"C\":[5,4,2,1]},\"to\":{\"A\":[2],\"B\":[4,3],\"C\":[8,7,6,5,1]}},\"par\":"
     "250}"},
    {"/hanoi/generate?seed=2027-01-01&disks=6&pegs=4",
     "\"difficulty\":null,\"puzzle\":{\"disks\":6,\"pegs\":[\"A\",\"B\",\"C\",\"D\"],\"from\":{"
     "\"A\":[6,1],\"B\":[5,4],\"C\":[],\"D\":[3,2]},\"to\":{\"A\":[2],\"B\":[6,3],\"C\":[4],\"D\":["
     "5,1]}},\"par\":9}"},
    {"/hanoi/generate?seed=2027-01-01&disks=7&pegs=4&moves=24",
     "\"difficulty\":null,\"puzzle\":{\"disks\":7,\"pegs\":[\"A\",\"B\",\"C\",\"D\"],\"from\":{"
     "\"A\":[7,6,5,4,3,2],\"B\":[1],\"C\":[],\"D\":[]},\"to\":{\"A\":[6,5,4,3,2,1],\"B\":[],\"C\":["
     "7],\"D\":[]}},\"par\":24}"},
    {"/castle/generate?seed=2027-01-01&rows=4",
     "\"difficulty\":null,\"puzzle\":{\"board\":[\"10110000\",\"00000001\",\"11001000\","
     "\"01000110\"],\"range\":2,\"archers\":3},\"par\":8,\"placements\":56,\"best_placements\":9}"},
    {"/castle/generate?seed=2027-01-01&rows=3&columns=7&range=3&archers=2&enemies=12",
     "\"difficulty\":null,\"puzzle\":{\"board\":[\"0101110\",\"1101110\",\"0011100\"],\"range\":3,"
     "\"archers\":2},\"par\":6,\"placements\":21,\"best_placements\":15}"},

    {"/cutbar/generate?seed=2027-01-01&format=judge", "38 3\n"},
    {"/castle/generate?seed=2027-01-01&rows=4&format=judge",
     "4 8 2\n1 0 1 1 0 0 0 0\n0 0 0 0 0 0 0 1\n1 1 0 0 1 0 0 0\n0 1 0 0 0 1 1 0\n"},
};

START_TEST(a_seed_keeps_its_order)
{
    assert_contains(ask(golden_orders[_i][0], "")->body, golden_orders[_i][1]);
}

static const char *const pars[][2] = {
    {"/hanoi/generate?difficulty=hard", "total_moves"},
    {"/hanoi/generate?disks=10&moves=1023", "total_moves"},
    {"/hanoi/generate?disks=10&pegs=4&moves=49", "total_moves"},
    {"/cutbar/generate?difficulty=hard", "min_rounds"},
    {"/castle/generate?difficulty=hard", "max_kills"},
    {"/castle/generate?rows=40&columns=40&range=4", "max_kills"},
};

START_TEST(the_par_is_what_solving_gives)
{
    char target[96], wanted[64];
    snprintf(target, sizeof target, "%s&seed=par", pars[_i][0]);
    cJSON *made = cJSON_Parse(ask(target, "")->body);
    char *puzzle = cJSON_PrintUnformatted(cJSON_GetObjectItem(made, "puzzle"));
    snprintf(wanted, sizeof wanted, "\"%s\":%d", pars[_i][1],
             cJSON_GetObjectItem(made, "par")->valueint);
    *strchr(target + 1, '/') = '\0';
    const char *found = strstr(ask(target, puzzle)->body, wanted);
    ck_assert(found && strchr(",}", found[strlen(wanted)]));
    cJSON_free(puzzle);
    cJSON_Delete(made);
}

static const char *const limits[][2] = {
    {"/hanoi/generate?disks=3&moves=8", "from 1 to 7, which is what a whole tower takes"},
    {"/hanoi/generate?pegs=4&moves=0", "from 1 to 13,"},
    {"/hanoi/generate?disks=11", "from 1 to 10"},
    {"/hanoi/generate?moves=3&difficulty=medium", "difficulty cannot go with moves"},
    {"/castle/generate?enemies=0&difficulty=easy", "difficulty cannot go with enemies"},
    {"/castle/generate?rows=2&columns=3&enemies=7", "from 0 to 6,"},
    {"/castle/generate?columns=2", "archers is 3 by default"},
    {"/castle/generate?archers=4&format=judge", "archers must be 3"},
    {"/castle/generate?rows=41", "\"par\":null,\"placements\":null,\"best_placements\":null"},
    {"/castle/generate?columns=41", "\"par\":null"},
    {"/castle/generate?columns=29&archers=5", "\"par\":null"},
    {"/castle/generate?columns=28&archers=5&enemies=0",
     "\"par\":0,\"placements\":98280,\"best_placements\":98280"},
};

START_TEST(an_order_is_told_its_limits)
{
    assert_contains(ask(limits[_i][0], "")->body, limits[_i][1]);
}

START_TEST(a_random_seed_is_told_and_gives_the_same_puzzle_again)
{
    char first[512], seed[65], target[128];
    snprintf(first, sizeof first, "%s", ask("/castle/generate", "")->body);
    assert_contains(first, "\"difficulty\":\"medium\"");
    ck_assert_int_eq(sscanf(first, "{\"seed\":\"%64[^\"]", seed), 1);
    snprintf(target, sizeof target, "/castle/generate?seed=%s", seed);
    ck_assert_str_eq(ask(target, "")->body, first);
    ck_assert_str_ne(ask("/castle/generate", "")->body, first);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_hash_and_generator_give_their_published_values);
    add_table_test(tests, a_seed_keeps_its_puzzle, golden);
    add_table_test(tests, a_seed_keeps_its_order, golden_orders);
    add_table_test(tests, the_par_is_what_solving_gives, pars);
    add_table_test(tests, an_order_is_told_its_limits, limits);
    tcase_add_test(tests, a_random_seed_is_told_and_gives_the_same_puzzle_again);
}
