/* Compares and shows what a program printed, which may be any bytes. */
#pragma once

#include <stdio.h>

#include "random.h"

/* Any bytes. A NUL comes somewhere after them. */
struct printed {
    const char *text;
    size_t size;
};

/* Whether its only word is this number. */
bool printed_is_number(struct printed printed, uint64_t number);

/* Writes a title and the text, indented. Of a long text it shows the first and last lines, and it
 * spells out whatever a terminal would act on or hide. */
void printed_show(const char *title, struct printed printed, FILE *out);

/* Shows the expected number and the output, and remarks on words beside the number. */
void printed_compare(struct printed printed, uint64_t number, FILE *out);

/* Writes part of a line in the same harmless way, whatever its length. A NUL follows the text. */
void printed_escape(const char *text, const char *end, FILE *out);

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* What a puzzle supplies so that solutions to it can be tested: its inputs, its judgement and its
 * smaller inputs. For the main thread only. */

enum { SAMPLE_SIDE_MAX = 15, SAMPLE_TEXT_SIZE = 512, SMALLER_MAX = 320 };

/* One input. Each puzzle uses its own members. */
struct sample {
    unsigned disks;
    unsigned length, cutters;
    unsigned rows, columns, range;
    uint16_t cells[SAMPLE_SIDE_MAX]; /* for each row from the far side, a bit for each column */
};

enum judgement { JUDGED_RIGHT, JUDGED_WRONG, JUDGED_NO_MEMORY };

struct tester {
    const char *puzzle, *summary;
    const char *help; /* what a program reads, and must print */

    /* How many inputs there are, if all are tried in turn; otherwise 0. */
    uint64_t count;
    /* Called with 0, 1, 2 and so on. Small inputs come first. */
    struct sample (*generate)(uint64_t index, struct random *random);
    /* As judge text. */
    void (*write)(const struct sample *sample, char text[SAMPLE_TEXT_SIZE]);
    /* Lists inputs that are smaller and in range, the boldest steps first. Returns how many. */
    size_t (*shrink)(const struct sample *sample, struct sample smaller[SMALLER_MAX]);

    enum judgement (*judge)(const struct sample *sample, struct printed output);
    /* Writes the expected output, the actual one, and what explains them. The actual one is whole
     * only if `is_whole`. False when memory runs out. */
    bool (*explain)(const struct sample *sample, struct printed output, bool is_whole, FILE *out);
};

extern const struct tester hanoi_tester, cutbar_tester, castle_tester;
