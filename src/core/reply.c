#include "core/reply.h"

#include <stdlib.h>

#define TYPE_PROBLEM "application/problem+json"

struct reply reply_buffer(const char *content_type, struct reply_buffer buffer)
{
    return (struct reply){REPLY_BUFFER, 200, .content_type = content_type, .buffer = buffer};
}

struct reply reply_no_memory(void)
{
    static char text[] = "{\"type\":\"about:blank\",\"title\":\"Internal Server Error\","
                         "\"status\":500,\"code\":\"internal\","
                         "\"detail\":\"memory ran out\"}\n";
    struct reply reply =
        reply_buffer(TYPE_PROBLEM, (struct reply_buffer){text, sizeof text - 1, NULL});
    reply.status = 500;
    reply.problem = PROBLEM_INTERNAL;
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

struct reply reply_verdict(struct json *json)
{
    const cJSON *optimal = cJSON_GetObjectItemCaseSensitive(json->root, "optimal");
    enum verdict verdict = cJSON_IsTrue(optimal)    ? VERDICT_OPTIMAL
                           : cJSON_IsFalse(optimal) ? VERDICT_NOT_OPTIMAL
                                                    : VERDICT_UNKNOWN;
    struct reply reply = reply_json(json);
    if (!reply.problem)
        reply.verdict = verdict;
    return reply;
}

struct reply reply_integer_line(uint128 value)
{
    return print(&(struct json){.root = json_integer(value)}, 200, TYPE_TEXT);
}

struct reply reply_problem_json(const struct problem *error, struct json *json)
{
    struct reply reply = print(json, problem_status(error->code), TYPE_PROBLEM);
    if (!reply.problem) {
        reply.problem = error->code;
        reply.advice = (uint16_t)error->advice;
    }
    return reply;
}

struct reply reply_problem(const struct problem *error)
{
    struct json json = problem_json(error);
    return reply_problem_json(error, &json);
}

struct reply reply_refusal(enum problem_code code, const char *detail)
{
    struct problem error;
    problem_set(&error, code, "%s", detail);
    return reply_problem(&error);
}

void reply_conclude(struct reply *reply)
{
    *reply = reply->work.answer(reply->work.state);
}

void reply_read(const struct reply *reply, uint128 offset, char *out, size_t size)
{
    if (reply->kind == REPLY_STREAM)
        reply->stream.read(reply->stream.state, out, size);
    else
        memcpy(out, (const char *)reply->buffer.data + (size_t)offset, size);
}

void reply_buffer_stream(struct reply *reply)
{
    size_t size = (size_t)reply->stream.size;
    char *data = malloc(size + 1);
    if (!data) {
        reply_replace(reply, reply_no_memory());
        return;
    }
    reply->stream.read(reply->stream.state, data, size);
    reply_release(reply);
    reply->kind = REPLY_BUFFER;
    reply->buffer = (struct reply_buffer){data, size, free};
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

uint128 reply_size(const struct reply *reply)
{
    if (reply->kind == REPLY_BUFFER)
        return reply->buffer.size;
    return reply->kind == REPLY_STREAM ? reply->stream.size : 0;
}

size_t reply_memory(const struct reply *reply)
{
    if (reply->kind == REPLY_BUFFER)
        return reply->buffer.release ? MAX(reply->buffer.size, JSON_PRINT_MIN_BYTES) : 0;
    return reply->kind == REPLY_STREAM ? reply->stream.memory : 0;
}

/* Work that is one function call, and the one place that decides whether a call can be made now. */

struct call {
    reply_function *make;
    void *argument;
    void (*release)(void *argument);
    bool is_claimed, is_made;
    struct reply result;
};

static enum task_status next_task(void *state, void *scratch)
{
    (void)scratch;
    struct call *call = state;
    if (call->is_claimed)
        return call->is_made ? TASK_NONE : TASK_BLOCKED;
    call->is_claimed = true;
    return TASK_READY;
}

static void run_task(void *state, void *scratch)
{
    struct call *call = state;
    call->result = call->make(call->argument, scratch);
}

static void task_done(void *state, void *scratch)
{
    (void)scratch;
    ((struct call *)state)->is_made = true;
}

static void release_call(void *state)
{
    struct call *call = state;
    reply_release(&call->result);
    call->release(call->argument);
    free(call);
}

static struct reply answer(void *state)
{
    struct call *call = state;
    struct reply result = call->result;
    call->result.kind = REPLY_NONE;
    release_call(call);
    return result;
}

static bool is_cheap(struct work_cost cost)
{
    return !cost.is_search && cost.nanoseconds <= WORK_QUICK_NANOSECONDS;
}

struct reply reply_compute_owned(struct work_cost cost, reply_function *make, void *argument,
                                 void (*release)(void *argument))
{
    static const struct work_steps steps = {next_task, run_task, task_done, NULL};
    struct call *call = is_cheap(cost) ? NULL : malloc(sizeof *call);
    if (!call) {
        struct reply reply = is_cheap(cost) ? make(argument, NULL) : reply_no_memory();
        release(argument);
        return reply;
    }
    *call = (struct call){make, argument, .release = release};
    return (struct reply){REPLY_WORK,
                          .work = {call, &steps, cost, answer, .release = release_call}};
}

struct reply reply_compute(struct work_cost cost, reply_function *make, void *argument, size_t size)
{
    if (is_cheap(cost))
        return make(argument, NULL);
    void *copy = malloc(size);
    return copy ? reply_compute_owned(cost, make, memcpy(copy, argument, size), free)
                : reply_no_memory();
}
