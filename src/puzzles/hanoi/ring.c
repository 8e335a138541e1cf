#include "puzzles/hanoi/ring.h"

#include <stdlib.h>

#include "puzzles/hanoi/arrangements.h"

/* The small disks' arrangements, for one way to place the larger ones. */
struct word {
    uint64_t seen, layers[2]; /* the last layer and the coming one take turns */
};

struct ring {
    struct arrangements small;
    unsigned disks, depth;
    uint32_t word_count;
    uint32_t sizes[2], *members[2]; /* the words that each layer has a bit in */
    struct word words[];
};

static unsigned small_disks(unsigned pegs, unsigned disks)
{
    return LEAST(disks, arrangements_disks_max(pegs));
}

struct ring *ring_create(unsigned pegs, unsigned disks)
{
    uint32_t words = hanoi_positions(pegs, disks - small_disks(pegs, disks));
    struct ring *ring = malloc(sizeof *ring + words * (sizeof(struct word) + 2 * sizeof(uint32_t)));
    if (!ring)
        return NULL;
    arrangements_make(&ring->small, pegs, small_disks(pegs, disks));
    ring->disks = disks;
    ring->word_count = words;
    ring->members[0] = (uint32_t *)(ring->words + ring->word_count);
    ring->members[1] = ring->members[0] + ring->word_count;
    return ring;
}

static void reach(struct ring *ring, uint32_t number, uint64_t arrangements)
{
    struct word *word = &ring->words[number];
    unsigned layer = ring->depth % 2;
    uint64_t fresh = arrangements & ~word->seen;
    if (fresh && !word->layers[layer])
        ring->members[layer][ring->sizes[layer]++] = number;
    word->layers[layer] |= fresh;
    word->seen |= fresh;
}

static void expand(struct ring *ring, uint32_t number, uint64_t arrangements)
{
    const struct arrangements *small = &ring->small;
    const unsigned pegs = small->pegs;
    reach(ring, number, arrangements_after(small, arrangements));
    unsigned open = (1U << pegs) - 1; /* the pegs with no smaller disk, of which a move needs two */
    for (uint32_t digit = 1, rest = number; digit < ring->word_count && (open & (open - 1));
         digit *= pegs, rest /= pegs) {
        unsigned from = rest % pegs;
        uint64_t uncovered = open >> from & 1 ? arrangements & small->leaving_free[from] : 0;
        open &= ~(1U << from);
        for (unsigned others = uncovered ? open : 0; others; others &= others - 1) {
            unsigned to = (unsigned)__builtin_ctz(others);
            reach(ring, number - from * digit + to * digit, uncovered & small->leaving_free[to]);
        }
    }
}

uint32_t ring_find(struct ring *ring, const struct hanoi_position *centre, unsigned distance)
{
    memset(ring->words, 0, ring->word_count * sizeof *ring->words);
    ring->depth = ring->sizes[0] = ring->sizes[1] = 0;
    uint32_t number = hanoi_number(centre, ring->small.pegs, ring->disks);
    reach(ring, number / ring->small.count, UINT64_C(1) << number % ring->small.count);
    while (ring->depth < distance) {
        unsigned layer = ring->depth++ % 2;
        while (ring->sizes[layer]) {
            number = ring->members[layer][--ring->sizes[layer]];
            expand(ring, number, ring->words[number].layers[layer]);
            ring->words[number].layers[layer] = 0;
        }
    }
    uint32_t count = 0;
    for (unsigned layer = distance % 2, i = 0; i < ring->sizes[layer]; i++)
        count += (uint32_t)__builtin_popcountll(ring->words[ring->members[layer][i]].layers[layer]);
    return count;
}

struct hanoi_position ring_position(const struct ring *ring, uint32_t index)
{
    for (uint32_t word = 0;; word++) {
        for (uint64_t left = ring->words[word].layers[ring->depth % 2]; left; left &= left - 1) {
            if (index--)
                continue;
            struct hanoi_position position = {0};
            uint32_t number = word * ring->small.count + (uint32_t)__builtin_ctzll(left);
            for (unsigned disk = 1; number; disk++, number /= ring->small.pegs)
                position.peg_of[disk] = (uint8_t)(number % ring->small.pegs);
            return position;
        }
    }
}
