/* The command line: a puzzle's commands, with files for bodies and flags for the query string.
 * `puzzles` ends with NULL. For the main thread only. */
#pragma once

#include <stdio.h>

#include "core/puzzle.h"

/* `argv[0]` is the puzzle's name. Returns the exit status. */
int cli_main(const struct puzzle *const *puzzles, int argc, char **argv);

/* The program's --help: the server's options, and the commands. */
void cli_print_help(const struct puzzle *const *puzzles, FILE *out);

/* One line on standard error, after the program's name. Whatever a terminal would act on or hide
 * is spelled out. */
PRINTF_LIKE(1) void output_error(const char *format, ...);
