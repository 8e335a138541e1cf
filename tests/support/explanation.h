/* For the tests of testers. */
#pragma once

#include "core/tester.h"
#include "support/suite.h"

static inline struct printed printed_of(const char *text)
{
    return (struct printed){text, strlen(text)};
}

/* It lasts until the next call. */
static inline const char *explanation(const struct tester *tester, struct sample sample,
                                      const char *output)
{
    static char text[8192];
    FILE *out = fmemopen(text, sizeof text, "w");
    ck_assert(tester->explain(&sample, printed_of(output), true, out));
    fclose(out);
    return text;
}
