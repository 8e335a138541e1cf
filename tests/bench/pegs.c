/* The Hanoi searches on four pegs, without HTTP and on one thread, beside a plain one-sided search
 * over all positions. Checks every answer, and prints a Markdown table. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "puzzles/hanoi/solver/attempt.h"
#include "random.h"
#include "runtime/system.h"

enum { PEGS = 4, ROUNDS = 3, UNSEEN = 0xFF, CHECKED_DISKS = 10, CHECKS = 200, PAIRS = 7 };

static _Alignas(64) char scratch[WORK_SCRATCH_SIZE];

static void insist(bool is_right)
{
    if (!is_right) {
        fputs("the Hanoi search gave a wrong answer, or memory ran out\n", stderr);
        exit(EXIT_FAILURE);
    }
}

static double milliseconds_since(int64_t start)
{
    return (double)(clock_now() - start) / 1e6;
}

static struct hanoi to_tower(unsigned disks, size_t number)
{
    struct hanoi puzzle = {disks, PEGS, .to = hanoi_tower(0)};
    for (unsigned disk = 1; disk <= disks; disk++, number /= PEGS)
        puzzle.from.peg_of[disk] = (uint8_t)(number % PEGS);
    return puzzle;
}

struct plain {
    uint8_t *distances; /* from the tower on peg 0, by hanoi_number */
    size_t farthest;
    double milliseconds;
};

static void visit_neighbours(uint8_t *distances, size_t here, unsigned disks)
{
    for (unsigned shift = 0, taken = 0; shift < 2 * disks && __builtin_popcount(taken) < PEGS - 1;
         shift += 2) {
        size_t from = here >> shift & 3;
        for (size_t to = 0; to < PEGS; to++) {
            uint8_t *there = &distances[here ^ (from ^ to) << shift];
            if (!(taken & (1U << from | 1U << to)) && *there == UNSEEN)
                *there = (uint8_t)(distances[here] + 1);
        }
        taken |= 1U << from;
    }
}

static struct plain search_plainly(unsigned disks)
{
    int64_t start = clock_now();
    size_t count = hanoi_positions(PEGS, disks);
    struct plain plain = {.distances = malloc(count)};
    insist(plain.distances);
    memset(plain.distances, UNSEEN, count);
    plain.distances[0] = 0;
    for (int depth = 0; depth <= plain.distances[plain.farthest] + 1; depth++) {
        const uint8_t *at = plain.distances, *end = at + count;
        for (; (at = memchr(at, depth, (size_t)(end - at))); at++) {
            plain.farthest = (size_t)(at - plain.distances);
            visit_neighbours(plain.distances, plain.farthest, disks);
        }
    }
    plain.milliseconds = milliseconds_since(start);
    return plain;
}

struct result {
    unsigned moves;
    double milliseconds, mebibytes;
};

static struct result solve(struct hanoi puzzle)
{
    struct hanoi_search search;
    size_t bytes_used = 0;
    int64_t start = clock_now();
    hanoi_search_start(&search, &puzzle, NULL);
    while (hanoi_search_steps.next_task(&search, scratch) == TASK_READY) {
        hanoi_search_steps.run_task(&search, scratch);
        hanoi_search_steps.task_done(&search, scratch);
        bytes_used = MAX(bytes_used, search.progress.bytes_used);
    }
    struct result result = {search.path.count, milliseconds_since(start),
                            (double)bytes_used / (1 << 20)};
    if (search.progress.status == HANOI_TOO_LARGE)
        return (struct result){0, INFINITY, result.mebibytes};
    insist(search.progress.status == HANOI_FOUND);
    for (unsigned i = 0; i < result.moves; i++)
        insist(hanoi_play(&puzzle, search.path.moves[i]) == HANOI_LEGAL);
    insist(hanoi_is_solved(&puzzle));
    return result;
}

/* Prints a row but for its last cell. The quickest round counts. */
static void time_search(struct hanoi puzzle, unsigned moves)
{
    struct result quickest = solve(puzzle);
    for (int round = 1; round < ROUNDS; round++) {
        struct result result = solve(puzzle);
        quickest = result.milliseconds < quickest.milliseconds ? result : quickest;
    }
    insist(quickest.moves == moves);
    printf("| %u disks, from the farthest position to a tower | %u | %.1f ms | %.1f MiB | ",
           puzzle.disks, moves, quickest.milliseconds, quickest.mebibytes);
}

static int by_time(const void *a, const void *b)
{
    const struct result *first = a, *second = b;
    return (first->milliseconds > second->milliseconds) -
           (first->milliseconds < second->milliseconds);
}

/* A pair that does not fit the memory takes forever, which prints as "inf". */
static void time_random_pairs(unsigned disks)
{
    struct random random = {.state = disks};
    struct result results[PAIRS];
    double mebibytes = 0;
    for (int pair = 0; pair < PAIRS; pair++) {
        struct hanoi puzzle = {.disks = disks, .pegs = PEGS};
        for (unsigned disk = 1; disk <= disks; disk++) {
            puzzle.from.peg_of[disk] = (uint8_t)random_between(&random, 0, PEGS - 1);
            puzzle.to.peg_of[disk] = (uint8_t)(puzzle.from.peg_of[disk] ^
                                               random_between(&random, disk == disks, PEGS - 1));
        }
        results[pair] = solve(puzzle);
        mebibytes = MAX(mebibytes, results[pair].mebibytes);
    }
    qsort(results, PAIRS, sizeof *results, by_time);
    printf("| %u disks, %d random pairs | | median %.0f ms, slowest %.0f ms | %.1f MiB | |\n",
           disks, PAIRS, results[PAIRS / 2].milliseconds, results[PAIRS - 1].milliseconds,
           mebibytes);
}

/* A move and its undoing, which make a check take both of its searches. */
static double time_check(struct hanoi puzzle, unsigned moves)
{
    int64_t start = clock_now();
    struct hanoi_attempt attempt;
    struct hanoi_review review;
    uint8_t from = puzzle.from.peg_of[1], to = from ^ 1;
    hanoi_attempt_start(&attempt, &puzzle);
    hanoi_attempt_play(&attempt, (struct hanoi_move){1, from, to});
    hanoi_attempt_play(&attempt, (struct hanoi_move){1, to, from});
    hanoi_attempt_finish(&attempt);
    hanoi_review_start(&review, &attempt);
    work_run_alone(&hanoi_review_steps, &review, scratch);
    insist(attempt.verdict.has_wasted && attempt.verdict.min_moves == moves &&
           attempt.verdict.remaining_moves == moves);
    return milliseconds_since(start);
}

/* From the farthest position, and from others spread over all. */
static void time_checks(const struct plain *plain)
{
    double slowest = 0;
    size_t count = hanoi_positions(PEGS, CHECKED_DISKS);
    for (size_t i = 0; i < CHECKS; i++) {
        size_t number = (plain->farthest + i * (count / CHECKS | 1)) % count;
        double quickest = 0;
        for (int round = 0; round < ROUNDS; round++) {
            double taken = time_check(to_tower(CHECKED_DISKS, number), plain->distances[number]);
            quickest = round ? MIN(quickest, taken) : taken;
        }
        slowest = MAX(slowest, quickest);
    }
    printf("| %d disks, the slowest of %d checks with a wasted move | | %.1f ms | | |\n",
           CHECKED_DISKS, CHECKS, slowest);
}

int main(void)
{
    puts("| Four pegs | Moves | Time | Memory | Plain search |\n|---|--:|--:|--:|--:|");
    static const unsigned sizes[] = {CHECKED_DISKS, 13};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct plain plain = search_plainly(sizes[i]);
        time_search(to_tower(sizes[i], plain.farthest), plain.distances[plain.farthest]);
        printf("%.0f ms |\n", plain.milliseconds);
        if (sizes[i] == CHECKED_DISKS)
            time_checks(&plain);
        free(plain.distances);
    }
    /* Korf found that some positions of 15 disks are farther from a tower than the other towers
     * are. This is one, from the smallest disk; the plain search would need a gigabyte. */
    static const char farthest[] = "DDDBDDABAABDCAB";
    struct hanoi puzzle = to_tower(sizeof farthest - 1, 0);
    for (unsigned disk = 1; disk <= puzzle.disks; disk++)
        puzzle.from.peg_of[disk] = (uint8_t)(farthest[disk - 1] - 'A');
    time_search(puzzle, 130);
    puts("|");
    for (unsigned disks = 16; disks <= 20; disks += 2)
        time_random_pairs(disks);
    return EXIT_SUCCESS;
}
