#include "puzzles/hanoi/attempt.h"

#include "puzzles/hanoi/cursor.h"

void hanoi_attempt_start(struct hanoi_attempt *attempt, const struct hanoi *puzzle)
{
    struct hanoi_plan plan;
    hanoi_plan(&plan, puzzle);
    *attempt = (struct hanoi_attempt){.rest = *puzzle, .min_moves = plan.moves};
}

void hanoi_attempt_play(struct hanoi_attempt *attempt, struct hanoi_move move)
{
    if (attempt->fault == HANOI_LEGAL)
        attempt->fault = hanoi_play(&attempt->rest, move);
    if (attempt->fault != HANOI_LEGAL)
        return;
    if (attempt->rest.pegs == 3 && !attempt->has_wasted) {
        attempt->has_wasted =
            attempt->played + 1 + hanoi_distance(&attempt->rest) != attempt->min_moves;
        attempt->first_wasted = attempt->played;
    }
    attempt->played++;
}

bool hanoi_attempt_hint(const struct hanoi_attempt *attempt, struct hanoi_move *hint)
{
    if (attempt->rest.pegs != 3 || hanoi_is_solved(&attempt->rest))
        return false;
    struct hanoi_cursor cursor;
    hanoi_cursor_start(&cursor, &attempt->rest);
    *hint = hanoi_cursor_next(&cursor);
    return true;
}
