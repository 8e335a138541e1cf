#include "puzzles/castle/game.h"

enum { NO_ENEMY = INT16_MAX };

static void find_lowest(struct game *game, int column, int height)
{
    int lowest = castle_next_enemy(game->castle, column, height);
    game->lowest[column] = (int16_t)(lowest < game->castle->rows ? lowest : NO_ENEMY);
}

void game_start_within(struct game *game, const struct castle *castle,
                       const struct placement *placement, int archers, int first, int last)
{
    game->castle = castle;
    game->placement = *placement;
    game->archers = archers;
    game->turn = game->enemies_left = 0;
    for (int column = 0; column < castle->columns; column++)
        game->lowest[column] = NO_ENEMY;
    for (int column = first; column <= last; column++) {
        find_lowest(game, column, 0);
        game->enemies_left += castle_enemies_in(castle, column);
    }
}

void game_start(struct game *game, const struct castle *castle, const struct placement *placement,
                int archers)
{
    game_start_within(game, castle, placement, archers, 0, castle->columns - 1);
}

/* The target's column, or -1. Looking outwards, a tie on the left is further left than any
 * target so far, and a tie on the right is not. */
static int aim(const struct game *game, int archer)
{
    int target = -1, nearest = game->castle->range + 1;
    int widest = MAX(archer, game->castle->columns - 1 - archer);
    for (int aside = 0; aside < nearest && aside <= widest; aside++) {
        int left = archer - aside, right = archer + aside, offset = aside + 1 - game->turn;
        if (left >= 0 && game->lowest[left] + offset < nearest + (target >= 0)) {
            nearest = game->lowest[left] + offset;
            target = left;
        }
        if (right < game->castle->columns && game->lowest[right] + offset < nearest) {
            nearest = game->lowest[right] + offset;
            target = right;
        }
    }
    return target;
}

bool game_next_turn(struct game *game, struct turn *turn)
{
    const struct castle *castle = game->castle;
    if (!game->enemies_left)
        return false;
    turn->shot_count = turn->killed = turn->escaped = 0;
    for (int i = 0; i < game->archers; i++) {
        int archer = game->placement.columns[i], column = aim(game, archer);
        if (column >= 0)
            turn->shots[turn->shot_count++] =
                (struct shot){archer, castle->rows - 1 - game->lowest[column], column};
    }
    for (const struct shot *shot = turn->shots; shot < turn->shots + turn->shot_count; shot++) {
        int height = castle->rows - 1 - shot->row;
        if (game->lowest[shot->column] == height) {
            find_lowest(game, shot->column, height + 1);
            turn->killed++;
        }
    }
    for (int column = 0; column < castle->columns; column++) {
        if (game->lowest[column] == game->turn) {
            find_lowest(game, column, game->turn + 1);
            turn->escaped++;
        }
    }
    game->enemies_left -= turn->killed + turn->escaped;
    game->turn++;
    return true;
}

int game_kills(const struct castle *castle, const struct placement *placement, int archers)
{
    struct game game;
    game_start(&game, castle, placement, archers);
    int kills = 0;
    for (struct turn turn; game_next_turn(&game, &turn);)
        kills += turn.killed;
    return kills;
}
