/* The castle search without HTTP: checks every kernel against the plain oracle and then, unless
 * given --check, times them on one thread. */
#include <stdio.h>
#include <stdlib.h>

#include "puzzles/castle/search.h"
#include "runtime/clock.h"
#include "support/oracles.h"

enum { JUDGE_BOARDS = 12, ROUNDS = 15, KERNELS_MAX = 3 };

static alignas(WORK_SCRATCH_ALIGNMENT) char scratch[WORK_SCRATCH_SIZE];

static int solve(const struct castle *castle, lanes_kernel *kernel, enum search_method method)
{
    struct search_plan plan = search_plan_for(castle);
    plan.kernel = kernel;
    plan.method = method;
    return search_alone(castle, plan, scratch).best.kills;
}

static void insist(bool is_right, const char *kernel)
{
    if (!is_right) {
        fprintf(stderr, "the %s kernel gave a wrong answer\n", kernel);
        exit(EXIT_FAILURE);
    }
}

static double mean_microseconds(struct castle *const *boards, int count, lanes_kernel *kernel,
                                enum search_method method)
{
    int64_t start = clock_now();
    for (int i = 0; i < count; i++)
        solve(boards[i], kernel, method);
    return (double)(clock_now() - start) / 1e3 / count;
}

static double oracle_microseconds(struct castle *const *boards)
{
    int64_t start = clock_now();
    for (int i = 0; i < JUDGE_BOARDS; i++)
        oracle_census(boards[i], 0);
    return (double)(clock_now() - start) / (1000 * JUDGE_BOARDS);
}

/* All take turns, so that they see the same noise, and each one's quickest round counts. */
static void time_kernels(struct castle *const *boards, struct castle *large)
{
    double oracle = 0, small_times[KERNELS_MAX] = {0}, large_times[KERNELS_MAX] = {0};
    const struct lanes_choice *choice;
    for (int round = 0; round < ROUNDS; round++) {
        double plain = oracle_microseconds(boards);
        oracle = round ? LEAST(oracle, plain) : plain;
        for (size_t k = 0; k < KERNELS_MAX && (choice = lanes_available(k)); k++) {
            double one = mean_microseconds(&large, 1, choice->play, SEARCH_PRUNED);
            double each = mean_microseconds(boards, JUDGE_BOARDS, choice->play, SEARCH_EXHAUSTIVE);
            large_times[k] = round ? LEAST(large_times[k], one) : one;
            small_times[k] = round ? LEAST(small_times[k], each) : each;
            if (round == ROUNDS - 1)
                printf("%-8s 15x15: %.1f us, 1/%.0f of the oracle's %.0f us; 64x64, 6 archers: "
                       "%.0f ms\n",
                       choice->name, small_times[k], oracle / small_times[k], oracle,
                       large_times[k] / 1e3);
        }
    }
}

int main(int argc, char **argv)
{
    (void)argv;
    static const int ranges[] = {1, 3, 5, 10}, fills[] = {100, 300, 900};
    struct random random = {.state = 1};
    struct castle *boards[JUDGE_BOARDS];
    const struct lanes_choice *choice;
    for (int i = 0; i < JUDGE_BOARDS; i++) {
        boards[i] = random_board(&random, 15, 15, ranges[i / 3], 3, fills[i % 3]);
        int kills = oracle_census(boards[i], 0).max_kills;
        for (size_t k = 0; (choice = lanes_available(k)); k++)
            insist(solve(boards[i], choice->play, SEARCH_RANK) == kills &&
                       solve(boards[i], choice->play, SEARCH_UNGUIDED) == kills &&
                       solve(boards[i], choice->play, SEARCH_EXHAUSTIVE) == kills,
                   choice->name);
    }
    printf("the answers are right, with kernels up to %s\n", lanes_available(0)->name);

    struct castle *large = random_board(&random, 64, 64, 10, 6, 100);
    if (argc == 1) {
        for (size_t k = 0; (choice = lanes_available(k)); k++)
            insist(solve(large, choice->play, SEARCH_PRUNED) ==
                       solve(large, lanes_play_portable, SEARCH_UNGUIDED),
                   choice->name);
        time_kernels(boards, large);
    }
    free(large);
    for (int i = 0; i < JUDGE_BOARDS; i++)
        free(boards[i]);
    return EXIT_SUCCESS;
}
