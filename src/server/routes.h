/* The route table, which dispatch, 404, 405, preflights and metric labels all read. */
#pragma once

#include "handlers/handlers.h"
#include "server/service.h"
#include "wire/input.h"

struct route {
    const char *method; /* GET answers HEAD too */
    const char *path;   /* may end in "{name}", which matches any rest */
    /* A puzzle route, which reads fields, ... */
    handler *handle;
    const struct judge_form *judge_form;
    /* ... or one about the service itself, which is given the rest of the path. */
    struct reply (*serve)(struct service *service, const char *name);
    bool is_probe; /* answered even beyond --max-connections */
};

extern const struct route routes[];
extern const size_t route_count;

/* NULL if no route has this path. */
const struct route *route_find(const char *path, const char **name);

bool route_takes(const struct route *route, const char *method);

/* The value of an Allow header. */
const char *route_methods(const struct route *route);

/* Parses the input and calls a puzzle route's handler. */
struct reply route_handle(const struct route *route, struct input input,
                          const struct options *options, bool is_on_worker);

struct reply route_refuse_unknown(void);
