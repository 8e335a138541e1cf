#include "cli/cli.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/internal.h"

void cli_print_commands(FILE *out)
{
    fputs("\nCommands answer without a server, and each has its own --help:\n", out);
    for (const struct command *command = commands; command < commands + COMMAND_COUNT; command++) {
        fprintf(out, "  %-22s %s\n", spell(command->name, '/', ' ').text, command->summary);
        if (command->kind != COMMAND_GENERATES)
            continue;
        /* That is a puzzle's last command. */
        const struct spelling puzzle = spell(command->name, '/', '\0');
        fprintf(out, "  %s %-*s %s\n", puzzle.text, 21 - (int)strlen(puzzle.text), "test",
                test_summary(puzzle.text));
    }
}

static enum status refuse_puzzle(const char *word)
{
    char names[128] = "";
    for (const struct command *command = commands; command < commands + COMMAND_COUNT; command++)
        if (command->kind == COMMAND_SOLVES)
            snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s",
                     *names ? ", " : "", command->name);
    output_error("there is no puzzle \"%.80s\"; the puzzles are %s. See --help", word, names);
    return STATUS_BAD_INPUT;
}

/* A plain word that names no file is more likely a misspelt verb. */
static bool is_unknown_verb(const char *word)
{
    return *word && !word[strspn(word, "abcdefghijklmnopqrstuvwxyz")] && access(word, F_OK) != 0;
}

static enum status answer_all(const struct arguments *arguments)
{
    enum status status = STATUS_ANSWERED;
    for (int i = 0; i < MAX(arguments->file_count, 1); i++) {
        const char *path = arguments->file_count ? arguments->files[i] : NULL;
        enum status own =
            arguments->is_batch ? answer_batch(arguments, path) : answer_file(arguments, path);
        status = MAX(status, own);
    }
    return status;
}

static enum status run_command(const struct command *command, int argc, char **argv)
{
    if (command->kind == COMMAND_SOLVES && argc && is_unknown_verb(argv[0]) &&
        (argc == 1 || starts_with(argv[1], "--"))) {
        output_error("\"%.80s\" is neither a file nor one of the verbs check, generate and test",
                     argv[0]);
        return STATUS_BAD_INPUT;
    }
    struct arguments arguments;
    if (!arguments_read(&arguments, command, argc, argv))
        return STATUS_BAD_INPUT;
    enum status status = STATUS_ANSWERED;
    if (arguments.wants_help)
        arguments_print_help(command, stdout);
    else
        status = answer_all(&arguments);
    free(arguments.query);
    return status;
}

int cli_main(int argc, char **argv)
{
    static char buffer[64 << 10];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN); /* so that a file size limit is reported as a full disk is */
    const struct command *puzzle = command_find(argv[0]);
    if (!puzzle)
        return refuse_puzzle(argv[0]);
    char name[96];
    snprintf(name, sizeof name, "%s/%s", puzzle->name, argc > 1 ? argv[1] : "");
    const struct command *with_verb = command_find(name);
    enum status status;
    if (with_verb)
        status = run_command(with_verb, argc - 2, argv + 2);
    else if (puzzle->kind == COMMAND_SOLVES && argc > 1 && strcmp(argv[1], "test") == 0)
        status = test_main(puzzle->name, argc - 2, argv + 2);
    else
        status = run_command(puzzle, argc - 1, argv + 1);
    output_flush();
    runner_stop();
    return status;
}
