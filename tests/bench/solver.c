/* The castle search without HTTP: checks every kernel against the plain oracle and then, unless
 * given --check, times them in one thread's CPU time. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "puzzles/castle/solver/search.h"
#include "support/oracles.h"

enum { JUDGE_BOARDS = 12, REPEATS = 100, ROUNDS = 15, KERNELS_MAX = 3 };

static alignas(WORK_SCRATCH_ALIGNMENT) char scratch[WORK_SCRATCH_SIZE];

static int64_t cpu_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static int solve(const struct castle *castle, const struct kernel *kernel,
                 enum search_method method)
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

static double mean_microseconds(struct castle *const *boards, int count,
                                const struct kernel *kernel, enum search_method method)
{
    int64_t start = cpu_nanoseconds();
    int solves = count > 1 ? count * REPEATS : 1;
    for (int i = 0; i < solves; i++)
        solve(boards[i % count], kernel, method);
    return (double)(cpu_nanoseconds() - start) / 1e3 / solves;
}

static double oracle_microseconds(struct castle *const *boards)
{
    int64_t start = cpu_nanoseconds();
    for (int i = 0; i < JUDGE_BOARDS; i++)
        oracle_enumerate(boards[i], 0);
    return (double)(cpu_nanoseconds() - start) / (1000 * JUDGE_BOARDS);
}

/* All take turns, so that they see the same noise, and each one's quickest round counts. */
static void time_kernels(struct castle *const *boards, struct castle *large)
{
    double oracle = 0, small_times[KERNELS_MAX] = {0}, large_times[KERNELS_MAX] = {0};
    const struct kernel *kernel;
    for (int round = 0; round < ROUNDS; round++) {
        double plain = oracle_microseconds(boards);
        oracle = round ? MIN(oracle, plain) : plain;
        for (size_t k = 0; k < KERNELS_MAX && (kernel = kernel_available(k)); k++) {
            double one = mean_microseconds(&large, 1, kernel, SEARCH_PRUNED);
            double each = mean_microseconds(boards, JUDGE_BOARDS, kernel, SEARCH_EXHAUSTIVE);
            large_times[k] = round ? MIN(large_times[k], one) : one;
            small_times[k] = round ? MIN(small_times[k], each) : each;
            if (round == ROUNDS - 1)
                printf("%-8s 15x15: %.1f us, 1/%.0f of the oracle's %.0f us; 64x64, 6 archers: "
                       "%.0f ms\n",
                       kernel->name, small_times[k], oracle / small_times[k], oracle,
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
    const struct kernel *kernel;
    for (int i = 0; i < JUDGE_BOARDS; i++) {
        boards[i] = random_board(&random, 15, 15, ranges[i / 3], 3, fills[i % 3]);
        int kills = oracle_enumerate(boards[i], 0).max_kills;
        for (size_t k = 0; (kernel = kernel_available(k)); k++)
            insist(solve(boards[i], kernel, SEARCH_RANK) == kills &&
                       solve(boards[i], kernel, SEARCH_UNGUIDED) == kills &&
                       solve(boards[i], kernel, SEARCH_EXHAUSTIVE) == kills,
                   kernel->name);
    }
    struct castle *crowded = random_board(&random, 20, 22, 6, 6, 280);
    for (size_t k = 0; (kernel = kernel_available(k)); k++)
        insist(solve(crowded, kernel, SEARCH_PRUNED) == solve(crowded, kernel, SEARCH_RANK),
               kernel->name);
    free(crowded);
    printf("the answers are right, with kernels up to %s\n", kernel_available(0)->name);

    struct castle *large = random_board(&random, 64, 64, 10, 6, 100);
    if (argc == 1)
        time_kernels(boards, large);
    free(large);
    for (int i = 0; i < JUDGE_BOARDS; i++)
        free(boards[i]);
    return EXIT_SUCCESS;
}
