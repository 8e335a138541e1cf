/* Generated Hanoi puzzles follow their rules. */
#include "support/oracles.h"
#include "support/seeds.h"
#include "support/suite.h"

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
        struct hanoi puzzle = hanoi_generate_of_level(&random, _i);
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

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, hanoi_follows_its_levels_rules, 0, 3);
    tcase_add_loop_test(tests, hanoi_to_order_takes_exactly_its_moves, 3, 5);
    tcase_add_test(tests, hanoi_to_order_differs_by_seed);
}
