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

/* One run of the program, to be judged. */
struct submission {
    const struct sample *sample;
    struct printed output;
    bool is_whole;        /* false if the program was cut short */
    bool is_judge_format; /* --format judge */
    const cJSON *flags;   /* the tester's own `fields`; may be NULL */
};

enum judgement { JUDGED_RIGHT, JUDGED_WRONG, JUDGED_UNREADABLE, JUDGED_NO_MEMORY };

struct tester {
    const char *summary; /* for --help, like the next */
    const char *help;    /* what a program reads, and must print */

    /* These four may be left out. */
    const struct field *fields; /* more flags, which `check_flags` then refuses or accepts */
    bool (*check_flags)(const cJSON *flags, struct problem *error);
    uint64_t timeout_ms;                                 /* in place of the usual default */
    size_t (*output_bytes)(const struct sample *sample); /* allowed on top of the usual limit */

    /* How many inputs there are, if all are tried in turn; otherwise 0. */
    uint64_t count;
    /* Called with 0, 1, 2 and so on. Small inputs come first. */
    struct sample (*generate)(uint64_t index, struct random *random);
    /* Lists valid inputs that are smaller, the largest steps first, and returns how many. May be
     * NULL where all inputs are tried in turn. */
    size_t (*shrink)(const struct sample *sample, struct sample smaller[SMALLER_MAX]);

    enum judgement (*judge)(const struct submission *submission);
    /* Writes the expected output, the actual one, and why they differ. Returns false when memory
     * runs out. */
    bool (*explain)(const struct submission *submission, FILE *out);
};

void sample_write(const struct sample *sample, const struct judge_text *judge_text,
                  char text[SAMPLE_TEXT_SIZE]);

/* Right if its only word is this number. Wrong if that is another number, or if there is none. */
enum judgement printed_judge(struct printed printed, uint64_t number);

/* Writes a title and the text, indented. Of a long text it shows the first and last lines, and it
 * spells out whatever a terminal would act on or hide. */
void printed_show(const char *title, struct printed printed, FILE *out);

/* Shows the expected number and the output, and says what to change if that is unreadable. */
void printed_compare(struct printed printed, uint64_t number, FILE *out);
