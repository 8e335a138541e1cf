#include "input/input.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "input/split.h"
#include "input/text.h"

/* In a string's valueint, which cJSON does not use. */
enum { IS_BODY = 1 };

struct body {
    char *text;
    size_t size;
    const char *start; /* of what is visible */
    bool is_lasting;   /* so that the result may borrow it */
    bool has_query;
    const struct grammar *grammar;
    struct problem *error;
};

static cJSON *refuse(const struct body *body, const char *at, const char *detail)
{
    problem_malformed(body->error, body->text, at, "%s", detail);
    return NULL;
}

/* Names the cause where a body that is not JSON starts in a telltale way. */
static bool refuse_accident(const struct body *body, bool takes_any_text)
{
    static const struct {
        const char *start, *detail;
        const char *advice; /* NULL suggests a batch */
        bool may_be_text;
    } accidents[] = {
        {"'{", "the input starts with a single quote",
         ", which Windows shells pass on: write -d \"{\\\"name\\\":3}\", or use the query string",
         false},
        {"\"{", "the JSON is wrapped in a string, so it was encoded twice; give the object itself",
         "", false},
        {"[object Object]",
         "the input is what JavaScript makes of an object; pass it through JSON.stringify", "",
         false},
        {"@", "the input is a file's name", "; send its contents with --data-binary @file", false},
        {"%7B", "the JSON is percent-encoded like a form; give it as it is", "", false},
        {"//", "remove the comment before the input", "", false},
        {"/*", "remove the comment before the input", "", true},
        {"'", "the input starts with a single quote",
         ", which Windows shells pass on; use double quotes", true},
        {"[",
         "the input must be a JSON object with named fields, not an array; several cases need a "
         "batch",
         NULL, true},
        {"```", "put each code fence on a line of its own", "", true},
        {"~~~", "put each code fence on a line of its own", "", true},
        {"--", "the input looks like a multipart form", "; send a file with --data-binary @file",
         true},
    };
    for (size_t i = 0; i < COUNT_OF(accidents); i++) {
        if (!starts_with(body->start, accidents[i].start) ||
            (takes_any_text && accidents[i].may_be_text))
            continue;
        refuse(body, body->start, accidents[i].detail);
        if (accidents[i].advice)
            problem_advise(body->error, "%s", accidents[i].advice);
        else
            problem_suggest_batch(body->error);
        return true;
    }
    return false;
}

/* Fences become spaces, which keeps every line's number. */
static void blank_fences(struct body *body)
{
    for (char *at; line_is_fence(body->start); body->start = skip_gap(at, false))
        for (at = body->text + (body->start - body->text); *at && !is_line_end(*at);)
            *at++ = ' ';
    char *end = body->text + body->size;
    while (end > body->start && isspace((unsigned char)end[-1]))
        end--;
    if (end == body->start || (end[-1] != '`' && end[-1] != '~'))
        return;
    char *last = end;
    while (last > body->start && !is_line_end(last[-1]))
        last--;
    if (line_is_fence(skip_gap(last, false)))
        memset(last, ' ', (size_t)(end - last));
}

/* A lone "name=value" above other lines is a title, or the start of a text of moves. */
static bool is_form(const struct body *body)
{
    const char *start = body->start, *at = start;
    if (!isalpha((unsigned char)*at) && *at != '_')
        return false;
    while (isalnum((unsigned char)*at) || (*at && strchr("_[]%", *at)))
        at++;
    if (*at != '=' || at[strspn(at, "=")] == '>' ||
        strncasecmp(start, "moves=[", strlen("moves=[")) == 0)
        return false;
    bool takes_any_text = body->grammar && !body->grammar->header[0];
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)MIN((size_t)(at - start), sizeof name - 1), start);
    if (takes_any_text && starts_with(at, "=[[") && !field_find(body->grammar->fields, name))
        return false;
    const char *end = line_end(at);
    return !*skip_gap(end, false) || memchr(at, '&', (size_t)(end - at));
}

static cJSON *parse_form(const struct body *body)
{
    for (char *end = body->text + body->size; isspace((unsigned char)end[-1]);)
        *--end = '\0';
    cJSON *object = cJSON_CreateObject();
    if (object ? query_add_fields(body->start, object, body->error)
               : problem_no_memory(body->error))
        return object;
    cJSON_Delete(object);
    return NULL;
}

/* An array if it is JSON, or else a text, which only the handler can read: it knows the pegs. */
static cJSON *parse_attempt(const struct body *body)
{
    const char *name = body->grammar->attempt;
    cJSON *item = NULL;
    if (*body->start == '[') {
        item = strict_json_parse(body->text, body->size, body->error);
        if (!item && (body->error->code != PROBLEM_MALFORMED_BODY ||
                      *skip_gap(body->start + 1, false) == '{'))
            return NULL;
    }
    if (item && cJSON_HasObjectItem(item->child, name)) {
        cJSON_Delete(item);
        refuse(body, body->start, "the input is an array of attempts; several need a batch");
        problem_suggest_batch(body->error);
        return NULL;
    }
    if (!item) {
        item = body->is_lasting ? cJSON_CreateStringReference(body->text)
                                : cJSON_CreateString(body->text);
        if (item)
            item->valueint = IS_BODY;
    }
    struct json json = json_object();
    if (json_put(&json, name, item))
        return json.root;
    cJSON_Delete(json.root);
    problem_no_memory(body->error);
    return NULL;
}

/* Replaces a refusal of judge text where all that is wrong is that it holds several cases. */
static void notice_cases(const struct body *body)
{
    const char *first = body->start;
    while (line_is_title(first))
        first = skip_gap(line_end(first), false);
    char *rest;
    size_t promised = strtoull(first, &rest, 10), count = case_count(body->grammar, first);
    if (count < 2 && promised && is_line_end(rest[strspn(rest, " \t,;")]))
        count = case_count(body->grammar, rest) ? promised : 0;
    else if (count < 2)
        count = 0;
    if (!count)
        return;
    size_t line = body->error->line, column = body->error->column;
    problem_set(body->error, PROBLEM_MALFORMED_BODY,
                "expected one case, \"%s\", but this is a list of cases, which needs a batch",
                body->grammar->shape);
    problem_suggest_batch(body->error);
    body->error->line = line;
    body->error->column = column;
}

static cJSON *parse_text(const struct body *body)
{
    const struct grammar *grammar = body->grammar;
    const char *end = utf8_end(body->text);
    if (end != body->text + body->size)
        return refuse(body, end,
                      *end ? "the input is not valid UTF-8" : "the input holds a NUL byte");
    if (is_form(body))
        return parse_form(body);
    bool is_attempt = grammar && !grammar->header[0];
    if (grammar && grammar->attempt && !is_attempt && *body->start == '[' &&
        !strchr(body->start, '{') && !starts_with(body->start, "[object")) {
        refuse(body, body->start, "the input must be the puzzle, or a JSON object; ");
        problem_append(body->error, "give this list as the field %s", grammar->attempt);
        return NULL;
    }
    if (refuse_accident(body, is_attempt && body->has_query))
        return NULL;
    if (!grammar)
        return refuse(body, body->start, "the input must be a JSON object");
    if (grammar->attempt && !body->has_query) {
        refuse(body, body->start, "the input must be a JSON object, unless ");
        problem_append(body->error, "%s is given apart from it",
                       is_attempt ? "the puzzle" : grammar->attempt);
        problem_advise(body->error, ", in the query string");
        return NULL;
    }
    if (is_attempt)
        return parse_attempt(body);
    cJSON *object = judge_text_parse(body->text, grammar, body->error);
    if (!object && body->error->code == PROBLEM_MALFORMED_BODY && !grammar->attempt)
        notice_cases(body);
    return object;
}

static cJSON *parse_utf8(struct body *body)
{
    if (starts_with(body->text, "\x1F\x8B")) {
        problem_set(body->error, PROBLEM_UNSUPPORTED_ENCODING, "the input is gzip; uncompress it");
        return NULL;
    }
    if (body->size >= 2 && !body->text[0] != !body->text[1])
        return refuse(body, body->text,
                      "the input looks like UTF-16 without a byte order mark; save it as UTF-8");
    if (starts_with(body->text, "\uFEFF")) {
        body->text += strlen("\uFEFF");
        body->size -= strlen("\uFEFF");
    }
    body->start = skip_gap(body->text, false);
    bool is_blank = body->start == body->text + body->size;
    blank_fences(body);
    if (*body->start == '{')
        return strict_json_parse_grid(body->text, body->size,
                                      body->grammar ? body->grammar->grid : NULL, body->error);
    if (!is_blank)
        return parse_text(body);
    cJSON *empty = cJSON_CreateObject();
    if (!empty)
        problem_no_memory(body->error);
    return empty;
}

static cJSON *parse_utf16(struct body *body)
{
    char *decoded = malloc(UTF16_ROOM(body->size));
    if (!decoded) {
        problem_no_memory(body->error);
        return NULL;
    }
    body->size = utf16_decode(&(struct utf16_decoder){0}, body->text, body->size, true, decoded);
    body->text = decoded;
    body->is_lasting = false;
    cJSON *object = parse_utf8(body);
    free(decoded);
    return object;
}

cJSON *input_parse(struct input input, const struct grammar *grammar, struct problem *error)
{
    char nothing[] = "";
    struct body body = {input.size ? input.body : nothing, input.size,         .is_lasting = true,
                        .has_query = *input.query != '\0', .grammar = grammar, .error = error};
    cJSON *object = utf16_has_mark(body.text, body.size) ? parse_utf16(&body) : parse_utf8(&body);
    if (object && !query_add_fields(input.query, object, error)) {
        cJSON_Delete(object);
        return NULL;
    }
    return object;
}

bool input_is_body(const cJSON *item)
{
    return cJSON_IsString(item) && item->valueint == IS_BODY;
}
