#include "cli/test/battle.h"

#include <stdlib.h>

#include "cli/test/printed.h"
#include "cli/test/subject.h"
#include "puzzles/castle/game.h"

/* For each enemy, the first archer to hit it and the turn, counted from 1; 0 if it escapes. */
struct hits {
    struct {
        int turn, archer;
    } of[SAMPLE_SIDE_MAX][SAMPLE_SIDE_MAX];
};

static struct hits play(const struct castle *castle, const struct placement *placement)
{
    struct hits hits = {0};
    struct game game;
    game_start(&game, castle, placement, castle->archers);
    for (struct turn turn; game_next_turn(&game, &turn);) {
        for (int i = turn.shot_count - 1; i >= 0; i--) {
            const struct shot *shot = &turn.shots[i];
            hits.of[shot->row][shot->column].turn = game.turn;
            hits.of[shot->row][shot->column].archer = shot->archer;
        }
    }
    return hits;
}

static void draw_board(const struct castle *castle, const struct placement *placement,
                       const struct hits *hits, FILE *out)
{
    fputs("  column", out);
    for (int column = 0; column < castle->columns; column++)
        fprintf(out, "%3d", column);
    for (int row = 0; row < castle->rows; row++) {
        fprintf(out, "\n  row %2d", row);
        for (int column = 0; column < castle->columns; column++) {
            if (hits->of[row][column].turn)
                fprintf(out, "%3d", hits->of[row][column].turn);
            else
                fputs(castle_has_enemy(castle, row, column) ? "  x" : "  .", out);
        }
    }
    fputs("\n  wall  ", out);
    for (int column = 0; column < castle->columns; column++)
        fputs(placement_holds(placement, castle->archers, column) ? "  A" : "  _", out);
    fputc('\n', out);
}

/* `number` counts from 1. */
static void tell_turn(const struct castle *castle, int number, const struct turn *turn,
                      const struct hits *hits, FILE *out)
{
    fprintf(out, "  turn %d: %d killed", number, turn->killed);
    if (turn->escaped)
        fprintf(out, ", %d escaped", turn->escaped);
    fputs(turn->shot_count ? "\n" : "; no enemy is in range\n", out);
    for (const struct shot *shot = turn->shots; shot < turn->shots + turn->shot_count; shot++) {
        int distance = castle->rows - shot->row - (number - 1) + abs(shot->column - shot->archer);
        bool is_first = hits->of[shot->row][shot->column].archer == shot->archer;
        fprintf(out, "    archer %d %s row %d, column %d, at distance %d\n", shot->archer,
                is_first ? "shoots" : "also shoots", shot->row, shot->column, distance);
    }
}

void battle_show(const struct castle *castle, const struct scored_placement *best, FILE *out)
{
    const struct placement *placement = &best->placement;
    const struct hits hits = play(castle, placement);
    fprintf(out,
            "\nWith range %d, no placement makes more than %d kill%s.\nA best one has the archers "
            "in columns",
            castle->range, best->kills, plural(best->kills));
    for (int i = 0; i < castle->archers; i++)
        fprintf(out, "%s %d", i ? "," : "", placement->columns[i]);
    fputs(castle->enemies
              ? ".\nAn enemy is drawn as the turn in which it is shot, or as x if it escapes.\n\n"
              : ".\nThe board has no enemies.\n\n",
          out);
    draw_board(castle, placement, &hits, out);
    if (castle->enemies)
        fputs("\nAll archers shoot at once, each at its nearest enemy, or the leftmost of those.\n"
              "Then the enemies advance a row. They are named here by where they started.\n",
              out);
    struct game game;
    game_start(&game, castle, placement, castle->archers);
    for (struct turn turn; game_next_turn(&game, &turn);)
        tell_turn(castle, game.turn, &turn, &hits, out);
}
