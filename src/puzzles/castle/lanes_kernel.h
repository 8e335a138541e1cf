/* The body of each lanes_kernel. The file that includes it defines KERNEL (the function's name),
 * TARGET (its attribute), the type `vector`, and is_empty(vector). A vector narrower than 512
 * bits plays the lanes in slices. */
#include <string.h>

enum {
    SLICE_LANES = sizeof(vector) * 8,
    SCORE_BITS = 14, /* 16 archers fire at most 8,192 arrows */
    RECENT_BITS = 4,
    CHECK_TURNS = 4,
};

/* A count for each lane: bit i of every count is in vector i. Additions go to a short counter
 * first, which saves carrying through all the bits each time. */
struct counter {
    vector bits[SCORE_BITS];
    vector recent[RECENT_BITS];
    int recent_additions;
};

struct enemy {
    vector seen; /* alive when the turn began: all archers aim at once */
    vector alive;
};

TARGET static inline void counter_settle(struct counter *counter)
{
    vector carry = {0};
    for (int i = 0; i < SCORE_BITS; i++) {
        vector recent = i < RECENT_BITS ? counter->recent[i] : (vector){0};
        vector either = counter->bits[i] ^ recent, both = counter->bits[i] & recent;
        counter->bits[i] = either ^ carry;
        carry = both | (either & carry);
    }
    memset(counter->recent, 0, sizeof counter->recent);
    counter->recent_additions = 0;
}

TARGET static inline void counter_add(struct counter *counter, vector carry)
{
    for (int i = 0; i < RECENT_BITS; i++) {
        vector both = counter->recent[i] & carry;
        counter->recent[i] ^= carry;
        carry = both;
    }
    if (++counter->recent_additions == (1 << RECENT_BITS) - 1)
        counter_settle(counter);
}

TARGET static inline vector counter_at_least(struct counter *counter, int wanted)
{
    vector enough = ~(vector){0};
    if (wanted <= 0)
        return enough;
    counter_settle(counter);
    for (int i = 0; i < SCORE_BITS; i++)
        enough = wanted >> i & 1 ? enough & counter->bits[i] : enough | counter->bits[i];
    return enough;
}

TARGET static inline void counter_read(struct counter *counter, int most, uint16_t *scores)
{
    typedef uint16_t eight __attribute__((vector_size(16), may_alias));
    const eight lane_bits = {1, 2, 4, 8, 16, 32, 64, 128};
    counter_settle(counter);
    int used_bits = 32 - __builtin_clz((unsigned)most | 1);
    for (size_t group = 0; group < sizeof(vector); group++) {
        eight sums = {0};
        for (int i = used_bits - 1; i >= 0; i--) {
            uint16_t byte = (uint8_t)(counter->bits[i][group / 8] >> group % 8 * 8);
            sums = sums + sums - (eight)((lane_bits & byte) != 0);
        }
        ((eight *)scores)[group] = sums;
    }
}

/* One column's archers take their shots. Returns the lanes in which nothing was in range. */
TARGET static inline vector shoot(vector aiming, const uint16_t *slot, const uint16_t *end,
                                  struct enemy *enemies)
{
    for (; slot < end && !is_empty(aiming); slot++) {
        struct enemy *enemy = &enemies[*slot];
        enemy->alive &= ~aiming;
        aiming &= ~enemy->seen;
    }
    return aiming;
}

/* The lanes that may still reach `needed` after `turn`: few enough enemies have escaped, and
 * the arrows that are left suffice. `gone` counts the kills in the rows that have left the board.
 */
TARGET static inline vector hopeful_lanes(const struct lanes *lanes, const struct targets *targets,
                                          int turn, struct counter *gone, uint32_t view_end)
{
    const struct castle *castle = targets->castle;
    uint32_t first = targets->first_at_height[turn + 1];
    vector hopeful = counter_at_least(gone, lanes->needed - (castle->enemies - (int)first));
    int wanted = lanes->needed - lanes->archers * (castle->rows - 1 - turn);
    if (wanted <= 0)
        return hopeful;
    struct counter kills = *gone;
    const struct enemy *enemies = (const struct enemy *)lanes->enemies;
    for (uint32_t number = first; number < view_end; number++)
        counter_add(&kills, ~enemies[number & targets->slot_mask].alive);
    return hopeful & counter_at_least(&kills, wanted);
}

TARGET static inline void play_slice(struct lanes *lanes, const struct targets *targets, int slice)
{
    const struct castle *castle = targets->castle;
    const uint32_t *firsts = targets->first_at_height, slot_mask = targets->slot_mask;
    const uint16_t *slots = targets->slots;
    const int post_count = lanes->post_count;
    const vector all = ~(vector){0};
    struct enemy *enemies = (struct enemy *)lanes->enemies;
    struct counter score = {0};
    vector playing = all;
    uint32_t view_end = 0;

    for (int turn = 0; turn < castle->rows && !is_empty(playing); turn++) {
        for (uint32_t end = firsts[LEAST(turn + castle->range, castle->rows)]; view_end < end;)
            enemies[view_end++ & slot_mask] = (struct enemy){all, all};

        vector fired = {0};
        for (int i = 0; i < post_count; i++) {
            const uint32_t *list = lanes->post_targets[i] + turn;
            vector manned = ((const vector *)&lanes->posts[i].manned)[slice] & playing;
            vector idle = shoot(manned, slots + list[0], slots + list[1], enemies);
            fired |= ((const vector *)&lanes->posts[i].watched)[slice] & ~idle;
        }

        uint32_t row_end = firsts[turn + 1];
        if (lanes->counts_arrows)
            counter_add(&score, fired);
        else
            for (uint32_t number = firsts[turn]; number < row_end; number++)
                counter_add(&score, ~enemies[number & slot_mask].alive);
        for (uint32_t number = row_end; number < view_end; number++)
            enemies[number & slot_mask].seen = enemies[number & slot_mask].alive;

        if (lanes->needed > 0 && turn % CHECK_TURNS == CHECK_TURNS - 1)
            playing &= hopeful_lanes(lanes, targets, turn, &score, view_end);
    }
    counter_read(&score, lanes->archers * castle->rows,
                 lanes->scores + (size_t)slice * SLICE_LANES);
}

TARGET void KERNEL(struct lanes *lanes, const struct targets *targets)
{
    for (int slice = 0; slice * SLICE_LANES < lanes->count; slice++)
        play_slice(lanes, targets, slice);
}
