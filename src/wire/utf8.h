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
