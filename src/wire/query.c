#include "wire/query.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "wire/utf8.h"

/* Decodes in place. False unless the result is UTF-8 text; it is terminated either way. */
static bool decode(char *text)
{
    char *out = text;
    bool is_text = true;
    for (const char *c = text; *c && is_text; c++) {
        if (*c != '%') {
            *out++ = (char)(*c == '+' ? ' ' : *c);
        } else if (isxdigit((unsigned char)c[1]) && isxdigit((unsigned char)c[2])) {
            *out = (char)strtol((char[]){c[1], c[2], '\0'}, NULL, 16);
            is_text = *out++ != '\0';
            c += 2;
        } else {
            is_text = false;
        }
    }
    *out = '\0';
    return is_text && utf8_is_valid(text);
}

static bool add_field(char *parameter, cJSON *object, struct problem *why)
{
    char *value = strchrnul(parameter, '=');
    if (*value)
        *value++ = '\0';
    if (!decode(parameter))
        return problem_set(why, PROBLEM_INVALID_FIELD,
                           "a name in the query string is not percent-encoded UTF-8 text");
    return (decode(value) ? cJSON_AddStringToObject(object, parameter, value)
                          : cJSON_AddRawToObject(object, parameter, "")) ||
           problem_no_memory(why);
}

bool query_add_fields(const char *query, cJSON *object, struct problem *why)
{
    if (!*query)
        return true;
    size_t size = strlen(query) + 1;
    char *copy = malloc(size);
    if (!copy)
        return problem_no_memory(why);
    memcpy(copy, query, size);
    bool is_read = true;
    for (char *rest = copy, *parameter; is_read && (parameter = strsep(&rest, "&"));)
        is_read = !*parameter || add_field(parameter, object, why);
    free(copy);
    return is_read;
}
