#include "wire/reply.h"

#define TYPE_PROBLEM "application/problem+json"

struct reply reply_buffer(const char *content_type, struct reply_buffer buffer)
{
    return (struct reply){REPLY_BUFFER, 200, .content_type = content_type, .buffer = buffer};
}

struct reply reply_no_memory(void)
{
    static char text[] = "{\"type\":\"about:blank\",\"title\":\"Internal Server Error\","
                         "\"status\":500,\"code\":\"internal\","
                         "\"detail\":\"the server ran out of memory\"}\n";
    struct reply reply =
        reply_buffer(TYPE_PROBLEM, (struct reply_buffer){text, sizeof text - 1, NULL});
    reply.status = 500;
    return reply;
}

static struct reply print(struct json *json, unsigned status, const char *content_type)
{
    size_t size = 0;
    char *text = json_print(json, &size);
    if (!text)
        return reply_no_memory();
    struct reply reply = reply_buffer(content_type, (struct reply_buffer){text, size, cJSON_free});
    reply.status = status;
    return reply;
}

struct reply reply_json(struct json *json)
{
    return print(json, 200, TYPE_JSON);
}

struct reply reply_integer_line(uint128 value)
{
    return print(&(struct json){.root = json_integer(value)}, 200, TYPE_TEXT);
}

struct reply reply_problem_json(enum problem_code code, struct json *json)
{
    return print(json, problem_status(code), TYPE_PROBLEM);
}

struct reply reply_problem(const struct problem *why)
{
    struct json json = problem_json(why);
    return reply_problem_json(why->code, &json);
}

struct reply reply_refusal(enum problem_code code, const char *detail)
{
    struct problem why;
    problem_set(&why, code, "%s", detail);
    return reply_problem(&why);
}

void reply_release(struct reply *reply)
{
    if (reply->kind == REPLY_BUFFER && reply->buffer.release)
        reply->buffer.release(reply->buffer.data);
    else if (reply->kind == REPLY_STREAM)
        reply->stream.release(reply->stream.state);
    else if (reply->kind == REPLY_WORK)
        reply->work.release(reply->work.state);
    reply->kind = REPLY_NONE;
}

void reply_replace(struct reply *reply, struct reply next)
{
    reply_release(reply);
    *reply = next;
}

uint64_t reply_size(const struct reply *reply)
{
    if (reply->kind == REPLY_BUFFER)
        return reply->buffer.size;
    return reply->kind == REPLY_STREAM ? reply->stream.size : 0;
}
