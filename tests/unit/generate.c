#include "puzzles/castle/generate.h"
#include "puzzles/cutbar/cutbar.h"
#include "puzzles/hanoi/generate.h"
#include "support/oracles.h"
#include "support/suite.h"

/* A year of dates, and then the state that a long run of rejections falls back on. */
enum { DAYS = 365, SEEDS = DAYS + 1 };

static struct random seed_number(int day)
{
    char date[16];
    time_t noon = 1798804800 + (time_t)day * 86400;
    strftime(date, sizeof date, "%F", gmtime_r(&noon, &(struct tm){0}));
    return day < DAYS ? random_from_seed(date) : (struct random){.state = 0};
}

static bool is_within(uint64_t value, const unsigned limits[2])
{
    return value >= limits[0] && value <= limits[1];
}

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

/* A path that moves disk 6 once does it while the other five stand on the third peg. */
static int fewest_moving_disk_6_once(const struct hanoi *puzzle)
{
    int distances[243];
    unsigned third = 3 - puzzle->from.peg_of[6] - puzzle->to.peg_of[6];
    oracle_distances(third * 121, 5, 3, distances);
    return distances[hanoi_number(&puzzle->from, 3, 5)] + 1 +
           distances[hanoi_number(&puzzle->to, 3, 5)];
}

START_TEST(hanoi_follows_its_levels_rules)
{
    static const unsigned disks[][2] = {{3, 4}, {5, 5}, {6, 6}},
                          moves[][2] = {{5, 15}, {16, 31}, {1, 63}};
    for (int day = 0; day < SEEDS; day++) {
        struct random random = seed_number(day);
        struct hanoi puzzle = hanoi_generate(&random, _i);
        ck_assert(is_within(puzzle.disks, disks[_i]) && random.rejections < RANDOM_REJECTIONS_MAX);
        int distances[729];
        oracle_distances(hanoi_number(&puzzle.to, 3, puzzle.disks), puzzle.disks, 3, distances);
        int distance = distances[hanoi_number(&puzzle.from, 3, puzzle.disks)];
        ck_assert(is_within((uint64_t)distance, moves[_i]));
        ck_assert(_i != DIFFICULTY_HARD || (puzzle.from.peg_of[6] != puzzle.to.peg_of[6] &&
                                            distance < fewest_moving_disk_6_once(&puzzle)));
    }
}

START_TEST(hanoi_to_order_takes_exactly_its_moves)
{
    static int distances[4 * 4 * 4 * 4 * 4 * 4];
    for (unsigned disks = 1, pegs = (unsigned)_i; disks <= 6; disks++) {
        unsigned most = hanoi_order_moves_max((struct hanoi_order){disks, pegs, 0});
        for (unsigned trial = 0; trial < 4 * (most + 1); trial++) {
            struct random random = seed_number((int)trial);
            struct hanoi_order order = {disks, pegs, trial / 4};
            struct hanoi puzzle;
            ck_assert(hanoi_generate_to_order(&random, &order, &puzzle));
            ck_assert(trial < 4 ? order.moves && order.moves <= most : order.moves == trial / 4);
            oracle_distances(hanoi_number(&puzzle.to, pegs, disks), disks, pegs, distances);
            ck_assert_int_eq(distances[hanoi_number(&puzzle.from, pegs, disks)], order.moves);
        }
    }
}

START_TEST(hanoi_to_order_differs_by_seed)
{
    static const struct hanoi_order orders[] = {{5, 3, 0},   {6, 3, 20}, {8, 3, 128},
                                                {8, 3, 255}, {5, 4, 0},  {7, 4, 20}};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        struct hanoi puzzles[40];
        int repeats = 0;
        for (int day = 0; day < (int)COUNT_OF(puzzles); day++) {
            struct random random = seed_number(day);
            struct hanoi_order order = orders[i];
            ck_assert(hanoi_generate_to_order(&random, &order, &puzzles[day]));
            for (int earlier = 0; earlier < day; earlier++)
                repeats += !memcmp(&puzzles[earlier].from, &puzzles[day].from, order.disks + 1) &&
                           !memcmp(&puzzles[earlier].to, &puzzles[day].to, order.disks + 1);
        }
        ck_assert_int_le(repeats, 1);
    }
}

START_TEST(cutbar_follows_its_levels_rules)
{
    static const unsigned lengths[][2] = {{6, 20}, {21, 48}, {33, 96}};
    static const unsigned cutters[][2] = {{2, 5}, {3, 10}, {5, 32}};
    for (int day = 0; day < SEEDS; day++) {
        struct random random = seed_number(day);
        struct cutbar puzzle = cutbar_generate(&random, _i);
        ck_assert(is_within(puzzle.length, lengths[_i]) && is_within(puzzle.cutters, cutters[_i]));
        ck_assert_uint_lt(random.rejections, RANDOM_REJECTIONS_MAX);
        ck_assert(_i != DIFFICULTY_HARD || oracle_rounds(puzzle.length + 1, puzzle.cutters) >
                                               oracle_rounds(puzzle.length, puzzle.cutters));
    }
}

static int descending(const void *a, const void *b)
{
    return *(const int *)b - *(const int *)a;
}

static bool beats_the_best_solo_columns(const struct castle *castle, const struct placement *best)
{
    int solo[12];
    for (int column = 0; column < 12; column++)
        solo[column] = oracle_play(castle, &(struct placement){{(uint16_t)column}}, 1).kills;
    int sum = solo[best->columns[0]] + solo[best->columns[1]] + solo[best->columns[2]];
    qsort(solo, 12, sizeof solo[0], descending);
    return sum < solo[0] + solo[1] + solo[2];
}

START_TEST(castle_follows_its_levels_rules)
{
    static const int rows[] = {5, 9, 12}, columns[] = {6, 8, 12}, most_best[] = {5, 3, 1};
    for (int day = 0; day < SEEDS; day++) {
        struct random random = seed_number(day);
        struct enumeration told;
        struct castle *castle = castle_generate(&random, _i, test_scratch(), &told);
        ck_assert(castle->rows == rows[_i] && castle->columns == columns[_i] &&
                  castle->archers == 3);
        ck_assert(castle->range >= 2 && castle->range <= 3);
        ck_assert_int_eq(castle->enemies, rows[_i] * columns[_i] / 3);
        ck_assert_uint_lt(random.rejections, RANDOM_REJECTIONS_MAX);
        struct oracle_enumerate enumeration = oracle_enumerate(castle, 0);
        ck_assert_uint_le(enumeration.best_count, most_best[_i]);
        ck_assert(told.best.kills == enumeration.max_kills &&
                  told.best_count == enumeration.best_count);
        ck_assert(_i != DIFFICULTY_HARD ||
                  beats_the_best_solo_columns(castle, &enumeration.first_best));
        free(castle);
    }
}

START_TEST(a_castle_to_order_has_exactly_its_enemies)
{
    struct random random = {.state = 1};
    for (int trial = 0; trial < 300; trial++) {
        struct castle_order order = {(int)random_between(&random, 1, 70),
                                     (int)random_between(&random, 1, 9), 2, 1, 0};
        int cells = order.rows * order.columns, counted = 0;
        order.enemies = trial % 3 < 2 ? trial % 3 * cells : (int)random_between(&random, 0, cells);
        struct castle *castle = castle_generate_to_order(&random, order);
        for (int column = 0; column < order.columns; column++)
            counted += castle_enemies_in(castle, column);
        ck_assert_int_eq(counted, order.enemies);
        free(castle);
    }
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
    tcase_add_loop_test(tests, hanoi_follows_its_levels_rules, 0, 3);
    tcase_add_loop_test(tests, cutbar_follows_its_levels_rules, 0, 3);
    tcase_add_loop_test(tests, castle_follows_its_levels_rules, 0, 3);
    tcase_add_loop_test(tests, hanoi_to_order_takes_exactly_its_moves, 3, 5);
    tcase_add_test(tests, hanoi_to_order_differs_by_seed);
    tcase_add_test(tests, a_castle_to_order_has_exactly_its_enemies);
    add_table_test(tests, a_seed_keeps_its_puzzle, golden);
    add_table_test(tests, a_seed_keeps_its_order, golden_orders);
    add_table_test(tests, the_par_is_what_solving_gives, pars);
    add_table_test(tests, an_order_is_told_its_limits, limits);
    tcase_add_test(tests, a_random_seed_is_told_and_gives_the_same_puzzle_again);
}
