#include "server/routes.h"

#include <string.h>

#include "server/assets.h"
#include "server/metrics.h"
#include "server/status.h"

const struct route routes[] = {
    {"POST", "/hanoi", .handle = handle_hanoi, .judge_form = &hanoi_judge_form},
    {"POST", "/cutbar", .handle = handle_cutbar, .judge_form = &cutbar_judge_form},
    {"POST", "/castle", .handle = handle_castle, .judge_form = &castle_judge_form},
    {"POST", "/hanoi/check", .handle = handle_hanoi_check},
    {"POST", "/cutbar/check", .handle = handle_cutbar_check},
    {"POST", "/castle/check", .handle = handle_castle_check},
    {"GET", "/hanoi/generate", .handle = handle_hanoi_generate},
    {"GET", "/cutbar/generate", .handle = handle_cutbar_generate},
    {"GET", "/castle/generate", .handle = handle_castle_generate},
    {"GET", "/", .serve = serve_page},
    {"GET", "/assets/{name}", .serve = serve_asset},
    {"GET", "/openapi.yaml", .serve = serve_openapi},
    {"GET", "/info", .serve = serve_info},
    {"GET", "/healthz", .serve = serve_health, .is_probe = true},
    {"GET", "/readyz", .serve = serve_readiness, .is_probe = true},
    {"GET", "/metrics", .serve = serve_metrics, .is_probe = true},
};
const size_t route_count = COUNT_OF(routes);

const struct route *route_find(const char *path, const char **name)
{
    for (const struct route *route = routes; route < routes + route_count; route++) {
        const char *pattern = route->path;
        for (*name = path; *pattern && *pattern != '{' && *pattern == **name; ++*name)
            pattern++;
        if (*pattern == '{' || (!*pattern && !**name))
            return route;
    }
    return NULL;
}

static bool is_get(const struct route *route)
{
    return strcmp(route->method, "GET") == 0;
}

bool route_takes(const struct route *route, const char *method)
{
    return strcmp(method, route->method) == 0 || (is_get(route) && strcmp(method, "HEAD") == 0);
}

const char *route_methods(const struct route *route)
{
    return is_get(route) ? "GET, HEAD" : route->method;
}

struct reply route_handle(const struct route *route, struct input input,
                          const struct options *options, bool is_on_worker)
{
    struct problem why;
    cJSON *fields = input_parse(input, route->judge_form, &why);
    if (!fields)
        return reply_problem(&why);
    struct reply reply = route->handle(&(struct request){fields, options, is_on_worker});
    cJSON_Delete(fields);
    return reply;
}

struct reply route_refuse_unknown(void)
{
    struct problem why;
    problem_set(&why, PROBLEM_NOT_FOUND, "there is no such route; the routes are");
    for (size_t i = 0; i < route_count; i++)
        problem_append(&why, "%s %s %s", i ? "," : "", routes[i].method, routes[i].path);
    return reply_problem(&why);
}
