#include "server/cors.h"

#include <string.h>
#include <strings.h>

#define SEPARATORS ", "

/* Moves `*list` to its next entry, and returns that entry's length; 0 at the end. */
static size_t next_entry(const char **list, size_t previous_length)
{
    *list += previous_length;
    *list += strspn(*list, SEPARATORS);
    return strcspn(*list, SEPARATORS);
}

/* A browser sends no path, so an entry with one, even a lone slash, would silently never match. */
static bool is_origin(const char *entry, size_t length)
{
    size_t scheme = strcspn(entry, ":" SEPARATORS), host = scheme + strlen("://");
    return scheme > 0 && host < length && starts_with(entry + scheme, "://") &&
           host + strcspn(entry + host, "/*?#\r\n\t" SEPARATORS) == length;
}

bool cors_check_list(const char *list, struct complaint *why)
{
    if (strcmp(list, "*") == 0)
        return true;
    for (size_t length = 0; (length = next_entry(&list, length));)
        if (!is_origin(list, length))
            return complain(why,
                            "--cors-origin must be * or origins such as https://site.example, "
                            "with no path, not \"%.*s\"",
                            (int)LEAST(length, 80), list);
    return true;
}

const char *cors_allowed_origin(const char *list, const char *origin)
{
    if (strcmp(list, "*") == 0)
        return "*";
    for (size_t length = 0; origin && (length = next_entry(&list, length));)
        if (strlen(origin) == length && strncasecmp(list, origin, length) == 0)
            return origin;
    return NULL;
}
