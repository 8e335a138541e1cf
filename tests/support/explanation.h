/* For the tests of testers. */
#pragma once

#include "core/tester.h"
#include "support/suite.h"

static inline struct printed printed_of(const char *text)
{
    return (struct printed){text, strlen(text)};
}

static inline enum judgement judgement_of(const struct tester *tester, struct sample sample,
                                          const char *output)
{
    return tester->judge(&(struct submission){&sample, printed_of(output), .is_whole = true});
}

/* It lasts until the next call. */
static inline const char *explanation(const struct tester *tester, struct sample sample,
                                      const char *output)
{
    static char text[8192];
    FILE *out = fmemopen(text, sizeof text, "w");
    ck_assert(
        tester->explain(&(struct submission){&sample, printed_of(output), .is_whole = true}, out));
    fclose(out);
    return text;
}
