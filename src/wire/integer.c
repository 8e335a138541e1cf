#include "wire/integer.h"

#include <string.h>

size_t integer_write(uint128 value, char *out)
{
    char digits[INTEGER_TEXT_SIZE];
    char *first = digits + sizeof digits;
    for (; value > UINT64_MAX; value /= 10)
        *--first = (char)('0' + value % 10);
    /* Division is several times faster in 64 bits. */
    uint64_t rest = (uint64_t)value;
    do {
        *--first = (char)('0' + rest % 10);
    } while (rest /= 10);
    size_t length = (size_t)(digits + sizeof digits - first);
    memcpy(out, first, length);
    out[length] = '\0';
    return length;
}

struct integer_text integer_text(uint128 value)
{
    struct integer_text text;
    integer_write(value, text.digits);
    return text;
}

bool integer_read(const char *text, struct integer *value)
{
    bool has_minus = *text == '-';
    const char *first = text + has_minus;
    uint128 magnitude = 0;
    for (text = first; *text >= '0' && *text <= '9'; text++)
        magnitude = magnitude >= UINT128_MAX / 10 ? UINT128_MAX : magnitude * 10 + (*text - '0');
    *value = (struct integer){has_minus && magnitude, magnitude};
    if (text == first)
        return false;
    if (text[0] == '.' && text[1] == '0')
        text += 1 + strspn(text + 1, "0");
    return *text == '\0';
}
