/* The rules, the kernels and the bounds, against the plain game. */
#include "puzzles/castle/bounds.h"
#include "puzzles/castle/game.h"
#include "puzzles/castle/search.h"
#include "support/oracles.h"
#include "support/suite.h"

static struct castle *small_board(struct random *random, int most_rows, int most_columns)
{
    static const unsigned fills[] = {0, 50, 150, 300, 500, 900};
    int rows = (int)random_between(random, 1, most_rows);
    int columns = (int)random_between(random, 1, most_columns);
    int range =
        random_between(random, 0, 15) ? (int)random_between(random, 1, 8) : CASTLE_RANGE_MAX;
    int archers = (int)random_between(random, 1, LEAST(columns, 5));
    return random_board(random, rows, columns, range, archers, fills[random_between(random, 0, 5)]);
}

static struct placement random_placement(struct random *random, const struct castle *castle)
{
    struct placement placement = {0};
    for (int placed = 0; placed < castle->archers;) {
        int column = (int)random_between(random, 0, castle->columns - 1);
        if (!placement_holds(&placement, placed, column))
            placement.columns[placed++] = (uint16_t)column;
    }
    placement_sort(&placement, castle->archers);
    return placement;
}

static const struct {
    const char *rows;
    int range, kills;
} known[] = {
    {"1111/0110", 2, 5},                      /* 6 if shots were not simultaneous */
    {"10111/01111/10101/11010/10101", 2, 14}, /* differs if ties went right */
    {"10010010/10000100", 3, 5},
    {"000/000", 1, 0},
};

START_TEST(known_boards)
{
    struct castle *castle = board_of(known[_i].rows, known[_i].range, 3);
    ck_assert_int_eq(oracle_census(castle, 0).max_kills, known[_i].kills);
    ck_assert_int_eq(search_alone(castle, search_plan_for(castle), test_scratch()).best.kills,
                     known[_i].kills);
    free(castle);
}

START_TEST(a_game_matches_the_plain_one)
{
    struct random random = {.state = 1};
    for (int trial = 0; trial < 3000; trial++) {
        struct castle *castle = small_board(&random, trial % 20 ? 12 : 140, 20);
        struct placement placement = random_placement(&random, castle);
        ck_assert_int_eq(game_kills(castle, &placement, castle->archers),
                         oracle_play(castle, &placement, castle->archers).kills);
        free(castle);
    }
}

/* The index past the last kernel plays game by game. */
static lanes_kernel *kernel_at(size_t index)
{
    return lanes_available(index) ? lanes_available(index)->play : NULL;
}

START_TEST(every_kernel_takes_the_same_census_as_the_oracle)
{
    struct random random = {.state = 2};
    for (int trial = 0; trial < 400; trial++) {
        bool is_tall = trial % 20 == 0;
        struct castle *castle = small_board(&random, is_tall ? 140 : 9, is_tall ? 7 : 13);
        struct search_plan plan = search_plan_for(castle);
        plan.method = SEARCH_RANK;
        plan.rival_kills = (int)random_between(&random, 0, castle->enemies);
        struct oracle_census wanted = oracle_census(castle, plan.rival_kills);
        ck_assert_uint_eq(placement_count(castle->columns, castle->archers), wanted.placements);
        for (size_t i = 0; i == 0 || kernel_at(i - 1); i++) {
            plan.kernel = kernel_at(i);
            struct census got = search_alone(castle, plan, test_scratch()).census;
            ck_assert_int_eq(got.best.kills, wanted.max_kills);
            ck_assert_mem_eq(&got.best.placement, &wanted.first_best, sizeof wanted.first_best);
            ck_assert_uint_eq(got.best_count, wanted.best_count);
            ck_assert_uint_eq(got.better_count, wanted.better_count);
        }
        free(castle);
    }
}

static struct bounds *full_bounds(const struct scorer *scorer, int window)
{
    struct bounds *bounds = bounds_create(scorer->castle, window);
    bounds_fill_arrows(bounds, scorer, 0, bounds_arrow_entries(bounds), test_scratch());
    for (int more = 0; more < scorer->castle->archers; more++)
        bounds_fill_level(bounds, more);
    return bounds;
}

START_TEST(no_archer_fires_more_than_its_bound_with_any_window)
{
    struct random random = {.state = 3};
    for (int trial = 0; trial < 600; trial++) {
        struct castle *castle = small_board(&random, 8, 11);
        struct targets *targets;
        ck_assert(targets_create(castle, &targets));
        for (int column = 0; column < castle->columns; column++)
            targets_fill(targets, column, test_scratch());
        struct scorer scorer = {castle, trial % 4 ? targets : NULL, kernel_at(0), 1000};
        struct bounds *bounds =
            full_bounds(&scorer, (int)random_between(&random, 0, castle->columns));
        ck_assert_int_ge(bounds_overall(bounds), oracle_census(castle, 0).max_kills);

        struct placement placement = random_placement(&random, castle);
        struct oracle_game game = oracle_play(castle, &placement, castle->archers);
        for (int i = 0, left = 0; i < castle->archers; i++) {
            const uint16_t *column = &placement.columns[i];
            int right = i + 1 < castle->archers ? bounds_gap(bounds, column[1] - column[0]) : 0;
            ck_assert_int_le(game.arrows[i], bounds_arrows(bounds, *column, left, right));
            left = right;
        }
        free(bounds);
        free(targets);
        free(castle);
    }
}

START_TEST(kills_of_separate_groups_are_no_bound)
{
    struct castle *castle = board_of("10010010/10000100", 3, 3);
    ck_assert_int_eq(game_kills(castle, &(struct placement){{2, 4}}, 2), 3);
    ck_assert_int_eq(game_kills(castle, &(struct placement){{3}}, 1), 1);
    ck_assert_int_eq(game_kills(castle, &(struct placement){{2, 3, 4}}, 3), 5);

    for (int width = 8; width <= CASTLE_SIDE_MAX; width *= 4) {
        struct castle *wide = castle_create(2, width, 3, 3);
        for (int cell = 0; cell < 16; cell++)
            castle_fill_cell(wide, cell / 8, (width - 8) / 3 + cell % 8,
                             castle_has_enemy(castle, cell / 8, cell % 8));
        struct search_plan plan = search_plan_for(wide);
        plan.method = SEARCH_PRUNED;
        ck_assert_int_eq(search_alone(wide, plan, test_scratch()).best.kills, 5);
        free(wide);
    }
    free(castle);
}

START_TEST(boards_within_the_judges_limits_are_small)
{
    struct random random = {0};
    struct castle *fullest = random_board(&random, 15, 15, CASTLE_RANGE_MAX, 3, 1000);
    struct castle *wide = random_board(&random, 64, 64, 10, 6, 100);
    ck_assert(search_is_small(fullest) && !search_is_small(wide));
    free(fullest);
    free(wide);
}

void add_tests(TCase *tests)
{
    add_table_test(tests, known_boards, known);
    tcase_add_test(tests, a_game_matches_the_plain_one);
    tcase_add_test(tests, every_kernel_takes_the_same_census_as_the_oracle);
    tcase_add_test(tests, no_archer_fires_more_than_its_bound_with_any_window);
    tcase_add_test(tests, kills_of_separate_groups_are_no_bound);
    tcase_add_test(tests, boards_within_the_judges_limits_are_small);
}
