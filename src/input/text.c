#include "input/text.h"

#include <ctype.h>

size_t utf8_character_size(const char *text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF7)
        return 0;
    size_t size = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t point = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        point = point << 6 | (bytes[i] & 0x3F);
    }
    bool is_surrogate = point >= 0xD800 && point <= 0xDFFF;
    return point >= smallest[size] && point <= 0x10FFFF && !is_surrogate ? size : 0;
}

const char *utf8_end(const char *text)
{
    for (size_t size;; text += size) {
        while ((signed char)*text > 0)
            text++;
        if (!*text || !(size = utf8_character_size(text)))
            return text;
    }
}

bool utf8_is_valid(const char *text)
{
    return !*utf8_end(text);
}

bool utf8_has_control(const char *text)
{
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (*c < ' ' || *c == 0x7F || (*c == 0xC2 && c[1] < 0xA0))
            return true;
    return false;
}

int utf8_prefix(const char *text, size_t max)
{
    size_t length = 0;
    while (text[length]) {
        size_t size = utf8_character_size(text + length);
        if (size == 0 || length + size > max)
            break;
        length += size;
    }
    return (int)length;
}

static const char not_utf8 = '\xFF';

static char *put_character(char *out, uint32_t point)
{
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    *out++ = (char)(leads[more] | point >> 6 * more);
    while (more--)
        *out++ = (char)(0x80 | (point >> 6 * more & 0x3F));
    return out;
}

static char *put_unit(struct utf16_decoder *decoder, uint16_t unit, char *out)
{
    uint32_t first = decoder->surrogate;
    bool is_first = (unit & 0xFC00) == 0xD800, is_second = (unit & 0xFC00) == 0xDC00;
    decoder->surrogate = is_first ? unit : 0;
    if (first && is_second)
        return put_character(out, 0x10000 + ((first & 0x3FF) << 10 | (unit & 0x3FF)));
    if (first || is_second)
        *out++ = not_utf8;
    return is_first || is_second ? out : put_character(out, unit);
}

static char *put_byte(struct utf16_decoder *decoder, uint8_t byte, char *out)
{
    uint8_t held = decoder->byte;
    decoder->byte = byte;
    if (decoder->order == UTF16_UNDECIDED && !decoder->holds_byte && byte < 0xFE) {
        decoder->order = UTF16_ABSENT;
        *out++ = (char)byte;
        return out;
    }
    decoder->holds_byte = !decoder->holds_byte;
    if (decoder->holds_byte)
        return out;
    if (decoder->order != UTF16_UNDECIDED)
        return put_unit(
            decoder, (uint16_t)(decoder->order == UTF16_BIG ? held << 8 | byte : byte << 8 | held),
            out);
    const char start[] = {(char)held, (char)byte};
    if (!utf16_has_mark(start, sizeof start)) {
        decoder->order = UTF16_ABSENT;
        return mempcpy(out, start, sizeof start);
    }
    decoder->order = held == 0xFE ? UTF16_BIG : UTF16_LITTLE;
    return out;
}

size_t utf16_decode(struct utf16_decoder *decoder, const char *piece, size_t size, bool is_last,
                    char *out)
{
    char *end = out;
    size_t used = 0;
    while (used < size && decoder->order != UTF16_ABSENT)
        end = put_byte(decoder, (uint8_t)piece[used++], end);
    if (used < size)
        end = mempcpy(end, piece + used, size - used);
    if (is_last && (decoder->holds_byte || decoder->surrogate))
        *end++ = not_utf8;
    *end = '\0';
    return (size_t)(end - out);
}

size_t wide_space_size(const char *at)
{
    static const char *const spaces[] = {"\u00A0", "\u202F", "\u3000", "\u200B"};
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (starts_with(at, spaces[i]))
            return strlen(spaces[i]);
    return 0;
}

/* The program has no locale to ask, so it knows the blocks of signs and digits instead. */
bool is_letter(const char *at)
{
    static const uint32_t others[][2] = {
        {0x80, 0xBF},       {0xD7, 0xD7},       {0xF7, 0xF7},     {0x2B0, 0x36F},
        {0x660, 0x66D},     {0x6F0, 0x6F9},     {0xE50, 0xE59},   {0xED0, 0xED9},
        {0xF20, 0xF33},     {0x1040, 0x1049},   {0x17E0, 0x17E9}, {0x2000, 0x2BFF},
        {0x2E00, 0x303F},   {0x3200, 0x33FF},   {0xE000, 0xF8FF}, {0xFE00, 0xFE6F},
        {0xFEFF, 0xFF20},   {0xFF3B, 0xFF40},   {0xFF5B, 0xFF65}, {0xFFE0, 0xFFFF},
        {0x1D7CE, 0x1D7FF}, {0x1F000, 0x1FFFF},
    };
    size_t size = utf8_character_size(at);
    if (size < 2)
        return isalpha((unsigned char)*at);
    uint32_t point = (uint8_t)*at & (0x7FU >> size);
    for (size_t i = 1; i < size; i++)
        point = point << 6 | (at[i] & 0x3F);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (point >= others[i][0] && point <= others[i][1])
            return false;
    bool is_indic_digit = point >= 0x900 && point < 0xE00 && (point & 0x7F) - 0x66 < 10;
    return !is_indic_digit;
}

bool line_is_fence(const char *start)
{
    if (!starts_with(start, "```") && !starts_with(start, "~~~"))
        return false;
    const char *at = start + strspn(start, *start == '`' ? "`" : "~");
    at += strspn(at, " \t");
    if (isalpha((unsigned char)*at))
        while (isalnum((unsigned char)*at) || *at == '+' || *at == '-' || *at == '#')
            at++;
    at += strspn(at, " \t");
    return !*at || is_line_end(*at);
}

bool line_is_title(const char *start)
{
    return *start == '#' || is_letter(start);
}
