/* The rules, the kernels and the windows' values, against the plain game. */
#include "puzzles/castle/solver/castle.h"
#include "puzzles/castle/solver/search.h"
#include "support/oracles.h"
#include "support/suite.h"

static struct castle *small_board(struct random *random, int most_rows, int most_columns)
{
    static const unsigned fills[] = {0, 50, 150, 300, 500, 900};
    int rows = (int)random_between(random, 1, most_rows);
    int columns = (int)random_between(random, 1, most_columns);
    int range =
        random_between(random, 0, 15) ? (int)random_between(random, 1, 8) : CASTLE_RANGE_MAX;
    int archers = (int)random_between(random, 1, MIN(columns, 5));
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
    ck_assert_int_eq(oracle_enumerate(castle, 0).max_kills, known[_i].kills);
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

START_TEST(every_kernel_takes_the_same_census_as_the_oracle)
{
    struct random random = {.state = 2};
    for (int trial = 0; trial < 400; trial++) {
        bool is_tall = trial % 20 == 0;
        struct castle *castle = small_board(&random, is_tall ? 140 : 9, is_tall ? 7 : 13);
        struct search_plan plan = search_plan_for(castle);
        plan.method = SEARCH_RANK;
        plan.rival.kills = (int)random_between(&random, 0, castle->enemies);
        struct oracle_enumerate wanted = oracle_enumerate(castle, plan.rival.kills);
        ck_assert_uint_eq(placement_count(castle->columns, castle->archers), wanted.placements);
        /* The index past the last kernel plays game by game. */
        for (size_t i = 0; i == 0 || kernel_available(i - 1); i++) {
            plan.kernel = kernel_available(i);
            struct enumeration got = search_alone(castle, plan, test_scratch()).enumeration;
            ck_assert_int_eq(got.best.kills, wanted.max_kills);
            ck_assert_mem_eq(&got.best.placement, &wanted.first_best, sizeof wanted.first_best);
            ck_assert_uint_eq(got.best_count, wanted.best_count);
            ck_assert_uint_eq(got.better_count, wanted.better_count);
        }
        free(castle);
    }
}

/* Boards of both kernels, with some, none or all of the archers placed. */
START_TEST(the_hint_is_the_nearest_placement_that_improves)
{
    struct random random = {.state = 5};
    for (int trial = 0; trial < 400; trial++) {
        struct castle *castle = small_board(&random, trial % 4 ? 9 : 20, 12);
        struct search_plan plan = search_plan_for(castle);
        struct rival *rival = &plan.rival;
        plan.method = SEARCH_RANK;
        rival->placement = random_placement(&random, castle);
        rival->archers =
            trial % 2 ? castle->archers : (int)random_between(&random, 0, castle->archers);
        rival->kills = game_kills(castle, &rival->placement, rival->archers);
        struct enumeration wanted = ENUMERATION_EMPTY;
        for (uint32_t i = 0; i < placement_count(castle->columns, castle->archers); i++) {
            struct placement placement = placement_at(castle->columns, castle->archers, i);
            int kills = game_kills(castle, &placement, castle->archers), kept = 0;
            for (int j = 0; j < rival->archers; j++)
                kept += placement_holds(&placement, castle->archers, rival->placement.columns[j]);
            if ((kills > rival->kills || rival->archers < castle->archers) &&
                1000 * kept + kills > 1000 * wanted.kept + wanted.hint.kills)
                wanted = (struct enumeration){.hint = {kills, placement}, .kept = kept};
        }
        struct enumeration got = search_alone(castle, plan, test_scratch()).enumeration;
        ck_assert_int_eq(got.kept, wanted.kept);
        ck_assert_mem_eq(&got.hint, &wanted.hint, sizeof got.hint);
        free(castle);
    }
}

/* A row more, and the same board takes the general kernel. */
START_TEST(small_boards_get_the_census_that_larger_ones_do)
{
    struct random random = {.state = 4};
    for (int trial = 0; trial < 2000; trial++) {
        int rows = (int)random_between(&random, trial % 2 ? 1 : 14, 15);
        int columns = (int)random_between(&random, trial % 2 ? 1 : 14, 15);
        int range = (int)random_between(&random, 1, trial % 3 ? 10 : 35);
        int archers = (int)random_between(&random, 1, MIN(columns, 3));
        struct castle *castle =
            patterned_board(&random, rows, columns, range, archers, random_between(&random, 0, 500),
                            trial / 6 % BOARD_PATTERNS);
        struct castle *taller = castle_create(16, columns, range, archers);
        for (int cell = 0; cell < rows * columns; cell++)
            castle_fill_cell(taller, 16 - rows + cell / columns, cell % columns,
                             castle_has_enemy(castle, cell / columns, cell % columns));
        struct search_plan plan = search_plan_for(castle);
        plan.kernel = trial % 5 ? plan.kernel : &kernel_portable;
        struct scored_placement best = search_alone(castle, plan, test_scratch()).best;
        plan.method = SEARCH_RANK;
        plan.rival.kills = (int)random_between(&random, 0, castle->enemies);
        struct enumeration got = search_alone(castle, plan, test_scratch()).enumeration;
        struct enumeration wanted = search_alone(taller, plan, test_scratch()).enumeration;
        ck_assert_mem_eq(&got, &wanted, sizeof got);
        ck_assert_int_eq(best.kills, wanted.best.kills);
        ck_assert_int_eq(game_kills(castle, &best.placement, archers), best.kills);
        free(taller);
        free(castle);
    }
}

/* A window of the placement, and the true figures that its values must not fall below. */
struct window_trial {
    int strip_kills, credits;
    bool is_exact; /* it holds a whole cluster */
};

static struct window random_window(struct random *random, const struct castle *castle,
                                   struct window_trial *trial)
{
    const struct placement placement = random_placement(random, castle);
    const uint16_t *columns = placement.columns;
    const int archers = castle->archers, gap = 2 * castle_reach(castle);
    int first = (int)random_between(random, 0, archers - 1);
    int end = (int)random_between(random, first + 1, archers);
    struct window window = {.count = (uint8_t)(end - first)};
    memcpy(window.archers.columns, columns + first, sizeof *columns * window.count);
    bool is_left_closed = !first || columns[first] - columns[first - 1] > gap;
    bool is_right_closed = end == archers || columns[end] - columns[end - 1] > gap;
    if (!is_left_closed && !is_right_closed && window.count == 1)
        return (struct window){0};
    window.closed = (uint8_t)(is_left_closed * CLOSED_LEFT | is_right_closed * CLOSED_RIGHT);
    window.centre =
        (uint8_t)random_between(random, !is_left_closed, window.count - !is_right_closed);
    window.wants_credit = window.centre < window.count;

    const struct oracle_game game = oracle_play(castle, &placement, archers);
    const int centre = first + window.centre;
    int left = window.centre ? columns[centre - 1] + 1 : MAX(columns[centre] - gap / 2, 0);
    int right = window.wants_credit ? columns[centre] : columns[centre - 1] + gap / 2;
    *trial = (struct window_trial){.credits = window.wants_credit ? game.credits[centre] : 0,
                                   .is_exact = is_left_closed && is_right_closed};
    for (int column = left; column <= MIN(right, castle->columns - 1); column++)
        trial->strip_kills += game.kills_in[column];
    return window;
}

START_TEST(a_windows_values_bound_every_placement_that_holds_it)
{
    enum { WINDOWS = 40 };
    struct random random = {.state = 3};
    for (int board = 0; board < 300; board++) {
        int columns = (int)random_between(&random, 2, 30);
        int archers = (int)random_between(&random, 1, MIN(columns, 8));
        struct castle *castle = patterned_board(
            &random, (int)random_between(&random, 1, 14), columns,
            (int)random_between(&random, 1, 9), archers,
            archers * random_between(&random, 500, 1500) / columns, board % BOARD_PATTERNS);
        struct targets *targets;
        size_t held = 0;
        ck_assert(targets_create(castle, &targets, &held) && held <= targets_size_max(castle));
        for (int column = 0; column < columns; column++)
            targets_fill(targets, column);

        struct window windows[WINDOWS], played[WINDOWS];
        struct window_trial trials[WINDOWS];
        for (int i = 0; i < WINDOWS; i += windows[i].count != 0)
            windows[i] = random_window(&random, castle, &trials[i]);
        memcpy(played, windows, sizeof played);
        simd_eval(&(struct evaluator){.castle = castle}, played, WINDOWS, NULL);
        for (size_t k = 0; kernel_available(k); k++) {
            struct evaluator evaluator = {castle, targets, kernel_available(k), 0};
            simd_eval(&evaluator, windows, WINDOWS, test_scratch());
            bool holds = true;
            for (int i = 0; i < WINDOWS; i++) {
                int spare_cover = windows[i].cover - trials[i].strip_kills;
                int spare_credit = windows[i].credit - trials[i].credits;
                holds &= windows[i].cover <= played[i].cover && spare_cover >= 0 &&
                         spare_credit >= 0 && !(trials[i].is_exact && spare_cover + spare_credit);
            }
            ck_assert_msg(holds, "board %d, kernel %s", board, evaluator.kernel->name);
        }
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

START_TEST(boards_within_the_judges_limits_are_quick_and_hold_nothing)
{
    struct random random = {0};
    struct castle *fullest = random_board(&random, 15, 15, CASTLE_RANGE_MAX, 3, 1000);
    struct castle *wide = random_board(&random, 64, 64, 10, 6, 100);
    struct work_cost cost = search_cost(fullest, search_plan_for(fullest));
    ck_assert(cost.is_search && cost.nanoseconds <= WORK_QUICK_NANOSECONDS);
    ck_assert_int_gt(search_cost(wide, search_plan_for(wide)).nanoseconds, WORK_QUICK_NANOSECONDS);
    free(fullest);
    free(wide);
}

void add_tests(TCase *tests)
{
    add_table_test(tests, known_boards, known);
    tcase_add_test(tests, a_game_matches_the_plain_one);
    tcase_add_test(tests, every_kernel_takes_the_same_census_as_the_oracle);
    tcase_add_test(tests, the_hint_is_the_nearest_placement_that_improves);
    tcase_add_test(tests, small_boards_get_the_census_that_larger_ones_do);
    tcase_add_test(tests, a_windows_values_bound_every_placement_that_holds_it);
    tcase_add_test(tests, kills_of_separate_groups_are_no_bound);
    tcase_add_test(tests, boards_within_the_judges_limits_are_quick_and_hold_nothing);
}
