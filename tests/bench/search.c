/* The castle search on seeded boards, on one thread and in CPU time. See `usage` below. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "puzzles/castle/solver/search.h"
#include "support/oracles.h"

static const char usage[] =
    "usage: search board ROWS COLUMNS RANGE ARCHERS PER_MILLE PATTERN SEED\n"
    "           solves one board, for up to 10 s\n"
    "       search sweep COUNT SEED\n"
    "           times boards of up to 40 by 40, and prints each that is the slowest so far\n"
    "       search worsen STEPS ROWS COLUMNS RANGE ARCHERS PER_MILLE PATTERN SEED\n"
    "           flips cells of that board to make it slower, and prints the result\n"
    "       search compare COUNT SEED\n"
    "           holds the pruned search against trying every placement\n";

enum { TIME_LIMIT_MS = 10000, PAGE_SIDE_MAX = 40 };

static alignas(WORK_SCRATCH_ALIGNMENT) char scratch[WORK_SCRATCH_SIZE];

struct recipe {
    int rows, columns, range, archers, per_mille, pattern, seed;
};

struct timing {
    struct search_result result;
    double ms;
    size_t peak_bytes;
};

static struct castle *cook(const struct recipe *recipe)
{
    struct random random = {.state = (uint64_t)recipe->seed};
    return patterned_board(&random, recipe->rows, recipe->columns, recipe->range, recipe->archers,
                           (unsigned)recipe->per_mille, recipe->pattern);
}

static struct timing time_search(const struct castle *castle)
{
    struct timing timing = {0};
    struct search search;
    const clock_t start = clock();
    search_start(&search, castle, search_plan_for(castle));
    while ((int)timing.ms < TIME_LIMIT_MS &&
           search_steps.next_task(&search, scratch) == TASK_READY) {
        search_steps.run_task(&search, scratch);
        search_steps.task_done(&search, scratch);
        timing.peak_bytes = MAX(timing.peak_bytes, search_steps.bytes_used(&search));
        timing.ms = (double)(clock() - start) * 1000 / CLOCKS_PER_SEC;
    }
    timing.result = search_result(&search);
    search_release(&search);
    return timing;
}

static void report(const struct recipe *recipe, const struct timing *timing)
{
    printf("board %d %d %d %d %d %d %d: best %d, bound %d, %.1f ms, %.1f MiB\n", recipe->rows,
           recipe->columns, recipe->range, recipe->archers, recipe->per_mille, recipe->pattern,
           recipe->seed, timing->result.best.kills, timing->result.upper_bound, timing->ms,
           (double)timing->peak_bytes / (1 << 20));
    fflush(stdout);
}

static int draw(struct random *random, int low, int high)
{
    return (int)random_between(random, (unsigned)low, (unsigned)high);
}

/* Half of the boards have about as many enemies as arrows, which is the hard case. */
static void draw_filling(struct random *random, struct recipe *recipe)
{
    int crowded = recipe->archers * draw(random, 700, 1400) / recipe->columns;
    recipe->per_mille = draw(random, 0, 1) ? MIN(crowded, 1000) : draw(random, 0, 1000);
    recipe->pattern = draw(random, 0, 2) ? draw(random, 0, BOARD_PATTERNS - 1) : 0;
    recipe->seed = draw(random, 1, 999999);
}

/* Half of the draws are from the top quarter. */
static int draw_mostly_high(struct random *random, int high)
{
    return draw(random, draw(random, 0, 1) ? 1 : high - high / 4, high);
}

static void sweep(int count, struct random *random)
{
    double slowest = 0, total = 0;
    int over_100_ms = 0, over_a_second = 0;
    for (int i = 0; i < count; i++) {
        struct recipe recipe = {.rows = draw_mostly_high(random, PAGE_SIDE_MAX)};
        recipe.columns = draw_mostly_high(random, PAGE_SIDE_MAX);
        recipe.range = draw(random, 1, draw(random, 0, 1) ? 12 : 2 * PAGE_SIDE_MAX);
        recipe.archers = draw_mostly_high(random, MIN(recipe.columns, CASTLE_ARCHERS_MAX));
        draw_filling(random, &recipe);
        struct castle *castle = cook(&recipe);
        struct timing timing = time_search(castle);
        free(castle);
        if (timing.ms > MIN(slowest, 1000))
            report(&recipe, &timing);
        slowest = MAX(slowest, timing.ms);
        total += timing.ms;
        over_100_ms += timing.ms > 100;
        over_a_second += timing.ms > 1000;
    }
    printf("%d boards: mean %.2f ms, slowest %.0f ms, %d over 100 ms, %d over a second\n", count,
           total / count, slowest, over_100_ms, over_a_second);
}

static struct castle *with_flips(const struct castle *castle, struct random *random)
{
    struct castle *copy =
        random_board(random, castle->rows, castle->columns, castle->range, castle->archers, 0);
    const int cells = castle->rows * castle->columns;
    for (int cell = 0; cell < cells; cell++) {
        int row = cell / castle->columns, column = cell % castle->columns;
        castle_fill_cell(copy, row, column,
                         castle_has_enemy(castle, row, column) != (draw(random, 1, cells) <= 6));
    }
    return copy;
}

static void worsen(int steps, const struct recipe *recipe)
{
    struct random random = {.state = 1};
    struct castle *castle = cook(recipe);
    struct timing slowest = time_search(castle);
    for (int step = 0; step < steps; step++) {
        struct castle *other = with_flips(castle, &random);
        struct timing timing = time_search(other);
        bool is_slower = timing.ms > slowest.ms;
        free(is_slower ? castle : other);
        castle = is_slower ? other : castle;
        slowest = is_slower ? timing : slowest;
    }
    for (int row = 0; row < castle->rows; row++, putchar('\n'))
        for (int column = 0; column < castle->columns; column++)
            putchar(castle_has_enemy(castle, row, column) ? '1' : '0');
    report(recipe, &slowest);
    free(castle);
}

/* Boards small enough for the plain oracle go to it, and the rest to enumeration. */
static int optimum_of(const struct castle *castle, int *by_oracle)
{
    uint64_t steps = (uint64_t)placement_count(castle->columns, castle->archers) * castle->archers *
                     castle->rows * castle->rows * castle->columns;
    if (steps < 100000) {
        ++*by_oracle;
        return oracle_enumerate(castle, 0).max_kills;
    }
    struct search_plan plan = search_plan_for(castle);
    plan.method = SEARCH_RANK;
    return search_alone(castle, plan, scratch).best.kills;
}

static bool agrees(const struct castle *castle, struct search_plan plan, int optimum)
{
    struct search_result result = search_alone(castle, plan, scratch);
    return result.is_done && result.best.kills == optimum &&
           oracle_play(castle, &result.best.placement, castle->archers).kills == optimum;
}

static bool compare(int count, struct random *random)
{
    int by_oracle = 0, wrong = 0;
    for (int i = 0; i < count; i++) {
        struct recipe recipe = {.rows = draw(random, 1, draw(random, 0, 7) ? 16 : 70)};
        recipe.columns = draw(random, 1, draw(random, 0, 3) ? 20 : 70);
        recipe.range = draw(random, 1, draw(random, 0, 3) ? 6 : 30);
        recipe.archers = draw(random, 1, MIN(recipe.columns, CASTLE_ARCHERS_MAX));
        while (placement_count(recipe.columns, recipe.archers) > 6000)
            recipe.archers--;
        draw_filling(random, &recipe);
        struct castle *castle = cook(&recipe);
        int optimum = optimum_of(castle, &by_oracle);
        struct search_plan usual = search_plan_for(castle), pruned = usual, unguided = usual;
        pruned.method = SEARCH_PRUNED;
        unguided.method = SEARCH_UNGUIDED;
        unguided.rival.kills = optimum - 1;
        if ((usual.method != SEARCH_PRUNED && !agrees(castle, usual, optimum)) ||
            !agrees(castle, pruned, optimum) || !agrees(castle, unguided, optimum)) {
            report(&recipe, &(struct timing){.result = search_alone(castle, pruned, scratch)});
            wrong++;
        }
        free(castle);
    }
    printf("%d boards, %d of them against the plain oracle: %d wrong\n", count, by_oracle, wrong);
    return !wrong;
}

static bool read_recipe(const int *numbers, struct recipe *recipe)
{
    *recipe = (struct recipe){numbers[0], numbers[1], numbers[2], numbers[3],
                              numbers[4], numbers[5], numbers[6]};
    return recipe->rows && recipe->rows <= CASTLE_SIDE_MAX && recipe->columns <= CASTLE_SIDE_MAX &&
           recipe->range && recipe->range <= CASTLE_RANGE_MAX && recipe->archers &&
           recipe->archers <= MIN(recipe->columns, CASTLE_ARCHERS_MAX) &&
           recipe->pattern < BOARD_PATTERNS;
}

int main(int argc, char **argv)
{
    int numbers[8] = {0}, count = argc - 2;
    const char *command = argc > 1 ? argv[1] : "";
    for (int i = 0; i < MIN(count, (int)COUNT_OF(numbers)); i++) {
        char *end;
        long number = strtol(argv[i + 2], &end, 10);
        numbers[i] = (int)number;
        if (*end || number < 0 || number > INT32_MAX)
            command = "";
    }
    struct random random = {.state = (uint64_t)numbers[1]};
    struct recipe recipe;
    if (!strcmp(command, "board") && count == 7 && read_recipe(numbers, &recipe)) {
        struct castle *castle = cook(&recipe);
        struct timing timing = time_search(castle);
        report(&recipe, &timing);
        free(castle);
    } else if (!strcmp(command, "worsen") && count == 8 && read_recipe(numbers + 1, &recipe)) {
        worsen(numbers[0], &recipe);
    } else if (!strcmp(command, "sweep") && count == 2) {
        sweep(numbers[0], &random);
    } else if (!strcmp(command, "compare") && count == 2) {
        return compare(numbers[0], &random) ? EXIT_SUCCESS : EXIT_FAILURE;
    } else {
        fputs(usage, stderr);
        return 2;
    }
    return EXIT_SUCCESS;
}
