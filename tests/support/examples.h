/* Tables of requests and what their replies must hold. For legibility a backtick stands for a
 * double quote in all of an example's text. */
#pragma once

#include "support/suite.h"

struct example {
    const char *target, *body;
    const char *wanted[2]; /* parts of the reply */
};

static inline const char *requote(const char *text, char out[1024])
{
    snprintf(out, 1024, "%s", text);
    for (char *c = out; (c = strchr(c, '`'));)
        *c = '"';
    return out;
}

static inline void check_examples(const struct example *examples, size_t count, unsigned status)
{
    for (const struct example *example = examples; example < examples + count; example++) {
        char body[1024], part[1024];
        const struct answer *answer = ask(example->target, requote(example->body, body));
        bool holds = answer->status == status;
        for (size_t i = 0; i < COUNT_OF(example->wanted) && example->wanted[i]; i++)
            holds &= strstr(answer->body, requote(example->wanted[i], part)) != NULL;
        ck_assert_msg(holds, "%s %s gave %u %.900s", example->target, body, answer->status,
                      answer->body);
    }
}
