/* The verb `test`: its flags and its report. The failing input goes to standard output, and the
 * rest to standard error. */
#include "cli/test.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cli/internal.h"

static void tell_ending(const struct property_test *test, FILE *out)
{
    const struct run *run = test->launcher->kept;
    const struct program *program = &test->launcher->program;
    if (run->ending == ENDING_CPU_LIMIT)
        fprintf(out, "Time-out: the program used over %" PRIu64 " ms of CPU time (--timeout-ms).\n",
                program->timeout_ms);
    else if (run->ending == ENDING_CLOCK_LIMIT)
        fprintf(out,
                "Time-out: the program had not ended after %" PRIu64 " ms on the clock, though "
                "its CPU time was within --timeout-ms. It may sleep, or wait for something.\n",
                clock_limit_ms(program));
    else if (run->ending == ENDING_FLOOD)
        fprintf(out, "Endless output: the program printed more than %zu MiB.\n",
                run->output_max >> 20);
    else if (run->ending == ENDING_SIGNAL)
        fprintf(out, "Crash: the program was ended by signal %d (%s).\n", run->code,
                strsignal(run->code));
    else if (run->code)
        fprintf(out, "Error: the program ended with exit status %d.\n", run->code);
    else
        fputs(test->is_unreadable ? "The output was not understood.\n" : "Wrong answer.\n", out);
}

static void tell_reruns(const struct property_test *test, FILE *out)
{
    if (!test->reruns_passed && !test->reruns_unlike)
        return;
    fprintf(out, "The program is flaky: in %u more run%s on this input, it ", test->reruns,
            plural(test->reruns));
    unsigned times = test->reruns_passed ? test->reruns_passed : test->reruns_unlike;
    fprintf(out, "%s %u time%s.\n", test->reruns_passed ? "passed" : "failed in another way", times,
            plural(times));
    fputs(test->launcher->kept->ending == ENDING_CPU_LIMIT ||
                  test->launcher->kept->ending == ENDING_CLOCK_LIMIT
              ? "It may be close to the time limit.\n"
              : "Look for uninitialized memory, races, and uses of chance or of the clock.\n",
          out);
}

static bool explain(const void *state, FILE *out)
{
    const struct property_test *test = state;
    const struct run *run = test->launcher->kept;
    tell_ending(test, out);
    tell_reruns(test, out);
    if (run->errors_size)
        printed_show(run->has_lost_errors ? "Its standard error, in part" : "Its standard error",
                     (struct printed){run->errors, run->errors_size}, out);
    const struct submission submission = submission_of(test, &test->sample, run);
    return test->puzzle->tester->explain(&submission, out);
}

static enum status report_failure(const struct property_test *test)
{
    char text[SAMPLE_TEXT_SIZE];
    sample_write(&test->sample, &test->puzzle->judge_text, text);
    output_text(text);
    output_flush();
    output_error("input %" PRIu64 " of %" PRIu64 " failed, and %s", test->passed + 1, test->cases,
                 test->is_smallest  ? "is shrunk as far as it goes"
                 : test->is_aborted ? "shrinking it was interrupted"
                                    : "time ran out for shrinking it further");
    struct reply words = reply_verdict_text(VERDICT_NOT_OPTIMAL, explain, test);
    if (words.code)
        output_error("memory ran out for the explanation");
    else
        fwrite(words.buffer.data, 1, words.buffer.size, stderr);
    reply_release(&words);
    return STATUS_FAULT_FOUND;
}

static void report_pass(const struct property_test *test)
{
    const char *const *names = test->puzzle->judge_text.header;
    char sizes[256] = "";
    for (size_t i = 0; names[i]; i++)
        snprintf(sizes + strlen(sizes), sizeof sizes - strlen(sizes), "%s%s %u to %u",
                 !i             ? ""
                 : names[i + 1] ? ", "
                                : " and ",
                 names[i], test->lowest.numbers[i], test->highest.numbers[i]);
    output_error("%" PRIu64 " input%s ran and passed, with %s%s", test->passed,
                 plural(test->passed), sizes,
                 test->passed == test->puzzle->tester->count ? "; there are no more" : "");
}

static enum status report_test(const struct property_test *test)
{
    enum status status = test->is_aborted ? STATUS_BAD_INPUT : STATUS_ANSWERED;
    if (test->has_failed) {
        enum status found = report_failure(test);
        return MAX(status, found);
    }
    if (test->launcher->stop_signal)
        output_error("interrupted: %" PRIu64 " of %" PRIu64 " inputs ran and passed", test->passed,
                     test->cases);
    else if (!test->is_aborted)
        report_pass(test);
    return status;
}

struct settings {
    uint64_t cases, timeout_ms;
    const cJSON *given_seed;
    unsigned is_judge_format;
    bool prints_inputs;
    char seed[NAME_SIZE];
};

static const struct field table[] = {
    {"cases", FIELD_IN(struct settings, cases), .min = 1, .max = SAFE_INTEGER_MAX,
     .help = "the most inputs to try, by default 1000"},
    {"seed", FIELD_IN(struct settings, given_seed),
     .help = "the same seed gives the same inputs; by default 1"},
    {"timeout_ms", FIELD_IN(struct settings, timeout_ms), .min = 1, .max = 3600000,
     .help = "the CPU time that a run may take"},
    {"format", FIELD_IN(struct settings, is_judge_format), .help = "what the program must print",
     .keywords = (const char *const[]){"any", "judge", NULL}},
    {"print_inputs", FIELD_IN(struct settings, prints_inputs),
     .help = "write the inputs, one blank line apart, and run nothing"},
    {0},
};

static uint64_t default_timeout_ms(const struct tester *tester)
{
    return tester->timeout_ms ? tester->timeout_ms : 2000;
}

static void print_help(const struct tester *tester, const struct syntax *syntax)
{
    arguments_print_help(syntax, tester->summary, "[--FIELD VALUE]... -- PROGRAM [ARGUMENT]...",
                         stdout);
    printf("\nPROGRAM is run without a shell, once for each input, by default for up to\n%" PRIu64
           " ms of CPU time.\n%s\n\n"
           "A wrong answer, a non-zero exit, a signal, endless output and a time-out are\n"
           "failures. The first failing input is shrunk and written to standard output,\n"
           "its explanation goes to standard error, and the exit status is 1.\n",
           default_timeout_ms(tester), tester->help);
}

/* Moves the flags that are not the tester's own from `flags` to `common`, and reads those. */
static bool read_settings(const struct tester *tester, cJSON *flags, cJSON *common,
                          struct settings *settings, struct problem *error)
{
    *settings =
        (struct settings){.cases = 1000, .timeout_ms = default_timeout_ms(tester), .seed = "1"};
    for (cJSON *flag = flags->child, *next; flag; flag = next) {
        next = flag->next;
        if (field_find(table, flag->string))
            cJSON_AddItemToArray(common, cJSON_DetachItemViaPointer(flags, flag));
    }
    bool is_read = fields_read(common, NULL, table, settings, error) &&
                   (!settings->given_seed ||
                    field_read_name(settings->given_seed, PLACE("seed"), settings->seed, error));
    settings->cases = tester->count ? MIN(settings->cases, tester->count) : settings->cases;
    return is_read && (!tester->check_flags || tester->check_flags(flags, error));
}

static enum status print_inputs(const struct puzzle *puzzle, const struct settings *settings)
{
    struct random random = random_from_seed(settings->seed);
    for (uint64_t index = 0; index < settings->cases; index++) {
        const struct sample sample = puzzle->tester->generate(index, &random);
        char text[SAMPLE_TEXT_SIZE];
        sample_write(&sample, &puzzle->judge_text, text);
        output_text(index ? "\n" : "");
        output_text(text);
    }
    return STATUS_ANSWERED;
}

static enum status run_test(const struct puzzle *puzzle, const struct arguments *arguments,
                            const struct settings *settings, const cJSON *flags)
{
    if (!arguments->file_count) {
        output_error("name the program to test, as in: puzzled %s test -- ./solution",
                     puzzle->name);
        return STATUS_BAD_INPUT;
    }
    arguments->files[arguments->file_count] = NULL;
    struct launcher launcher;
    if (!launcher_open(&launcher, (struct program){arguments->files, settings->timeout_ms}))
        return STATUS_BAD_INPUT;
    struct property_test test = {
        puzzle,        &launcher, settings->seed, settings->cases, settings->is_judge_format,
        .flags = flags};
    property_test_run(&test);
    launcher_close(&launcher);
    enum status status = report_test(&test);
    launcher_free(&launcher);
    /* Ending by the signal tells a shell to stop its loop too. */
    if (launcher.stop_signal)
        raise(launcher.stop_signal);
    return status;
}

static enum status act(const struct puzzle *puzzle, const struct syntax *syntax,
                       const struct arguments *arguments)
{
    struct settings settings;
    struct problem error;
    cJSON *flags = cJSON_CreateObject(), *common = cJSON_CreateObject();
    enum status status = STATUS_BAD_INPUT;
    if (!flags || !common)
        output_error("memory ran out");
    else if (!query_add_fields(arguments->query, syntax->fields, flags, &error) ||
             !read_settings(puzzle->tester, flags, common, &settings, &error))
        arguments_report(arguments, "", &error, error.http_advice);
    else if (settings.prints_inputs)
        status = print_inputs(puzzle, &settings);
    else
        status = run_test(puzzle, arguments, &settings, flags);
    cJSON_Delete(flags);
    cJSON_Delete(common);
    return status;
}

enum status test_main(const struct puzzle *puzzle, int argc, char **argv)
{
    struct field fields[FIELDS_MAX + COUNT_OF(table)] = {0};
    struct field *end = mempcpy(fields, table, sizeof table - sizeof *table);
    for (const struct field *own = puzzle->tester->fields; own && own->name; own++)
        *end++ = *own;
    char name[sizeof(struct spelling)];
    snprintf(name, sizeof name, "%s/test", puzzle->name);
    const struct syntax syntax = {name, fields, .takes_program = true};
    struct arguments arguments;
    if (!arguments_read(&arguments, &syntax, argc, argv))
        return STATUS_BAD_INPUT;
    enum status status = STATUS_ANSWERED;
    if (arguments.wants_help)
        print_help(puzzle->tester, &syntax);
    else
        status = act(puzzle, &syntax, &arguments);
    free(arguments.query);
    return status;
}
