/* Tells what a hunt found: the failing input on standard output, and the rest on standard error. */
#pragma once

#include "cli/output.h"
#include "cli/test/hunt.h"

enum status report_test(const struct property_test *test);
