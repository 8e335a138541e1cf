#include "cli/internal.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "input/text.h"

enum { BLOCK_BYTES = 64 << 10, USUAL_COLUMNS = 80 };

static bool shows_progress;

enum status status_of(const struct reply *reply)
{
    if (reply->code == PROBLEM_TIME_LIMIT_EXCEEDED || reply->code == PROBLEM_SEARCH_TOO_LARGE ||
        reply->code == PROBLEM_BUSY || reply->verdict == VERDICT_UNKNOWN)
        return STATUS_UNSETTLED;
    if (reply->code)
        return STATUS_BAD_INPUT;
    return reply->verdict == VERDICT_NOT_OPTIMAL ? STATUS_FAULT_FOUND : STATUS_ANSWERED;
}

void output_progress(const char *text)
{
    if (!shows_progress && !(*text && isatty(STDERR_FILENO)))
        return;
    /* A line that wrapped could not be replaced. */
    struct winsize terminal = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal);
    fprintf(stderr, "\r%.*s\033[K", (terminal.ws_col ? terminal.ws_col : USUAL_COLUMNS) - 1, text);
    shows_progress = *text;
}

void output_error(const char *format, ...)
{
    char line[2048], escaped[TERMINAL_ESCAPED_SIZE(sizeof line)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    output_progress("");
    fprintf(stderr, "puzzled: %s\n", terminal_escape(line, strlen(line), escaped));
}

static void exit_unless(bool is_written)
{
    if (is_written)
        return;
    /* Node gives its children sockets for pipes, and those report a close as a reset. */
    if (errno == EPIPE || errno == ECONNRESET)
        raise(SIGPIPE);
    else
        output_error("cannot write the output: %s", strerror(errno));
    _exit(STATUS_BAD_INPUT);
}

static void write_bytes(const void *bytes, size_t size)
{
    output_progress("");
    exit_unless(fwrite_unlocked(bytes, 1, size, stdout) == size);
}

void output_text(const char *text)
{
    write_bytes(text, strlen(text));
}

void output_reply(const struct reply *reply, uint128 size)
{
    static char block[BLOCK_BYTES];
    for (uint128 done = 0; done < size; done += sizeof block) {
        size_t part = (size_t)MIN(size - done, sizeof block);
        reply_read(reply, done, block, part);
        write_bytes(block, part);
    }
}

void output_flush(void)
{
    exit_unless(fflush(stdout) == 0 && !ferror(stdout));
}
