#include "core/tester.h"

#include <ctype.h>

#include "input/text.h"

enum { LINES_AT_EACH_END = 8, LINE_BYTES_SHOWN = 160 };

void sample_write(const struct sample *sample, const struct judge_text *judge_text,
                  char text[SAMPLE_TEXT_SIZE])
{
    for (size_t i = 0; judge_text->header[i]; i++)
        text += sprintf(text, "%u%c", sample->numbers[i], judge_text->header[i + 1] ? ' ' : '\n');
    const unsigned rows = judge_text->grid ? sample->numbers[0] : 0, columns = sample->numbers[1];
    for (unsigned row = 0; row < rows; row++)
        for (unsigned column = 0; column < columns; column++)
            text += sprintf(text, "%d%c", sample->cells[row] >> column & 1,
                            column + 1 < columns ? ' ' : '\n');
}

static struct printed trim(struct printed printed)
{
    while (printed.size && isspace((unsigned char)printed.text[printed.size - 1]))
        printed.size--;
    for (; printed.size && isspace((unsigned char)*printed.text); printed.size--)
        printed.text++;
    return printed;
}

enum judgement printed_judge(struct printed printed, uint64_t number)
{
    char digits[INTEGER_TEXT_SIZE];
    printed = trim(printed);
    if (printed.size == integer_write(number, digits) &&
        memcmp(printed.text, digits, printed.size) == 0)
        return JUDGED_RIGHT;
    return strspn(printed.text, "0123456789.eE+-") >= printed.size ? JUDGED_WRONG
                                                                   : JUDGED_UNREADABLE;
}

static const char *end_of_line(const char *line, const char *end)
{
    const char *found = memchr(line, '\n', (size_t)(end - line));
    return found ? found : end;
}

static void show_line(const char *line, const char *end, FILE *out)
{
    end -= end > line && end[-1] == '\r';
    char escaped[TERMINAL_ESCAPED_SIZE(LINE_BYTES_SHOWN)];
    size_t size = (size_t)(end - line);
    fprintf(out, "%s%s%s\n", size ? "  " : "",
            terminal_escape(line, MIN(size, LINE_BYTES_SHOWN), escaped),
            size > LINE_BYTES_SHOWN ? "..." : "");
}

void printed_show(const char *title, struct printed printed, FILE *out)
{
    if (!trim(printed).size) {
        fprintf(out, "%s: %s\n", title, printed.size ? "only white space" : "nothing");
        return;
    }
    const char *end = printed.text + printed.size;
    size_t count = 0, index = 0;
    for (const char *line = printed.text; line < end; line = end_of_line(line, end) + 1)
        count++;
    fprintf(out, "%s:\n", title);
    for (const char *line = printed.text; line < end; line = end_of_line(line, end) + 1, index++) {
        if (index < LINES_AT_EACH_END || count - index <= LINES_AT_EACH_END)
            show_line(line, end_of_line(line, end), out);
        else if (index == LINES_AT_EACH_END)
            fputs("  ...\n", out);
    }
}

void printed_compare(struct printed printed, uint64_t number, FILE *out)
{
    fprintf(out, "Expected output:\n  %s\n", integer_text(number).digits);
    printed_show("Actual output", printed, out);
    if (printed_judge(printed, number) == JUDGED_UNREADABLE)
        fputs("A judge takes the number alone. Remove any prompt or note, or print it to standard "
              "error.\n",
              out);
}
