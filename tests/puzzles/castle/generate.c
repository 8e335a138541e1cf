/* Generated boards follow their rules. */
#include "puzzles/castle/solver/search.h"
#include "support/oracles.h"
#include "support/seeds.h"
#include "support/suite.h"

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
        struct castle *castle = castle_generate_of_level(&random, _i, test_scratch(), &told);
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

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, castle_follows_its_levels_rules, 0, 3);
    tcase_add_test(tests, a_castle_to_order_has_exactly_its_enemies);
}
