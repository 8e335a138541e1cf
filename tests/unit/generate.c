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

static unsigned number_of(const struct hanoi_position *position, unsigned disks)
{
    unsigned number = 0;
    for (; disks; disks--)
        number = number * 3 + position->peg_of[disks];
    return number;
}

/* A path that moves disk 6 once does it while the other five stand on the third peg. */
static int fewest_moving_disk_6_once(const struct hanoi *puzzle)
{
    int distances[243];
    unsigned third = 3 - puzzle->from.peg_of[6] - puzzle->to.peg_of[6];
    oracle_distances(third * 121, 5, 3, distances);
    return distances[number_of(&puzzle->from, 5)] + 1 + distances[number_of(&puzzle->to, 5)];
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
        oracle_distances(number_of(&puzzle.to, puzzle.disks), puzzle.disks, 3, distances);
        int distance = distances[number_of(&puzzle.from, puzzle.disks)];
        ck_assert(is_within((uint64_t)distance, moves[_i]));
        ck_assert(_i != DIFFICULTY_HARD || (puzzle.from.peg_of[6] != puzzle.to.peg_of[6] &&
                                            distance < fewest_moving_disk_6_once(&puzzle)));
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
        struct castle *castle = castle_generate(&random, _i, test_scratch());
        ck_assert(castle->rows == rows[_i] && castle->columns == columns[_i] &&
                  castle->archers == 3);
        ck_assert(castle->range >= 2 && castle->range <= 3);
        ck_assert_int_eq(castle->enemies, rows[_i] * columns[_i] / 3);
        ck_assert_uint_lt(random.rejections, RANDOM_REJECTIONS_MAX);
        struct oracle_census census = oracle_census(castle, 0);
        ck_assert_uint_le(census.best_count, most_best[_i]);
        ck_assert(_i != DIFFICULTY_HARD || beats_the_best_solo_columns(castle, &census.first_best));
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
             "{\"seed\":\"2027-01-01\",\"difficulty\":\"%s\",\"puzzle\":%s}\n", golden[_i][1],
             golden[_i][2]);
    ck_assert_str_eq(ask(target, "")->body, wanted);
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
    add_table_test(tests, a_seed_keeps_its_puzzle, golden);
    tcase_add_test(tests, a_random_seed_is_told_and_gives_the_same_puzzle_again);
}
