#include "wire/query.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "wire/fields.h"
#include "wire/query_lists.h"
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

/* The list for `name` among the members from `first` on, which is added if there is none. Beyond
 * FIELDS_MAX the request is refused anyway, and the search would take quadratic time. */
static cJSON *list_named(cJSON *object, cJSON *first, const char *name)
{
    for (size_t i = 0; first && i < FIELDS_MAX; i++, first = first->next)
        if (cJSON_IsArray(first) && strcasecmp(first->string, name) == 0)
            return first;
    return cJSON_AddArrayToObject(object, name);
}

static bool add_field(char *name, cJSON *object, cJSON *first, struct problem *error)
{
    char *value = strchrnul(name, '=');
    if (*value)
        *value++ = '\0';
    if (!decode(name))
        return problem_set(error, PROBLEM_INVALID_FIELD,
                           "a field's name is not percent-encoded UTF-8 text");
    /* jQuery adds this one to defeat caches. */
    if (strcmp(name, "_") == 0)
        return true;
    size_t length = strlen(name);
    cJSON *item = decode(value) ? cJSON_CreateString(value) : cJSON_CreateRaw("");
    bool is_element = length > 2 && strcmp(name + length - 2, "[]") == 0;
    if (is_element)
        name[length - 2] = '\0';
    if (is_element && !cJSON_IsRaw(item)
            ? cJSON_AddItemToArray(list_named(object, first, name), item)
            : cJSON_AddItemToObject(object, name, item))
        return true;
    cJSON_Delete(item);
    return problem_no_memory(error);
}

bool query_add_fields(const char *query, cJSON *object, struct problem *error)
{
    if (!*query)
        return true;
    char *copy = strdup(query);
    if (!copy)
        return problem_no_memory(error);
    cJSON *last = object->child ? object->child->prev : NULL, *first = NULL;
    bool is_read = true;
    for (char *rest = copy, *parameter; is_read && (parameter = strsep(&rest, "&"));) {
        is_read = !*parameter || add_field(parameter, object, first, error);
        first = last ? last->next : object->child;
    }
    free(copy);
    return is_read && query_expand_lists(object, first, error);
}
