/* Finds where each of several judge cases ends, a line at a time. Cases end with their lines, so
 * that a number too many or too few stays in its own case and does not shift all later ones. */
#pragma once

#include "input/input.h"

/* Start from all zeros. */
struct case_finder {
    struct open_case {
        size_t numbers;       /* of the header, so far */
        size_t rows, columns; /* either is 0 where the header does not give a size */
        size_t cells, lines;
        bool has_whole_row, has_bad_word;
    } open;
    size_t last_columns; /* of the case before */
    bool last_was_odd;
    size_t words_left; /* on a line of several cases */
};

enum case_step {
    CASE_GOES_ON,
    CASE_ENDED,
    CASE_ENDED_BEFORE, /* the line was not taken, and is to be given again */
    CASE_STRAY_ROW,    /* the cases cannot be told apart */
};

/* Takes the line from its first visible character to `*end`, which is moved back if a case ends
 * within the line. The rest is then given as the next line. */
enum case_step case_finder_take(struct case_finder *finder, const struct grammar *grammar,
                                const char *start, const char **end);

/* Ends the open case, however incomplete. */
void case_finder_end(struct case_finder *finder);

/* How many cases a whole text holds; 0 if any is not well formed. */
size_t case_count(const struct grammar *grammar, const char *text);

/* Cuts the text of a batch into items as it arrives, in linear time and without building a tree.
 * It only finds where items end, so what is wrong inside one shows when that one is parsed. */

enum split_shape { SPLIT_UNKNOWN, SPLIT_ARRAY, SPLIT_OBJECTS, SPLIT_CASES };
enum split_step { SPLIT_ITEM, SPLIT_NEEDS_MORE, SPLIT_END, SPLIT_REFUSED };

/* Whether judge text starts with the number of its cases. */
enum split_counted { COUNTED_UNSET, COUNTED_FALSE, COUNTED_TRUE };

/* Positions count bytes from the start of the whole text. */
struct split_mark {
    size_t position, line, column;
};

/* It owns nothing. Only `shape` and `items` are for the caller to read. */
struct splitter {
    enum split_shape shape; /* known before the first item; a text without any may have none */
    size_t items;           /* given so far */

    const struct grammar *grammar;
    enum split_counted counted;
    size_t dropped;  /* the position of the caller's text */
    size_t position; /* of the next byte to look at */
    size_t searched; /* up to which no line ends after `position` */
    size_t line, line_start, after_return;
    bool in_item;
    struct split_mark item, title; /* a title's line is 0 once a case has followed it */

    /* For JSON. */
    enum { ARRAY_OPENED, ARRAY_AFTER_ITEM, ARRAY_AFTER_COMMA, ARRAY_CLOSED } array;
    size_t depth, escaped, item_end_line;
    bool in_string;

    /* For judge cases. */
    struct case_finder finder;
    size_t count, count_line; /* the line is 0 without a count */
};

struct split_item {
    size_t offset, size; /* within the text of this call */
    size_t line;         /* of its first byte in the whole text, from 1 */
};

/* `grammar` is the command's. Only one that solves takes judge cases. */
struct splitter split_start(const struct grammar *grammar, enum split_counted counted);

/* `text` is UTF-8 and is followed by a NUL; `is_all` says that nothing more will come. Each call
 * sets `consumed`, and the next one's text must start that much later. It may have moved and grown.
 * A caller that reads a stream bounds the size of an item by bounding what is left unconsumed.
 *
 * SPLIT_END and SPLIT_REFUSED are final. `error` is malformed_body with a line in the whole text,
 * invalid_field where `counted` is needed, or unsupported_encoding. */
enum split_step split_next(struct splitter *splitter, const char *text, size_t size, bool is_all,
                           struct split_item *item, size_t *consumed, struct problem *error);

/* As input_parse, for a copy of an item: among JSON items, only an object is one.
 * It reads nothing but its arguments, so any thread may call it. */
cJSON *split_parse(enum split_shape shape, struct input item, const struct grammar *grammar,
                   struct problem *error);
