/* The little that the service needs to know about UTF-8. */
#pragma once

#include "base.h"

/* The length of the well-formed character at `text`, or 0. A NUL must follow the text. */
size_t utf8_character_size(const char *text);

/* The first NUL, or the first byte that is not UTF-8. */
const char *utf8_end(const char *text);

bool utf8_is_valid(const char *text);

/* Whether valid text holds a C0 or C1 control character, or DEL. */
bool utf8_has_control(const char *text);

/* The length of the longest well-formed start of `text` within `max` bytes, for "%.*s". */
int utf8_prefix(const char *text, size_t max);

/* Turns UTF-16 with a byte order mark into UTF-8, a piece at a time. iconv is no help, since the
 * image has none of the modules that it loads. */

/* Start from all zeros. */
struct utf16_decoder {
    enum { UTF16_UNDECIDED, UTF16_ABSENT, UTF16_LITTLE, UTF16_BIG } order;
    bool holds_byte;
    uint8_t byte;
    uint16_t surrogate; /* that waits for its second half, or 0 */
};

/* The most that `size` bytes become, with the NUL after them. */
#define UTF16_ROOM(size) ((size) / 2 * 3 + 8)

static inline bool utf16_has_mark(const char *text, size_t size)
{
    return size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0);
}

/* Writes the next piece and a NUL to `out`, and returns its size. Pieces may be cut anywhere. Text
 * without the mark is copied as it is. Half a character becomes a byte that is not UTF-8, for the
 * readers to refuse in its place. */
size_t utf16_decode(struct utf16_decoder *decoder, const char *piece, size_t size, bool is_last,
                    char *out);

/* What all readers of text know about lines: white space, code fences and titles.
 * Every text here is followed by a NUL. */

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

/* The size of the no-break, ideographic or zero-width space at `at`, or 0. */
size_t wide_space_size(const char *at);

/* The size of the white space at `at`, or 0; with `in_grid`, commas and semicolons count too. */
static inline size_t gap_size(const char *at, bool in_grid)
{
    if (*at & 0x80)
        return wide_space_size(at);
    return *at == ' ' || (*at >= '\t' && *at <= '\r') || (in_grid && (*at == ',' || *at == ';'));
}

static inline const char *skip_gap(const char *at, bool in_grid)
{
    for (size_t size; (size = gap_size(at, in_grid));)
        at += size;
    return at;
}

static inline const char *line_end(const char *at)
{
    return at + strcspn(at, "\r\n");
}

/* Whether a letter of any script stands at `at`. */
bool is_letter(const char *at);

/* These look at a line from its first visible character. A fence may name a language. */
bool line_is_fence(const char *start);
bool line_is_title(const char *start);
