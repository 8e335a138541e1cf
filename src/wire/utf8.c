#include "wire/utf8.h"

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
