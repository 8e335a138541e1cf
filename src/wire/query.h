/* Reads a URL's query string, or a form. libmicrohttpd's own decoding would cut a value at %00. */
#pragma once

#include "wire/problem.h"

/* Adds each parameter of `query`, the raw text after the '?', to `object`: as a string, or as the
 * list or position that it spells. A value that does not decode to text is added as a raw item, for
 * fields_read to refuse by its main name. */
bool query_add_fields(const char *query, cJSON *object, struct problem *error);
