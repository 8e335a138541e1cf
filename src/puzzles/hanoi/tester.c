/* Testing a solution to the Tower of Hanoi. The commands read and judge its moves. */
#include <stdlib.h>

#include "cli/internal.h"
#include "core/puzzle.h"
#include "core/tester.h"
#include "input/input.h"

enum { DISKS_MAX = 12, QUERY_SIZE = 128 };

static struct sample generate(uint64_t index, struct random *random)
{
    (void)random;
    return (struct sample){.disks = (unsigned)index + 1};
}

static void write_text(const struct sample *sample, char text[SAMPLE_TEXT_SIZE])
{
    snprintf(text, SAMPLE_TEXT_SIZE, "%u\n", sample->disks);
}

/* Inputs are tried in order, so every smaller one has passed. */
static size_t shrink(const struct sample *sample, struct sample smaller[SMALLER_MAX])
{
    (void)sample;
    (void)smaller;
    return 0;
}

/* As command_answer, except that the body may give nothing but moves: one that could also say
 * where the tower is to go might pass by not moving it. */
static struct reply check(const struct sample *sample, struct printed output, const char *more)
{
    const struct command *command = command_find("hanoi/check");
    char query[QUERY_SIZE], *body = calloc(output.size + 1, 1);
    if (!body)
        return reply_no_memory();
    memcpy(body, output.text, output.size);
    snprintf(query, sizeof query, "disks=%u", sample->disks);
    struct problem error;
    cJSON *fields = input_parse((struct input){body, output.size, query}, command->grammar, &error);
    bool is_moves = cJSON_GetArraySize(fields) == 2 && cJSON_HasObjectItem(fields, "moves");
    if (fields && !is_moves)
        problem_set(&error, PROBLEM_MALFORMED_BODY, "it is not a list of moves");
    struct reply reply = is_moves && query_add_fields(more, fields, &error)
                             ? command->handle(&(struct request){fields, &runner_limits})
                             : reply_problem(&error);
    cJSON_Delete(fields);
    free(body);
    runner_finish(&reply);
    return reply;
}

static bool lacks_memory(const struct reply *reply)
{
    return reply->status >= 500;
}

static enum judgement judge(const struct sample *sample, struct printed output)
{
    struct reply reply = check(sample, output, "");
    enum judgement judgement = lacks_memory(&reply)               ? JUDGED_NO_MEMORY
                               : reply.verdict == VERDICT_OPTIMAL ? JUDGED_RIGHT
                                                                  : JUDGED_WRONG;
    reply_release(&reply);
    return judgement;
}

/* Takes over the reply. NULL when memory runs out. */
static cJSON *parse(struct reply reply)
{
    runner_finish(&reply);
    if (reply.kind == REPLY_STREAM)
        reply_buffer_stream(&reply);
    cJSON *json = NULL;
    if (!lacks_memory(&reply))
        json = cJSON_ParseWithLength(reply.buffer.data, reply.buffer.size);
    reply_release(&reply);
    return json;
}

static const cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItem(object, name);
}

static const char *text_of(const cJSON *object, const char *name)
{
    return cJSON_GetStringValue(member(object, name));
}

/* -1 for null. */
static int number_of(const cJSON *object, const char *name)
{
    return cJSON_IsNumber(member(object, name)) ? member(object, name)->valueint : -1;
}

/* The check's reply, with as much as can be had. Moves that name only pegs 1 and 2 are wrong
 * however the pegs are numbered, and are explained as if from 1. Very many cannot be listed. */
static cJSON *review(const struct sample *sample, struct printed output)
{
    static const char *const tries[] = {"&explain=true", "&explain=true&pegs=1,2,3"};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        struct reply reply = check(sample, output, tries[i]);
        if (!reply.problem)
            return parse(reply);
        reply_release(&reply);
    }
    return parse(check(sample, output, ""));
}

/* The shortest solution, with the pegs named as in the review. */
static struct reply solve(const struct sample *sample, const cJSON *review, const char *more)
{
    const cJSON *pegs = member(review, "pegs");
    const char *first = pegs ? pegs->child->valuestring : "A";
    char query[QUERY_SIZE];
    snprintf(query, sizeof query, "disks=%u&pegs=%c,%c,%c%s", sample->disks, *first, *first + 1,
             *first + 2, more);
    return command_answer(command_find("hanoi"), (struct input){.query = query}, &runner_limits);
}

static bool show_expected(const struct sample *sample, const cJSON *review, FILE *out)
{
    struct reply reply = solve(sample, review, "&format=text");
    runner_finish(&reply);
    size_t size = (size_t)reply_size(&reply);
    char *text = reply.problem ? NULL : calloc(size + 1, 1);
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

/* The reader's advice to set a field is of no use to a program. */
static void tell_refusal(const char *detail, FILE *out)
{
    const char *advice = strstr(detail, "; set pegs");
    advice = advice ? advice : strstr(detail, "; or set pegs");
    advice = advice ? advice : strstr(detail, "; for that many");
    fputs("\nThe output cannot be read as moves: ", out);
    printed_escape(detail, advice ? advice : strchr(detail, '\0'), out);
    fputs(".\nThe pegs are A, B, C, or 1, 2, 3, or 0, 1, 2, and the tower goes to the last.\n",
          out);
}

static const char *rule_broken(const char *reason)
{
    static const char *const rules[][2] = {
        {"same_peg", "it goes from a peg to the same peg"},
        {"empty_peg", "it takes from an empty peg"},
        {"wrong_disk", "it names another disk than the one on top"},
        {"larger_on_smaller", "it puts a larger disk on a smaller one"},
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (strcmp(reason, rules[i][0]) == 0)
            return rules[i][1];
    return reason;
}

/* The shortest solution is unique, so up to its first fault the program has followed that. */
static bool show_moment(const struct sample *sample, const cJSON *review, int index, FILE *out)
{
    char page[QUERY_SIZE / 2];
    snprintf(page, sizeof page, "&offset=%d&limit=1", index);
    cJSON *solution = parse(solve(sample, review, page));
    if (!solution)
        return false;
    const cJSON *name = member(solution, "pegs")->child;
    fprintf(out, "Before it the pegs, read as %s, %s, %s, hold these disks from the bottom up:\n",
            name->valuestring, name->next->valuestring, name->next->next->valuestring);
    const cJSON *peg, *disk;
    cJSON_ArrayForEach (peg, member(solution, "position")) {
        fprintf(out, "  %s |", peg->string);
        cJSON_ArrayForEach (disk, peg)
            fprintf(out, " %d", disk->valueint);
        fputc('\n', out);
    }
    const cJSON *move = cJSON_GetArrayItem(member(solution, "moves"), 0);
    if (move)
        fprintf(out, "The right move takes disk %d from %s to %s.\n", number_of(move, "disk"),
                text_of(move, "from"), text_of(move, "to"));
    else
        fputs("The tower was already where it belongs.\n", out);
    cJSON_Delete(solution);
    return true;
}

/* `move` may be NULL, and an illegal one has no disk. */
static void name_move(int index, const cJSON *move, FILE *out)
{
    fprintf(out, "\nMove %d", index + 1);
    if (member(move, "from"))
        fputc(',', out);
    if (member(move, "disk"))
        fprintf(out, " disk %d", number_of(move, "disk"));
    if (member(move, "from"))
        fprintf(out, " from %s to %s,", text_of(move, "from"), text_of(move, "to"));
}

/* The first move that is wasteful, illegal or missing, and any illegal one after that. */
static bool tell_faults(const struct sample *sample, const cJSON *review, FILE *out)
{
    int wasted = number_of(review, "first_wasted"), played = number_of(review, "played");
    int fewest = number_of(review, "min_moves");
    const cJSON *illegal = member(review, "illegal");
    if (wasted >= 0) {
        name_move(wasted, cJSON_GetArrayItem(member(review, "moves"), wasted), out);
        fprintf(out, " is legal but wasteful: the solution in %d move%s does without it.\n", fewest,
                plural(fewest));
        if (!show_moment(sample, review, wasted, out))
            return false;
    }
    if (cJSON_IsObject(illegal)) {
        name_move(played, illegal, out);
        fprintf(out, " is illegal: %s.\n", rule_broken(text_of(illegal, "reason")));
    } else if (wasted < 0) {
        name_move(played, NULL, out);
        fprintf(out, " is missing: the output stops after %d of the %d.\n", played, fewest);
    }
    return wasted >= 0 || show_moment(sample, review, played, out);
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
    cJSON *json = review(sample, is_whole ? output : whole_lines(output));
    bool is_explained = json && show_expected(sample, json, out);
    printed_show("Actual output", output, out);
    const char *refusal = text_of(json, "detail");
    if (is_explained && refusal && is_whole)
        tell_refusal(refusal, out);
    else if (is_explained && !refusal && !cJSON_IsTrue(member(json, "optimal")))
        is_explained = tell_faults(sample, json, out);
    cJSON_Delete(json);
    return is_explained;
}

const struct tester hanoi_tester = {
    "hanoi",
    "find the fewest disks that a solution gets wrong",
    "It reads the number of disks, 1 to 12, and must print a shortest solution from\n"
    "the first of three pegs to the last, in any notation that hanoi check reads.",
    DISKS_MAX,
    generate,
    write_text,
    shrink,
    judge,
    explain,
};
