/* The verb `test`: its flags and its report. The failing input goes to standard output, and the
 * rest to standard error. */
#include "cli/test.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cli/internal.h"
#include "core/tester.h"
#include "input/input.h"

static void tell_ending(const struct run *run, uint64_t timeout_ms, FILE *out)
{
    if (run->ending == ENDING_TIME_OUT)
        fprintf(out, "Time-out: the program had not ended after %" PRIu64 " ms (--timeout-ms).\n",
                timeout_ms);
    else if (run->ending == ENDING_FLOOD)
        fprintf(out, "Endless output: the program printed more than %d MiB.\n",
                OUTPUT_BYTES_MAX >> 20);
    else if (run->ending == ENDING_SIGNAL)
        fprintf(out, "Crash: the program was ended by signal %d (%s).\n", run->code,
                strsignal(run->code));
    else if (run->code)
        fprintf(out, "Error: the program ended with exit status %d.\n", run->code);
    else
        fputs("Wrong answer.\n", out);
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
    fputs(test->launcher->kept->ending == ENDING_TIME_OUT
              ? "It may be close to the time limit.\n"
              : "Look for uninitialized memory, races, and uses of chance or of the clock.\n",
          out);
}

static bool explain(const struct property_test *test, FILE *out)
{
    const struct run *run = test->launcher->kept;
    tell_ending(run, test->launcher->program.timeout_ms, out);
    tell_reruns(test, out);
    if (run->errors_size)
        printed_show(run->has_lost_errors ? "Its standard error, in part" : "Its standard error",
                     (struct printed){run->errors, run->errors_size}, out);
    bool is_whole = run->ending == ENDING_EXIT && !run->code;
    return test->puzzle->tester->explain(&test->sample, run_output(run), is_whole, out);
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
    char *explanation = NULL;
    size_t size;
    FILE *out = open_memstream(&explanation, &size);
    bool is_explained = out && explain(test, out) && !ferror(out);
    if (out && fclose(out) == 0 && is_explained && explanation)
        fputs(explanation, stderr);
    else
        output_error("memory ran out for the explanation");
    free(explanation);
    return STATUS_FAULT_FOUND;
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
        output_error("%" PRIu64 " input%s ran and passed%s", test->passed, plural(test->passed),
                     test->passed == test->puzzle->tester->count ? "; there are no more" : "");
    return status;
}

struct settings {
    uint64_t cases, timeout_ms;
    const cJSON *given_seed;
    char seed[NAME_SIZE];
};

static const struct field table[] = {
    {"cases", FIELD_IN(struct settings, cases), .min = 1, .max = SAFE_INTEGER_MAX,
     .help = "the most inputs to try, by default 1000"},
    {"seed", FIELD_IN(struct settings, given_seed),
     .help = "the same seed gives the same inputs; by default 1"},
    {"timeout_ms", FIELD_IN(struct settings, timeout_ms), .min = 1, .max = 3600000,
     .help = "how long a run may take, by default 2000"},
    {0},
};

static void print_help(const struct tester *tester, const struct syntax *syntax)
{
    arguments_print_help(syntax, tester->summary,
                         "[--cases N] [--seed TEXT] [--timeout-ms N] -- PROGRAM [ARGUMENT]...",
                         stdout);
    printf("\nPROGRAM is run without a shell, once for each input.\n%s\n\n"
           "A wrong answer, a non-zero exit, a signal, endless output and a time-out are\n"
           "failures. The first failing input is shrunk and written to standard output,\n"
           "its explanation goes to standard error, and the exit status is 1.\n",
           tester->help);
}

static bool read_settings(const struct arguments *arguments, struct settings *settings)
{
    *settings = (struct settings){.cases = 1000, .timeout_ms = 2000, .seed = "1"};
    struct problem error = {0};
    cJSON *fields = cJSON_CreateObject();
    bool is_read = (fields || problem_no_memory(&error)) &&
                   query_add_fields(arguments->query, table, fields, &error) &&
                   fields_read(fields, NULL, table, settings, &error) &&
                   (!settings->given_seed ||
                    field_read_name(settings->given_seed, PLACE("seed"), settings->seed, &error));
    cJSON_Delete(fields);
    if (!is_read)
        arguments_report(arguments, "", &error, error.field_advice);
    return is_read;
}

static enum status run_test(const struct puzzle *puzzle, const struct arguments *arguments)
{
    if (!arguments->file_count) {
        output_error("name the program to test, as in: puzzled %s test -- ./solution",
                     puzzle->name);
        return STATUS_BAD_INPUT;
    }
    arguments->files[arguments->file_count] = NULL;
    struct settings settings;
    struct launcher launcher;
    if (!read_settings(arguments, &settings) ||
        !launcher_open(&launcher, (struct program){arguments->files, settings.timeout_ms}))
        return STATUS_BAD_INPUT;
    struct property_test test = {puzzle, &launcher, settings.seed, .cases = settings.cases};
    property_test_run(&test);
    launcher_close(&launcher);
    enum status status = report_test(&test);
    launcher_free(&launcher);
    /* Ending by the signal tells a shell to stop its loop too. */
    if (launcher.stop_signal)
        raise(launcher.stop_signal);
    return status;
}

enum status test_main(const struct puzzle *puzzle, int argc, char **argv)
{
    char name[sizeof(struct spelling)];
    snprintf(name, sizeof name, "%s/test", puzzle->name);
    const struct syntax syntax = {name, table, .takes_program = true};
    struct arguments arguments;
    if (!arguments_read(&arguments, &syntax, argc, argv))
        return STATUS_BAD_INPUT;
    enum status status = STATUS_ANSWERED;
    if (arguments.wants_help)
        print_help(puzzle->tester, &syntax);
    else
        status = run_test(puzzle, &arguments);
    free(arguments.query);
    return status;
}
