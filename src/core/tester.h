/* What the verb `test` asks of a puzzle: inputs, smaller inputs, a judgement and an explanation.
 * Also how to show what a program printed. For the main thread only. */
#pragma once

#include <stdio.h>

#include "input/input.h"
#include "random.h"

enum { SAMPLE_SIDE_MAX = 15, SAMPLE_TEXT_SIZE = 512, SMALLER_MAX = 320 };

/* One input, as the parts of its judge text. */
struct sample {
    unsigned numbers[3];             /* the header */
    uint16_t cells[SAMPLE_SIDE_MAX]; /* any grid: for each row, a bit for each column */
};

/* A program's output, which may be any bytes. A NUL comes somewhere after them. */
struct printed {
    const char *text;
    size_t size;
};

enum judgement { JUDGED_RIGHT, JUDGED_WRONG, JUDGED_NO_MEMORY };

struct tester {
    const char *summary; /* for --help, like the next */
    const char *help;    /* what a program reads, and must print */

    /* How many inputs there are, if all are tried in turn; otherwise 0. */
    uint64_t count;
    /* Called with 0, 1, 2 and so on. Small inputs come first. */
    struct sample (*generate)(uint64_t index, struct random *random);
    /* Lists valid inputs that are smaller, the largest steps first, and returns how many. May be
     * NULL where all inputs are tried in turn. */
    size_t (*shrink)(const struct sample *sample, struct sample smaller[SMALLER_MAX]);

    enum judgement (*judge)(const struct sample *sample, struct printed output);
    /* Writes the expected output, the actual one, and why they differ. `is_whole` is false if the
     * program was cut short. Returns false when memory runs out. */
    bool (*explain)(const struct sample *sample, struct printed output, bool is_whole, FILE *out);
};

void sample_write(const struct sample *sample, const struct judge_text *judge_text,
                  char text[SAMPLE_TEXT_SIZE]);

/* Whether its only word is this number. */
bool printed_is_number(struct printed printed, uint64_t number);

/* Writes a title and the text, indented. Of a long text it shows the first and last lines, and it
 * spells out whatever a terminal would act on or hide. */
void printed_show(const char *title, struct printed printed, FILE *out);

/* Shows the expected number and the output, and remarks on words beside the number. */
void printed_compare(struct printed printed, uint64_t number, FILE *out);

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
