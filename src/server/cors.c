#include "server/service.h"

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

bool cors_check_list(const char *list, struct startup_error *error)
{
    if (strcmp(list, "*") == 0)
        return true;
    for (size_t length = 0; (length = next_entry(&list, length));)
        if (!is_origin(list, length))
            return startup_fail(error,
                                "--cors-origin must be * or origins such as https://site.example, "
                                "with no path, not \"%.*s\"",
                                (int)MIN(length, 80), list);
    return true;
}

/* Browsers leave out a port that is the scheme's own. */
static size_t length_without_default_port(const char *origin, size_t length)
{
    static const char *const defaults[][2] = {{"http://", ":80"}, {"https://", ":443"}};
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        size_t port = strlen(defaults[i][1]);
        if (strncasecmp(origin, defaults[i][0], strlen(defaults[i][0])) == 0 &&
            starts_with(origin + length - port, defaults[i][1]))
            return length - port;
    }
    return length;
}

const char *cors_allowed_origin(const char *list, const char *origin)
{
    if (strcmp(list, "*") == 0)
        return "*";
    size_t wanted = origin ? length_without_default_port(origin, strlen(origin)) : 0;
    for (size_t length = 0; origin && (length = next_entry(&list, length));)
        if (length_without_default_port(list, length) == wanted &&
            strncasecmp(list, origin, wanted) == 0)
            return origin;
    return NULL;
}

char *cors_page_policy(const char *list)
{
    char *policy;
    int length = asprintf(&policy,
                          "default-src 'none'; script-src 'self'; style-src 'self'; "
                          "img-src 'self'; connect-src 'self'; base-uri 'none'; "
                          "form-action 'none'; frame-ancestors %s",
                          list[strspn(list, SEPARATORS)] ? list : "'none'");
    if (length < 0)
        return NULL;
    /* A comma would start another policy, and a semicolon another directive. */
    for (char *c = strstr(policy, "frame-ancestors"); (c = strpbrk(c, ",;"));)
        *c = ' ';
    return policy;
}
