#include "server/status.h"

struct reply serve_health(struct service *service, const char *name)
{
    (void)service, (void)name;
    struct json json = json_object();
    json_put(&json, "status", cJSON_CreateString("ok"));
    return reply_json(&json);
}

struct reply serve_readiness(struct service *service, const char *name)
{
    if (service->phase != SERVICE_READY)
        return reply_refusal(PROBLEM_SHUTTING_DOWN, "the server is shutting down");
    return serve_health(service, name);
}

struct reply serve_info(struct service *service, const char *name)
{
    (void)name;
    struct json json = json_object();
    json_put(&json, "name", cJSON_CreateString("puzzled"));
    json_put(&json, "version", cJSON_CreateString(PUZZLED_VERSION));
    cJSON *limits = json_put(&json, "limits", cJSON_CreateObject());
    const char *limit;
    uint64_t value;
    for (size_t i = 0; options_limit(&service->options, i, &limit, &value); i++)
        json_add(&json, limits, limit, json_integer(value));
    return reply_json(&json);
}
