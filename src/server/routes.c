#include "server/routes.h"

#include "handlers/batch.h"
#include "server/assets.h"
#include "server/metrics.h"
#include "server/status.h"

static const struct route service_routes[] = {
    {"/", .serve = serve_page},
    {"/assets/{name}", .serve = serve_asset},
    {"/openapi.yaml", .serve = serve_openapi},
    {"/info", .serve = serve_info},
    {"/healthz", serve_health, .is_probe = true},
    {"/readyz", serve_readiness, .is_probe = true},
    {"/metrics", serve_metrics, .is_probe = true},
};
_Static_assert(ROUTE_COUNT == 2 * COMMAND_COUNT + COUNT_OF(service_routes), "a route is missed");

void routes_list(struct route routes[ROUTE_COUNT])
{
    struct route *route = routes;
    for (const struct command *command = commands; command < commands + COMMAND_COUNT; command++) {
        *route = (struct route){.command = command,
                                .takes_get = command->kind != COMMAND_CHECKS,
                                .takes_post = command->kind != COMMAND_GENERATES,
                                .size_advice = command->size_advice};
        snprintf(route++->path, sizeof route->path, "/%s", command->name);
    }
    for (size_t i = 0; i < COUNT_OF(service_routes); i++) {
        *route = service_routes[i];
        route++->takes_get = true;
    }
    for (const struct command *command = commands; command < commands + COMMAND_COUNT; command++) {
        *route = (struct route){.command = command,
                                .is_batch = true,
                                .takes_post = true,
                                .size_advice = "Send the items in several batches"};
        snprintf(route++->path, sizeof route->path, "/batch/%s", command->name);
    }
    for (size_t i = 0; i < ROUTE_COUNT; i++)
        routes[i].index = i;
}

const struct route *route_find(const struct route *routes, const char *path, const char **name)
{
    for (const struct route *route = routes; route < routes + ROUTE_COUNT; route++) {
        const char *pattern = route->path;
        for (*name = path; *pattern && *pattern != '{' && *pattern == **name; ++*name)
            pattern++;
        if (*pattern == '{' || (!*pattern && !**name))
            return route;
    }
    return NULL;
}

bool route_takes(const struct route *route, const char *method)
{
    if (strcmp(method, "POST") == 0)
        return route->takes_post;
    return route->takes_get && (strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0);
}

const char *route_methods(const struct route *route)
{
    if (!route->takes_get)
        return "POST";
    return route->takes_post ? "GET, HEAD, POST" : "GET, HEAD";
}

struct reply route_answer(const struct route *route, struct service *service, struct input input,
                          const char *name)
{
    if (route->serve)
        return route->serve(service, name);
    return (route->is_batch ? batch_request : command_call)(route->command, input,
                                                            &service->limits);
}

struct reply route_refuse_unknown(const struct route *routes)
{
    struct problem error;
    problem_set(&error, PROBLEM_NOT_FOUND, "there is no such route; the routes are");
    for (const struct route *route = routes; route < routes + ROUTE_COUNT; route++)
        if (!route->is_batch)
            problem_append(&error, " %s %s,", route->takes_post ? "POST" : "GET", route->path);
    problem_append(&error, " and POST /batch followed by a puzzle's route");
    return reply_problem(&error);
}
