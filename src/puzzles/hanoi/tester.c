/* Testing a solution to the Tower of Hanoi. Its output is read as `check` reads a body. */
#include <stdlib.h>

#include "core/tester.h"
#include "input/text.h"
#include "puzzles/hanoi/internal.h"
#include "puzzles/hanoi/solver/attempt.h"

enum { DISKS_MAX = 12 };

/* A program's moves, and how they played. `moves.items` is for free(). */
struct played {
    struct named_hanoi hanoi;
    struct hanoi_moves moves;
    struct hanoi_attempt attempt;
};

static struct sample generate(uint64_t index, struct random *random)
{
    (void)random;
    return (struct sample){.numbers = {(unsigned)index + 1}};
}

/* The output may give nothing but moves: one that could also say where the tower is to go might
 * pass by not moving it. */
static bool play(const struct sample *sample, struct printed output, bool counts_from_1,
                 struct played *played, struct problem *error)
{
    char query[32], *body = calloc(output.size + 1, 1);
    if (!body)
        return problem_no_memory(error);
    memcpy(body, output.text, output.size);
    snprintf(query, sizeof query, "disks=%u%s", sample->numbers[0],
             counts_from_1 ? "&pegs=1,2,3" : "");
    const struct command check = command_of(&hanoi_puzzle, COMMAND_CHECK);
    cJSON *fields = input_parse((struct input){body, output.size, query}, &check.grammar, error);
    const cJSON *moves = cJSON_GetObjectItem(fields, "moves");
    const struct hanoi_attempt_fields given = {
        {cJSON_GetObjectItem(fields, "disks"), .pegs = cJSON_GetObjectItem(fields, "pegs")},
        .moves = moves};
    bool is_moves = moves && cJSON_GetArraySize(fields) == 2 + counts_from_1;
    if (fields && !is_moves)
        problem_set(error, PROBLEM_MALFORMED_BODY, "it is not a list of moves");
    bool is_read =
        is_moves && hanoi_moves_read(&given, DISKS_MAX, &played->hanoi, &played->moves, error);
    cJSON_Delete(fields);
    free(body);
    if (is_read)
        hanoi_attempt_replay(&played->attempt, &played->hanoi.puzzle, played->moves.items,
                             played->moves.count);
    return is_read;
}

static bool is_optimal(const struct hanoi_attempt *attempt)
{
    return attempt->fault == HANOI_LEGAL && hanoi_is_solved(&attempt->rest) &&
           !attempt->verdict.has_wasted;
}

static enum judgement judge(const struct sample *sample, struct printed output)
{
    struct played played;
    struct problem error;
    if (!play(sample, output, false, &played, &error))
        return error.code == PROBLEM_INTERNAL ? JUDGED_NO_MEMORY : JUDGED_WRONG;
    free(played.moves.items);
    return is_optimal(&played.attempt) ? JUDGED_RIGHT : JUDGED_WRONG;
}

static bool show_expected(const struct named_hanoi *hanoi, FILE *out)
{
    struct hanoi_cursor cursor;
    hanoi_cursor_start(&cursor, &hanoi->puzzle);
    struct reply reply =
        hanoi_list_moves(&(struct listing){hanoi, &cursor, cursor.plan.moves, FORMAT_TEXT, "", 0});
    size_t size = (size_t)reply_size(&reply);
    char *text = reply.code ? NULL : calloc(size + 1, 1);
    bool is_shown = text != NULL;
    if (is_shown) {
        reply_read(&reply, 0, text, size);
        printed_show("Expected output, in this notation or another", (struct printed){text, size},
                     out);
    }
    free(text);
    reply_release(&reply);
    return is_shown;
}

/* The puzzle that is left after the first `count` moves, which are legal. */
static struct hanoi after(const struct played *played, size_t count)
{
    struct hanoi rest = played->hanoi.puzzle;
    for (size_t i = 0; i < count; i++)
        hanoi_play(&rest, played->moves.items[i]);
    return rest;
}

static void show_position(const struct named_hanoi *hanoi, const struct hanoi *rest, FILE *out)
{
    fprintf(out, "Before it the pegs, read as %s, %s, %s, hold these disks from the bottom up:\n",
            hanoi->names[0], hanoi->names[1], hanoi->names[2]);
    for (unsigned peg = 0; peg < rest->pegs; peg++) {
        fprintf(out, "  %s |", hanoi->names[peg]);
        for (unsigned disk = rest->disks; disk > 0; disk--)
            if (rest->from.peg_of[disk] == peg)
                fprintf(out, " %u", disk);
        fputc('\n', out);
    }
    if (hanoi_is_solved(rest)) {
        fputs("The tower was already where it belongs.\n", out);
        return;
    }
    struct hanoi_cursor cursor;
    hanoi_cursor_start(&cursor, rest);
    struct hanoi_move move = hanoi_cursor_next(&cursor);
    fprintf(out, "The right move takes disk %d from %s to %s.\n", move.disk,
            hanoi->names[move.from], hanoi->names[move.to]);
}

/* The first move that is wasteful, illegal or missing, and any illegal one after that. */
static void show_faults(const struct played *played, FILE *out)
{
    static const char *const broken_rules[] = {
        [HANOI_SAME_PEG] = "it goes from a peg to the same peg",
        [HANOI_EMPTY_PEG] = "it takes from an empty peg",
        [HANOI_WRONG_DISK] = "it names another disk than the one on top",
        [HANOI_LARGER_ON_SMALLER] = "it puts a larger disk on a smaller one",
    };
    const struct named_hanoi *hanoi = &played->hanoi;
    const struct hanoi_attempt *attempt = &played->attempt;
    const struct hanoi_verdict *verdict = &attempt->verdict;
    const unsigned fewest = (unsigned)verdict->min_moves;
    if (verdict->has_wasted) {
        const struct hanoi rest = after(played, verdict->first_wasted);
        const struct hanoi_move move = played->moves.items[verdict->first_wasted];
        fprintf(out,
                "\nMove %zu, disk %u from %s to %s, is legal but wasteful: the solution in %u "
                "move%s does without it.\n",
                verdict->first_wasted + 1, hanoi_top_disk(&rest, move.from),
                hanoi->names[move.from], hanoi->names[move.to], fewest, plural(fewest));
        show_position(hanoi, &rest, out);
    }
    if (attempt->fault != HANOI_LEGAL) {
        const struct hanoi_move move = played->moves.items[attempt->played];
        fprintf(out, "\nMove %zu, from %s to %s, is illegal: %s.\n", attempt->played + 1,
                hanoi->names[move.from], hanoi->names[move.to], broken_rules[attempt->fault]);
    } else if (!verdict->has_wasted) {
        fprintf(out, "\nMove %zu is missing: the output stops after %zu of the %u.\n",
                attempt->played + 1, attempt->played, fewest);
    }
    if (!verdict->has_wasted)
        show_position(hanoi, &attempt->rest, out);
}

/* Advice to set a field is of no use to a program. */
static void show_refusal(const struct problem *error, FILE *out)
{
    fputs("\nThe output cannot be read as moves: ", out);
    char escaped[TERMINAL_ESCAPED_SIZE(sizeof error->detail)];
    fputs(terminal_escape(error->detail, strnlen(error->detail, error->field_advice), escaped),
          out);
    fputs(".\nThe pegs are A, B, C, or 1, 2, 3, or 0, 1, 2, and the tower goes to the last.\n",
          out);
}

/* Output that was cut short may end within a move, or go on long after its first fault. */
static struct printed whole_lines(struct printed output)
{
    size_t size = 0, lines = 0;
    for (size_t at = 0; at < output.size && lines < 2 << DISKS_MAX; at++) {
        if (output.text[at] == '\n') {
            size = at + 1;
            lines++;
        }
    }
    return (struct printed){output.text, size};
}

static bool explain(const struct sample *sample, struct printed output, bool is_whole, FILE *out)
{
    struct printed moves = is_whole ? output : whole_lines(output);
    struct played played;
    struct problem error;
    /* Moves that name only pegs 1 and 2 are wrong however the pegs are numbered. */
    bool is_read = play(sample, moves, false, &played, &error) ||
                   play(sample, moves, true, &played, &(struct problem){0});
    if (!is_read) {
        played.hanoi.puzzle = (struct hanoi){sample->numbers[0], 3, hanoi_tower(0), hanoi_tower(2)};
        played.moves.items = NULL;
        hanoi_name_pegs(&played.hanoi);
    }
    bool is_explained =
        (is_read || error.code != PROBLEM_INTERNAL) && show_expected(&played.hanoi, out);
    printed_show("Actual output", output, out);
    if (is_read && !is_optimal(&played.attempt))
        show_faults(&played, out);
    else if (!is_read && is_whole)
        show_refusal(&error, out);
    free(played.moves.items);
    return is_explained;
}

const struct tester hanoi_tester = {
    "find the fewest disks that a solution gets wrong",
    "It reads the number of disks, 1 to 12, and must print a shortest solution from\n"
    "the first of three pegs to the last, in any notation that hanoi check reads.",
    .count = DISKS_MAX,
    .generate = generate,
    .judge = judge,
    .explain = explain,
};
