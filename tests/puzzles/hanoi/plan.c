#include "puzzles/hanoi/solver/plan.h"
#include "puzzles/hanoi/solver/attempt.h"
#include "support/oracles.h"
#include "support/suite.h"

static bool same_move(struct hanoi_move a, struct hanoi_move b)
{
    return a.disk == b.disk && a.from == b.from && a.to == b.to;
}

static struct hanoi whole_tower(unsigned disks, unsigned pegs)
{
    return (struct hanoi){disks, pegs, hanoi_tower(0), hanoi_tower(pegs - 1)};
}

/* Plays the whole plan by the rules, and returns how often the largest disk moved. */
static int play_out(struct hanoi puzzle, uint128 expected_moves)
{
    struct hanoi_cursor cursor;
    hanoi_cursor_start(&cursor, &puzzle);
    bool is_legal = cursor.plan.moves == expected_moves;
    int largest_moves = 0;
    for (uint128 i = 0; is_legal && i < expected_moves; i++) {
        struct hanoi_move move = hanoi_cursor_next(&cursor);
        is_legal = hanoi_play(&puzzle, move) == HANOI_LEGAL;
        largest_moves += move.disk == puzzle.disks;
    }
    ck_assert(is_legal && hanoi_is_solved(&puzzle) && cursor.plan.count == 0);
    return largest_moves;
}

START_TEST(every_pair_of_positions_takes_the_shortest_path)
{
    int distances[243];
    for (unsigned disks = 0, positions = 1; disks <= 5; disks++, positions *= 3) {
        for (unsigned goal = 0; goal < positions; goal++) {
            oracle_distances(goal, disks, 3, distances);
            for (unsigned start = 0; start < positions; start++)
                play_out((struct hanoi){disks, 3, oracle_position(start, disks, 3),
                                        oracle_position(goal, disks, 3)},
                         (uint128)distances[start]);
        }
    }
}

START_TEST(the_largest_disk_moves_twice_only_when_that_is_shorter)
{
    ck_assert_int_eq(play_out((struct hanoi){3, 3, {{0, 2, 2, 0}}, {{0, 0, 0, 2}}}, 5), 2);
    ck_assert_int_eq(play_out((struct hanoi){2, 3, {{0, 2, 0}}, {{0, 0, 2}}}, 3), 1);
}

START_TEST(any_offset_of_any_tower_matches_the_recursion)
{
    struct random random = {.state = 1};
    for (int trial = 0; trial < 2000; trial++) {
        unsigned disks = random_between(&random, 1, HANOI_DISKS_MAX);
        unsigned from = random_between(&random, 0, 2),
                 to = (from + random_between(&random, 1, 2)) % 3;
        struct hanoi puzzle = {disks, 3, hanoi_tower(from), hanoi_tower(to)};
        struct hanoi_cursor cursor;
        hanoi_cursor_start(&cursor, &puzzle);
        uint128 total = ((uint128)1 << disks) - 1, high = random_next(&random);
        uint128 offset = (high << 64 | random_next(&random)) % total;
        ck_assert(cursor.plan.moves == total);
        hanoi_cursor_skip(&cursor, offset, &puzzle.from);
        for (uint128 i = offset; i < MIN(total, offset + 10); i++) {
            struct hanoi_move move = hanoi_cursor_next(&cursor);
            ck_assert(same_move(move, oracle_tower_move(disks, i, from, to)) &&
                      hanoi_play(&puzzle, move) == HANOI_LEGAL);
        }
    }
}

typedef int move_counts[HANOI_DISKS_MAX + 1][HANOI_PEGS_MAX][HANOI_PEGS_MAX];

static void count_move(void *context, struct hanoi_move move, uint128 times)
{
    (*(move_counts *)context)[move.disk][move.from][move.to] += (int)times;
}

START_TEST(skipping_and_tallying_agree_with_stepping)
{
    struct random random = {.state = 2};
    for (int trial = 0; trial < 400; trial++) {
        unsigned pegs = trial % 2 ? 3 : random_between(&random, 4, HANOI_PEGS_MAX);
        struct hanoi puzzle = whole_tower(random_between(&random, 1, pegs == 3 ? 10 : 40), pegs);
        if (pegs == 3) {
            puzzle.from = oracle_position((unsigned)random_next(&random), puzzle.disks, 3);
            puzzle.to = oracle_position((unsigned)random_next(&random), puzzle.disks, 3);
        }
        struct hanoi_cursor stepped, skipped;
        hanoi_cursor_start(&stepped, &puzzle);
        skipped = stepped;
        unsigned total = (unsigned)stepped.plan.moves, offset = random_between(&random, 0, total);
        unsigned count = random_between(&random, 0, total - offset);

        struct hanoi_position position = puzzle.from;
        hanoi_cursor_skip(&skipped, offset, &position);
        for (unsigned i = 0; i < offset; i++)
            hanoi_play(&puzzle, hanoi_cursor_next(&stepped));
        ck_assert_mem_eq(&position, &puzzle.from, sizeof position);

        move_counts tallied = {0}, counted = {0};
        hanoi_cursor_tally(&skipped, count, count_move, &tallied);
        bool is_same = true;
        for (unsigned i = 0; i < count; i++) {
            struct hanoi_move move = hanoi_cursor_next(&stepped);
            is_same &= same_move(move, hanoi_cursor_next(&skipped));
            count_move(&counted, move, 1);
        }
        ck_assert(is_same && memcmp(tallied, counted, sizeof counted) == 0);
    }
}

START_TEST(more_pegs_take_the_known_counts)
{
    static const unsigned known[][3] = {{4, 0, 0},   {4, 1, 1},   {4, 3, 5},        {4, 5, 13},
                                        {4, 12, 81}, {5, 10, 31}, {4, 100, 172033}, {10, 9, 17}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        play_out(whole_tower(known[i][1], known[i][0]), known[i][2]);
}

START_TEST(more_pegs_match_breadth_first_search)
{
    static int distances[6 * 6 * 6 * 6 * 6 * 6];
    for (unsigned pegs = 4; pegs <= 6; pegs++) {
        for (unsigned disks = 1, positions = pegs; disks <= 6; disks++, positions *= pegs) {
            oracle_distances(positions - 1, disks, pegs, distances);
            play_out(whole_tower(disks, pegs), (uint128)distances[0]);
        }
    }
}

enum { RECURSION_DISKS = 24 };
static unsigned fewest[HANOI_PEGS_MAX + 1][RECURSION_DISKS + 1];

/* Frame-Stewart as it is usually written, with `spares` in the order of the pegs.
 * NOLINTNEXTLINE(misc-no-recursion) */
static bool follows_recursion(struct hanoi_cursor *cursor, unsigned above, unsigned disks,
                              unsigned from, unsigned to, unsigned spares)
{
    if (disks == 1)
        return same_move(hanoi_cursor_next(cursor),
                         (struct hanoi_move){(uint8_t)(above + 1), (uint8_t)from, (uint8_t)to});
    unsigned pegs = 2 + (unsigned)__builtin_popcount(spares),
             park = (unsigned)__builtin_ctz(spares);
    unsigned parked = 1, others = spares & ~(1U << park);
    while (2 * fewest[pegs][parked] + fewest[pegs - 1][disks - parked] != fewest[pegs][disks])
        parked++;
    return follows_recursion(cursor, above, parked, from, park, others | 1U << to) &&
           follows_recursion(cursor, above + parked, disks - parked, from, to, others) &&
           follows_recursion(cursor, above, parked, park, to, others | 1U << from);
}

START_TEST(more_pegs_park_the_fewest_disks_on_the_first_spare)
{
    for (unsigned pegs = 2; pegs <= HANOI_PEGS_MAX; pegs++) {
        for (unsigned disks = 1; disks <= RECURSION_DISKS; disks++) {
            fewest[pegs][disks] = disks == 1 ? 1 : 1U << 30;
            for (unsigned parked = 1; pegs > 2 && parked < disks; parked++)
                fewest[pegs][disks] =
                    MIN(fewest[pegs][disks],
                        2 * fewest[pegs][parked] + fewest[pegs - 1][disks - parked]);
            if (pegs < 4)
                continue;
            unsigned from = disks % pegs, to = (from + 2) % pegs;
            struct hanoi_cursor cursor;
            hanoi_cursor_start(&cursor,
                               &(struct hanoi){disks, pegs, hanoi_tower(from), hanoi_tower(to)});
            ck_assert(follows_recursion(&cursor, 0, disks, from, to,
                                        (1U << pegs) - 1 - (1U << from) - (1U << to)));
        }
    }
}

START_TEST(hints_reach_the_goal_in_the_stated_moves)
{
    struct random random = {.state = 3};
    for (int trial = 0; trial < 200; trial++) {
        struct hanoi puzzle = {.disks = 7, .pegs = 3};
        puzzle.from = oracle_position((unsigned)random_next(&random), 7, 3);
        puzzle.to = oracle_position((unsigned)random_next(&random), 7, 3);
        struct hanoi_attempt attempt;
        hanoi_attempt_start(&attempt, &puzzle);
        while (!hanoi_is_solved(&attempt.rest) && !attempt.fault) {
            struct hanoi_attempt so_far = attempt;
            hanoi_attempt_finish(&so_far);
            hanoi_attempt_play(&attempt, so_far.verdict.hint);
        }
        ck_assert(!attempt.fault && !attempt.verdict.has_wasted);
        ck_assert(attempt.played == attempt.verdict.min_moves);
    }
}

static char *relettered(char *text)
{
    for (char *at = text; (at = strpbrk(at, "XYZ"));)
        *at = (char)(*at - 'X' + 'A');
    return text;
}

/* Pegs A, B and C take a path of their own in short lists, and pegs X, Y and Z never do. */
START_TEST(short_lists_are_the_same_bytes_as_streams)
{
    static const char *const pages[] = {"limit=0", "offset=1&limit=5", "to=Y", "to=Z"};
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        char target[64];
        snprintf(target, sizeof target, "/hanoi?disks=%d&%s", _i, pages[i]);
        char *streamed = strdup(ask(target, "{\"pegs\":[\"X\",\"Y\",\"Z\"]}")->body);
        assert_contains(streamed, "\"moves\":[");
        ck_assert_str_eq(ask(relettered(target), "{}")->body, relettered(streamed));
        free(streamed);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_pair_of_positions_takes_the_shortest_path);
    tcase_add_test(tests, the_largest_disk_moves_twice_only_when_that_is_shorter);
    tcase_add_test(tests, any_offset_of_any_tower_matches_the_recursion);
    tcase_add_test(tests, skipping_and_tallying_agree_with_stepping);
    tcase_add_test(tests, more_pegs_take_the_known_counts);
    tcase_add_test(tests, more_pegs_match_breadth_first_search);
    tcase_add_test(tests, more_pegs_park_the_fewest_disks_on_the_first_spare);
    tcase_add_test(tests, hints_reach_the_goal_in_the_stated_moves);
    tcase_add_loop_test(tests, short_lists_are_the_same_bytes_as_streams, 1, 10);
}
