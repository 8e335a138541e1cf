#include "input/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <unicase.h>
#include <unictype.h>
#include <unistr.h>

size_t utf8_character_size(const char *text)
{
    int size = u8_strmblen((const uint8_t *)text);
    return size < 0 ? 0 : (size_t)MAX(size, 1);
}

int utf8_prefix(const char *text, size_t max)
{
    size_t length = strnlen(text, max);
    const char *fault = (const char *)u8_check((const uint8_t *)text, length);
    return (int)(fault ? (size_t)(fault - text) : length);
}

bool utf8_is_valid(const char *text)
{
    return !u8_check((const uint8_t *)text, strlen(text));
}

bool utf8_has_control(const char *text)
{
    ucs4_t character;
    for (const uint8_t *at = (const uint8_t *)text; (at = u8_next(&character, at));)
        if (uc_is_general_category_withtable(character, UC_CATEGORY_MASK_Cc))
            return true;
    return false;
}

bool is_letter(const char *at)
{
    ucs4_t character;
    if (!(*at & 0x80))
        return isalpha(*at);
    return u8_strmbtouc(&character, (const uint8_t *)at) > 0 &&
           uc_is_property_alphabetic(character);
}

void utf8_fold_case(const char *text, size_t size, char *out)
{
    for (size_t at = 0, length = 1; at < size; at += length, length = 1) {
        out[at] = (char)tolower((unsigned char)text[at]);
        if (!(text[at] & 0x80))
            continue;
        ucs4_t character;
        uint8_t folded[4];
        length = (size_t)u8_mbtouc(&character, (const uint8_t *)text + at, size - at);
        /* By way of upper case, so that a final sigma meets the ordinary one. */
        int written = u8_uctomb(folded, uc_tolower(uc_toupper(character)), sizeof folded);
        memcpy(out + at, written == (int)length ? (char *)folded : text + at, length);
    }
    out[size] = '\0';
}

iconv_t utf16_open(void)
{
    iconv_t decoder = iconv_open("UTF-8", "UTF-16");
    return (intptr_t)decoder == -1 ? NULL : decoder;
}

size_t utf16_decode(iconv_t decoder, char **piece, size_t *size, bool is_last, char *out)
{
    char *end = out;
    size_t room = UTF16_DECODED_SIZE(*size);
    while (iconv(decoder, piece, size, &end, &room) == (size_t)-1 && (errno == EILSEQ || is_last)) {
        size_t unit = MIN(*size, 2);
        *piece += unit;
        *size -= unit;
        *end++ = '\xFF';
    }
    *end = '\0';
    return (size_t)(end - out);
}

char *utf16_to_utf8(char *text, size_t *size)
{
    iconv_t decoder = utf16_open();
    if (!decoder)
        return NULL;
    char *out = malloc(UTF16_DECODED_SIZE(*size));
    if (out)
        *size = utf16_decode(decoder, &text, size, true, out);
    iconv_close(decoder);
    return out;
}

size_t wide_space_size(const char *at)
{
    static const char *const spaces[] = {"\u00A0", "\u202F", "\u3000", "\u200B"};
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (starts_with(at, spaces[i]))
            return strlen(spaces[i]);
    return 0;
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
