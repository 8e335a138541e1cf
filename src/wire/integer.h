/* Exact conversion between integers and decimal text. cJSON goes through doubles and prints some
 * integers below 2^53 wrongly, so it is given the digits. */
#pragma once

#include "base.h"

#define UINT128_MAX (~(uint128)0)
enum { INTEGER_TEXT_SIZE = 40 };

/* Writes the digits and a NUL, and returns the number of digits. */
size_t integer_write(uint128 value, char *out);

/* The digits as a value, for messages: integer_text(n).digits */
struct integer_text {
    char digits[INTEGER_TEXT_SIZE];
};
struct integer_text integer_text(uint128 value);

struct integer {
    bool negative;
    uint128 magnitude; /* UINT128_MAX stands for everything above it too */
};

/* Reads all of `text` as an optional minus sign, digits, and an optional ".0". */
bool integer_read(const char *text, struct integer *value);
