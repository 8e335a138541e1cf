#include "core/tester.h"

#include <ctype.h>

#include "input/json.h"
#include "input/text.h"

enum { LINES_AT_EACH_END = 8, LINE_BYTES_SHOWN = 160 };

static struct printed trim(struct printed printed)
{
    while (printed.size && isspace((unsigned char)printed.text[printed.size - 1]))
        printed.size--;
    for (; printed.size && isspace((unsigned char)*printed.text); printed.size--)
        printed.text++;
    return printed;
}

bool printed_is_number(struct printed printed, uint64_t number)
{
    char digits[INTEGER_TEXT_SIZE];
    printed = trim(printed);
    return printed.size == integer_write(number, digits) &&
           memcmp(printed.text, digits, printed.size) == 0;
}

/* Controls, and characters that are invisible or that reorder a line. */
static bool is_hidden(unsigned point)
{
    static const unsigned ranges[][2] = {
        {0, 0x08},        {0x0A, 0x1F},     {0x7F, 0xA0},     {0xAD, 0xAD},     {0x61C, 0x61C},
        {0x200B, 0x200F}, {0x2028, 0x202E}, {0x2060, 0x206F}, {0xFEFF, 0xFEFF}, {0xE0000, 0xE007F},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (point >= ranges[i][0] && point <= ranges[i][1])
            return true;
    return false;
}

void printed_escape(const char *text, const char *end, FILE *out)
{
    while (text < end) {
        size_t size = utf8_character_size(text);
        unsigned point = (uint8_t)*text & (size > 1 ? 0x7FU >> size : 0xFF);
        for (size_t i = 1; i < size; i++)
            point = point << 6 | (text[i] & 0x3F);
        if (size && !is_hidden(point))
            fwrite(text, 1, size, out);
        else
            fprintf(out, size > 1 ? "\\u{%X}" : "\\x%02X", point);
        text += MAX(size, 1);
    }
}

static const char *end_of_line(const char *line, const char *end)
{
    const char *found = memchr(line, '\n', (size_t)(end - line));
    return found ? found : end;
}

static void show_line(const char *line, const char *end, FILE *out)
{
    end -= end > line && end[-1] == '\r';
    bool is_long = end - line > LINE_BYTES_SHOWN;
    fputs(line < end ? "  " : "", out);
    printed_escape(line, is_long ? line + LINE_BYTES_SHOWN : end, out);
    fputs(is_long ? "...\n" : "\n", out);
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
    printed = trim(printed);
    for (size_t i = 0; i < printed.size; i++) {
        if (isspace((unsigned char)printed.text[i])) {
            fputs("Only the number may be printed. Prompts and notes can go to standard error.\n",
                  out);
            return;
        }
    }
}
