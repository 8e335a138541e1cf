#include "core/puzzle.h"

#include "puzzles/castle/solver/castle.h"
#include "runtime/system.h"

#define BAR_TEXT "n m", .header = {"length", "cutters"}
#define BOARD_TEXT                                                                                 \
    "N M D, then N rows of M cells", {"rows", "columns", "range"}, "board", CASTLE_SIDE_MAX

static const struct grammar hanoi_form = {"N", .header = {"disks"}, .fields = hanoi_table};
static const struct grammar hanoi_check_form = {.fields = hanoi_check_table, .attempt = "moves"};
static const struct grammar cutbar_form = {BAR_TEXT, .fields = cutbar_table};
static const struct grammar cutbar_check_form = {BAR_TEXT, .fields = cutbar_check_table,
                                                 .attempt = "schedule"};
static const struct grammar castle_form = {BOARD_TEXT, .fields = castle_table};
static const struct grammar castle_check_form = {BOARD_TEXT, .fields = castle_check_table,
                                                 .attempt = "placement"};

#define SOLVES .kind = COMMAND_SOLVES
#define CHECKS .kind = COMMAND_CHECKS
#define GENERATES .kind = COMMAND_GENERATES
#define BOARD_ADVICE "A castle board is smallest with string rows, such as \"01101\""

const struct command commands[] = {
    {"hanoi", "list a shortest solution of the Tower of Hanoi", handle_hanoi, hanoi_table,
     .grammar = &hanoi_form, SOLVES},
    {"hanoi/check", "judge a list of moves, and give a hint", handle_hanoi_check, hanoi_check_table,
     .grammar = &hanoi_check_form, CHECKS,
     .size_advice = "Moves are smallest as lines such as \"1 3\", and the command line takes more"},
    {"hanoi/generate", "make a Hanoi puzzle", handle_hanoi_generate, hanoi_generate_table,
     GENERATES},
    {"cutbar", "find the fewest rounds that cut a bar into 1 cm pieces", handle_cutbar,
     cutbar_table, .grammar = &cutbar_form, SOLVES},
    {"cutbar/check", "judge a schedule of cuts, and give a hint", handle_cutbar_check,
     cutbar_check_table, .grammar = &cutbar_check_form, CHECKS},
    {"cutbar/generate", "make a bar to cut", handle_cutbar_generate, cutbar_generate_table,
     GENERATES},
    {"castle", "place the archers of Castle Defense for the most kills", handle_castle,
     castle_table, .grammar = &castle_form, SOLVES, .size_advice = BOARD_ADVICE},
    {"castle/check", "score and rank a placement, and replay its battle", handle_castle_check,
     castle_check_table, .grammar = &castle_check_form, CHECKS, .size_advice = BOARD_ADVICE},
    {"castle/generate", "make a castle board", handle_castle_generate, castle_generate_table,
     GENERATES},
};

const struct command *command_find(const char *name)
{
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(commands[i].name, name) == 0)
            return &commands[i];
    return NULL;
}

struct work_cost command_parse_cost(size_t size)
{
    return (struct work_cost){(int64_t)size * 120, .is_search = false};
}

struct reply command_answer(const struct command *command, struct input input,
                            const struct limits *limits)
{
    struct problem error;
    cJSON *fields = input_parse(input, command->grammar, &error);
    struct reply reply =
        fields ? command->handle(&(struct request){fields, limits}) : reply_problem(&error);
    cJSON_Delete(fields);
    memory_return(input.size * TREE_BYTES_PER_BYTE);
    return reply;
}

static struct reply answer_call(void *state, void *scratch)
{
    (void)scratch;
    const struct command_call *call = state;
    return command_answer(call->command, call->input, call->limits);
}

struct reply command_compute(struct work_cost cost, reply_function *make, struct command_call call)
{
    struct reply reply = reply_compute(cost, make, &call, sizeof call);
    if (reply.kind == REPLY_WORK && cost.nanoseconds > WORK_QUICK_NANOSECONDS)
        reply.work.borrows_input = true;
    return reply;
}

struct reply command_call(const struct command *command, struct input input,
                          const struct limits *limits)
{
    return command_compute(command_parse_cost(input.size + strlen(input.query)), answer_call,
                           (struct command_call){command, input, limits});
}
