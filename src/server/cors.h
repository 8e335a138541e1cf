/* Which origins may call the service from a browser. `list` is the value of --cors-origin. */
#pragma once

#include "runtime/options.h"

bool cors_check_list(const char *list, struct startup_error *error);

/* The value for Access-Control-Allow-Origin, or NULL. `origin` may be NULL. */
const char *cors_allowed_origin(const char *list, const char *origin);

/* The page's Content-Security-Policy, which lets the same origins frame it. For free(); NULL when
 * memory runs out. */
char *cors_page_policy(const char *list);
