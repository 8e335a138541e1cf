#include "cli/test/report.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cli/test/printed.h"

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
    return test->tester->explain(&test->sample, run_output(run), is_whole, out);
}

static enum status report_failure(const struct property_test *test)
{
    char text[SAMPLE_TEXT_SIZE];
    test->tester->write(&test->sample, text);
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

enum status report_test(const struct property_test *test)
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
                     test->passed == test->tester->count ? "; there are no more" : "");
    return status;
}
