/* A query, a form or a flag has only strings. This finds the lists and positions among them. */
#pragma once

#include "wire/problem.h"

/* Replaces them, among the members of `object` from `first` on. `first` may be NULL. */
bool query_expand_lists(cJSON *object, cJSON *first, struct problem *error);
