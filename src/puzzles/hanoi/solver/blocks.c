/* Blocks, their entries, and the tables of distances between places. blocks.h has the picture. */
#include "puzzles/hanoi/solver/blocks.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    GATE_PLACES_MAX = 1 << SMALL_DISKS_MAX,
    /* Depths at a gate are bytes, in which WINDOW stands for the highest depth of interest. One
     * that is too low for a byte is raised, but stays below the lowest of interest: no T is
     * above 49. */
    WINDOW = 128,
    FAR = UINT8_MAX,
    CHUNK_ENTRIES = 14, /* which fill a cache line */
    SLAB_BYTES = 1 << 20,
    BUCKET_BITS_MAX = 16,
    ROWS_AT_ONCE = 4,
};

struct entry_chunk {
    struct entry_chunk *older;
    struct entry entries[CHUNK_ENTRIES];
};

struct slab {
    struct slab *older;
};

/* The two pegs that hold the small disks. Gate 5 - g has the two that gate g leaves free. */
static const uint8_t pegs_of[GATES][2] = {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}};

/* The tables. Up to a renaming of the pegs, two gates are related in one of four ways. Each has a
 * table, with a row for each place of the first gate and a byte for each place of the second. */

enum relation { SAME_GATE, OPPOSITE_GATE, SHARES_LOWER_PEG, SHARES_HIGHER_PEG, RELATIONS };

struct range {
    uint8_t min, max;
};

/* Those for k disks start at RELATIONS * (4^k - 1) / 3, and at RELATIONS * (2^k - 1). The pages
 * that are never written take no memory. */
static _Alignas(64) uint8_t all_distances[RELATIONS * ((4 << 2 * SMALL_DISKS_MAX) / 3) + 64];
static struct range all_ranges[RELATIONS * (2 << SMALL_DISKS_MAX)];
static atomic_uint rows_started[SMALL_DISKS_MAX + 1], rows_finished[SMALL_DISKS_MAX + 1];

/* The rows from the places of one gate to another gate. */
struct rows {
    uint8_t *distances;
    struct range *ranges;
    unsigned flip; /* turns a place into the row's number */
};

static struct rows rows_between(unsigned small, unsigned from, unsigned to)
{
    enum relation relation = from == to ? SAME_GATE : OPPOSITE_GATE;
    bool flips = false;
    if (from != to && from + to != GATES - 1) {
        flips = pegs_of[from][1] == pegs_of[to][0] || pegs_of[from][1] == pegs_of[to][1];
        relation = pegs_of[from][flips] == pegs_of[to][0] ? SHARES_LOWER_PEG : SHARES_HIGHER_PEG;
    }
    const size_t places = (size_t)1 << small;
    /* The 44 bytes put the larger tables on cache lines. */
    return (struct rows){all_distances + 44 + RELATIONS * (places * places / 3) +
                             relation * places * places,
                         all_ranges + RELATIONS * (places - 1) + relation * places,
                         from << small | (flips ? (unsigned)places - 1 : 0)};
}

/* The inner loops, which the compiler turns into vector instructions. */

struct term {
    const uint8_t *row;
    uint8_t plus;
};

/* Lowers each depth to the least of the terms. */
static inline __attribute__((always_inline)) void lower_body(uint8_t *restrict depths,
                                                             const struct term *terms, size_t size)
{
    const uint8_t *restrict a = terms[0].row, *restrict b = terms[1].row;
    const uint8_t *restrict c = terms[2].row, *restrict d = terms[3].row;
    const uint8_t plus[] = {terms[0].plus, terms[1].plus, terms[2].plus, terms[3].plus};
    for (size_t i = 0; i < size; i++) {
        uint8_t ab = MIN((uint8_t)(a[i] + plus[0]), (uint8_t)(b[i] + plus[1]));
        uint8_t cd = MIN((uint8_t)(c[i] + plus[2]), (uint8_t)(d[i] + plus[3]));
        uint8_t least = MIN(ab, cd);
        depths[i] = MIN(depths[i], least);
    }
}

/* Strikes out each offer that the term reaches as soon, and returns the least that is left. */
static inline __attribute__((always_inline)) uint8_t strike_body(uint8_t *restrict offers,
                                                                 struct term term, size_t size)
{
    uint8_t least = FAR;
    for (size_t i = 0; i < size; i++) {
        uint8_t offer = offers[i] | (uint8_t)(-((uint8_t)(term.row[i] + term.plus) <= offers[i]));
        offers[i] = offer;
        least = MIN(least, offer);
    }
    return least;
}

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2")))
#define HAS_AVX2 __builtin_cpu_supports("avx2")
#else
#define AVX2
#define HAS_AVX2 false
#endif

AVX2 static void lower_avx2(uint8_t *depths, const struct term *terms, size_t size)
{
    lower_body(depths, terms, size);
}

AVX2 static uint8_t strike_avx2(uint8_t *offers, struct term term, size_t size)
{
    return strike_body(offers, term, size);
}

static void lower(uint8_t *depths, const struct term terms[ROWS_AT_ONCE], size_t size)
{
    HAS_AVX2 ? lower_avx2(depths, terms, size) : lower_body(depths, terms, size);
}

static uint8_t strike(uint8_t *offers, struct term term, size_t size)
{
    return HAS_AVX2 ? strike_avx2(offers, term, size) : strike_body(offers, term, size);
}

/* Depths at a gate. */

/* Steps through a list from its newest entry: for (cursor = list; (entry = next_entry(&cursor));)
 */
static const struct entry *next_entry(struct entry_list *cursor)
{
    if (!cursor->count)
        return NULL;
    const unsigned index = --cursor->count % CHUNK_ENTRIES;
    const struct entry *entry = &cursor->newest->entries[index];
    cursor->newest = index ? cursor->newest : cursor->newest->older;
    return entry;
}

static struct entry_list entries_of(const struct block *block)
{
    return block ? (struct entry_list){block->newest, block->count} : (struct entry_list){0};
}

/* Writes the depths that a source's fresh entries give to the places of a gate, for those from
 * `low` to `high`. Returns false if none can be in that range. Leaving out the entries that cannot
 * reach it saves most of the rows. */
static bool gate_depths(unsigned small, struct source source, unsigned gate, int low, int high,
                        uint8_t *depths)
{
    const size_t size = (size_t)1 << small;
    struct rows rows[GATES];
    for (unsigned from = 0; from < GATES; from++)
        rows[from] = rows_between(small, from, gate);
    struct term terms[ROWS_AT_ONCE];
    unsigned count = 0;
    memset(depths, FAR, size);
    for (const struct entry *entry; source.fresh-- && (entry = next_entry(&source.entries));) {
        const unsigned from = entry->place >> small, row = entry->place ^ rows[from].flip;
        const struct range range = rows[from].ranges[row];
        /* To leave by the gate that a path came in by is a detour. */
        if (entry->depth + range.min > high || entry->depth + range.max < low ||
            (from == gate && !source.is_root))
            continue;
        terms[count++ % ROWS_AT_ONCE] = (struct term){
            rows[from].distances + row * size, (uint8_t)MAX(entry->depth - (high - WINDOW), 0)};
        if (count % ROWS_AT_ONCE == 0)
            lower(depths, terms, size);
    }
    for (unsigned i = count % ROWS_AT_ONCE; i && i < ROWS_AT_ONCE; i++)
        terms[i] = terms[0];
    if (count % ROWS_AT_ONCE)
        lower(depths, terms, size);
    return count > 0;
}

/* The same for all of a block's entries, and any depth up to `high`. */
static bool all_gate_depths(unsigned small, struct entry_list entries, unsigned gate, int high,
                            uint8_t *depths)
{
    return gate_depths(small, (struct source){entries, entries.count, true}, gate, 0, high, depths);
}

static unsigned place_depth(unsigned small, struct entry_list entries, unsigned place)
{
    unsigned least = NO_DEPTH;
    struct rows rows[GATES];
    for (unsigned to = 0; to < GATES; to++)
        rows[to] = rows_between(small, place >> small, to);
    /* T is symmetric, and this way round it reads only six rows. */
    for (const struct entry *entry; (entry = next_entry(&entries));) {
        const struct rows *to = &rows[entry->place >> small];
        const size_t index =
            (size_t)(place ^ to->flip) << small | (entry->place & ((1U << small) - 1));
        least = MIN(least, (unsigned)entry->depth + to->distances[index]);
    }
    return least;
}

/* Turns offers into entries, the nearest first, since each may make others needless. `least` has
 * the least offer at each gate, and WINDOW stands for the depth `high`. Returns how many. */
static unsigned take_offers(unsigned small, uint8_t *offers, uint8_t least[GATES], int high,
                            struct entry *gains)
{
    const size_t size = (size_t)1 << small;
    for (unsigned count = 0;; count++) {
        unsigned from = 0;
        for (unsigned gate = 1; gate < GATES; gate++)
            from = least[gate] < least[from] ? gate : from;
        const uint8_t offer = least[from];
        if (offer > WINDOW)
            return count;
        const unsigned place =
            (unsigned)((uint8_t *)memchr(offers + from * size, offer, size) - offers);
        gains[count] = (struct entry){(uint16_t)place, (uint16_t)(high - WINDOW + offer)};
        for (unsigned gate = 0; gate < GATES; gate++) {
            if (least[gate] > WINDOW)
                continue;
            const struct rows rows = rows_between(small, from, gate);
            const unsigned row = place ^ rows.flip;
            if (offer + rows.ranges[row].min <= WINDOW)
                least[gate] = strike(offers + gate * size,
                                     (struct term){rows.distances + row * size, offer}, size);
        }
    }
}

/* A side's blocks. */

/* NULL after a failure. */
static void *allocate(struct side *side, size_t size)
{
    if ((size_t)(side->end - side->free) < size) {
        struct slab *slab = side->bytes + SLAB_BYTES <= side->bytes_max ? malloc(SLAB_BYTES) : NULL;
        if (!slab) {
            side->failure =
                side->bytes + SLAB_BYTES <= side->bytes_max ? SIDE_NO_MEMORY : SIDE_FULL;
            return NULL;
        }
        slab->older = side->slabs;
        side->slabs = slab;
        side->free = (char *)(slab + 1);
        side->end = (char *)slab + SLAB_BYTES;
        side->bytes += SLAB_BYTES;
    }
    side->free += size;
    return side->free - size;
}

bool side_release_some(struct side *side)
{
    for (int i = 0; i < 4 && side->slabs; i++, side->bytes -= SLAB_BYTES) {
        struct slab *slab = side->slabs;
        side->slabs = slab->older;
        free(slab);
    }
    return !side->slabs;
}

static struct block **bucket_of(const struct side *side, uint64_t key)
{
    return &side->buckets[key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - side->bucket_bits)];
}

static struct block *find_block(const struct side *side, uint64_t key)
{
    struct block *block = *bucket_of(side, key);
    while (block && block->key != key)
        block = block->next_in_bucket;
    return block;
}

static struct block *add_block(struct side *side, uint64_t key)
{
    struct block *block = allocate(side, sizeof *block);
    if (!block)
        return NULL;
    *block = (struct block){key, .next_in_bucket = *bucket_of(side, key)};
    memset(block->nearest, UINT8_MAX, sizeof block->nearest);
    *(side->youngest ? &side->youngest->younger : &side->oldest) = block;
    side->blocks++;
    return side->youngest = *bucket_of(side, key) = block;
}

/* The key after the one large move that the gate allows: that of the smaller top disk of its two
 * free pegs. The same key if they are both empty. */
static uint64_t key_across(const struct side *side, uint64_t key, unsigned gate)
{
    const unsigned a = pegs_of[GATES - 1 - gate][0], b = pegs_of[GATES - 1 - gate][1];
    for (unsigned shift = 0; shift < 2 * side->large; shift += 2)
        if ((key >> shift & 3) == a || (key >> shift & 3) == b)
            return key ^ (uint64_t)(a ^ b) << shift;
    return key;
}

static void schedule(struct side *side, struct block *block)
{
    if (block->is_scheduled)
        return;
    block->is_scheduled = true;
    block->next_queued = NULL;
    *(side->head ? &side->tail->next_queued : &side->head) = block;
    side->tail = block;
    side->queued++;
}

/* Tells the block across the gate that there are entries to pull. Returns it, or NULL. */
static struct block *notify(struct side *side, const struct block *block, unsigned gate,
                            const struct meeting *meeting)
{
    const uint64_t key = key_across(side, block->key, gate);
    if (key == block->key || (meeting->is_final && !find_block(meeting->other, key)))
        return NULL;
    struct block *across = find_block(side, key);
    if (!across && !(across = add_block(side, key)))
        return NULL;
    across->news |= (uint8_t)(1U << gate);
    schedule(side, across);
    return across;
}

void side_wake(struct side *side, struct block *block, const struct meeting *meeting)
{
    for (unsigned gate = 0; gate < GATES; gate++) {
        if (block->nearest[gate] >= side->radius ||
            block->nearest[gate] + side->gate_width < side->settled)
            continue;
        struct block *across = notify(side, block, gate, meeting);
        if (across)
            across->pulled[gate] = 0;
    }
}

/* Returns a bit for each gate that the entries reach within the radius. */
static unsigned add_entries(struct side *side, struct block *block, const struct entry *entries,
                            unsigned count)
{
    struct rows rows[GATES];
    unsigned gates = 0, rows_from = GATES;
    for (const struct entry *entry = entries; entry < entries + count; entry++) {
        if (block->count == UINT16_MAX)
            side->failure = SIDE_FULL;
        if (block->count % CHUNK_ENTRIES == 0) {
            struct entry_chunk *chunk = allocate(side, sizeof *chunk);
            if (chunk) {
                chunk->older = block->newest;
                block->newest = chunk;
            }
        }
        if (side->failure)
            break;
        block->newest->entries[block->count++ % CHUNK_ENTRIES] = *entry;
        const unsigned from = entry->place >> side->small;
        for (unsigned gate = 0; gate < GATES; gate++) {
            rows[gate] = from == rows_from ? rows[gate] : rows_between(side->small, from, gate);
            if (gate == from && block != side->oldest)
                continue;
            unsigned depth = entry->depth + rows[gate].ranges[entry->place ^ rows[gate].flip].min;
            block->nearest[gate] = (uint16_t)MIN(block->nearest[gate], depth);
            gates |= (unsigned)(depth < side->radius) << gate;
        }
        rows_from = from;
    }
    return gates;
}

/* Visits. */

bool visit_begin(struct side *side, struct visit *visit)
{
    struct block *block = visit->block = side->head;
    if (!block || side->failure)
        return false;
    side->head = block->next_queued;
    side->queued--;
    visit->own = entries_of(block);
    for (unsigned gate = 0; gate < GATES; gate++) {
        visit->sources[gate] = (struct source){0};
        if (!(block->news >> gate & 1))
            continue;
        const struct block *across = find_block(side, key_across(side, block->key, gate));
        visit->sources[gate] = (struct source){
            entries_of(across), across->count - block->pulled[gate], across == side->oldest};
        block->pulled[gate] = across->count;
    }
    block->news = 0;
    return true;
}

void visit_run(const struct side *side, struct visit *visit, struct meeting *meeting)
{
    const unsigned small = side->small;
    const size_t size = (size_t)1 << small;
    const int settled = (int)side->settled, radius = (int)side->radius;
    const struct entry_list theirs =
        entries_of(meeting->other ? find_block(meeting->other, visit->block->key) : NULL);
    _Alignas(64) uint8_t offers[PLACES_MAX], known[GATE_PLACES_MAX];
    uint8_t least[GATES];
    for (unsigned gate = 0; gate < GATES; gate++) {
        uint8_t *offered = offers + gate * size;
        least[gate] = FAR;
        /* The large move adds one to each depth. */
        if (!visit->sources[gate].fresh ||
            !gate_depths(small, visit->sources[gate], gate, settled, radius - 1, offered))
            continue;
        if (meeting->is_final) {
            const int stride = radius - settled;
            all_gate_depths(small, theirs, gate, (int)meeting->distance - settled, known);
            for (size_t i = 0; i < size; i++)
                offered[i] = offered[i] + known[i] + stride == 2 * WINDOW ? offered[i] : FAR;
        }
        all_gate_depths(small, visit->own, gate, radius, known);
        least[gate] = strike(offered, (struct term){known, 0}, size);
    }
    visit->gain_count = take_offers(small, offers, least, radius, visit->gains);
    for (unsigned i = 0; theirs.count && !meeting->is_final && i < visit->gain_count; i++) {
        unsigned distance =
            visit->gains[i].depth + place_depth(small, theirs, visit->gains[i].place);
        meeting->distance = MIN(meeting->distance, distance);
    }
}

void visit_end(struct side *side, const struct visit *visit, const struct meeting *meeting)
{
    struct block *block = visit->block;
    for (unsigned gates = add_entries(side, block, visit->gains, visit->gain_count); gates;
         gates &= gates - 1)
        notify(side, block, (unsigned)__builtin_ctz(gates), meeting);
    block->is_scheduled = false;
    if (block->news)
        schedule(side, block);
}

/* Distances from a position to every place of its block. */

/* Uses up `distances`, which are those from the root. */
static void open_at(struct side *side, uint64_t key, uint8_t *distances, struct entry *gains)
{
    const size_t size = (size_t)1 << side->small;
    side->bucket_bits = MIN(2 * side->large, BUCKET_BITS_MAX);
    const size_t bucket_bytes = sizeof(struct block *) << side->bucket_bits;
    side->buckets = allocate(side, bucket_bytes);
    if (!side->buckets)
        return;
    memset(side->buckets, 0, bucket_bytes);
    const struct range *within_gate = rows_between(side->small, 0, 0).ranges;
    for (size_t place = 0; place < size; place++)
        side->gate_width = MAX(side->gate_width, within_gate[place].max);
    uint8_t least[GATES];
    memset(least, FAR, sizeof least);
    for (size_t place = 0; place < GATES * size; place++)
        least[place >> side->small] = MIN(least[place >> side->small], distances[place]);
    if (add_block(side, key))
        add_entries(side, side->oldest, gains,
                    take_offers(side->small, distances, least, WINDOW, gains));
}

/* Turns the distances for `small` disks into those for one more, which stands on `peg`. That is a
 * whole search with one large disk. */
static bool lift(unsigned small, unsigned peg, uint8_t *distances, struct lift_memory *memory)
{
    struct side side = {small, 1, .radius = WINDOW, .free = memory->slab,
                        .end = memory->slab + sizeof memory->slab};
    struct meeting none = {0};
    struct visit visit = {.gains = memory->gains};
    open_at(&side, peg, distances, memory->gains);
    if (!side.oldest)
        return false;
    side_wake(&side, side.oldest, &none);
    while (visit_begin(&side, &visit)) {
        visit_run(&side, &visit, &none);
        visit_end(&side, &visit, &none);
    }
    for (unsigned half = 0; half < 2 * GATES; half++)
        all_gate_depths(small, entries_of(find_block(&side, pegs_of[half / 2][half % 2])), half / 2,
                        WINDOW, distances + (half << small));
    return !side.failure;
}

static void find_distances(struct side *side, const struct hanoi_position *position,
                           uint8_t distances[PLACES_MAX], struct lift_memory *memory)
{
    memset(distances, 0, GATES);
    for (unsigned disk = 1; disk <= side->small && !side->failure; disk++)
        if (!lift(disk - 1, position->peg_of[disk], distances, memory))
            side->failure = SIDE_FULL;
}

static uint64_t key_of(const struct side *side, const struct hanoi_position *position)
{
    uint64_t key = 0;
    for (unsigned disk = side->small + side->large; disk > side->small; disk--)
        key = key << 2 | position->peg_of[disk];
    return key;
}

void side_open(struct side *side, const struct hanoi_position *root, struct lift_memory *memory)
{
    uint8_t distances[PLACES_MAX];
    find_distances(side, root, distances, memory);
    if (!side->failure)
        open_at(side, key_of(side, root), distances, memory->gains);
}

unsigned side_depth_of(struct side *side, const struct hanoi_position *position,
                       struct lift_memory *memory)
{
    struct entry_list entries = entries_of(find_block(side, key_of(side, position)));
    uint8_t distances[PLACES_MAX];
    unsigned least = NO_DEPTH;
    if (entries.count)
        find_distances(side, position, distances, memory);
    for (const struct entry *entry; !side->failure && (entry = next_entry(&entries));)
        least = MIN(least, (unsigned)entry->depth + distances[entry->place]);
    return least;
}

/* Building the tables. */

/* Fills in one row of each table, from a place of the gate of pegs 1 and 2. */
static void build_rows(unsigned small, unsigned row, struct lift_memory *memory)
{
    enum { FROM = 3 };
    static const unsigned related[RELATIONS] = {FROM, 2, 4, 0};
    const size_t size = (size_t)1 << small, half = size / 2;
    uint8_t distances[PLACES_MAX];
    for (unsigned gate = 0; gate < GATES; gate++) {
        const struct rows rows = rows_between(small - 1, FROM, gate);
        memcpy(distances + gate * half,
               rows.distances + ((FROM * half + row % half) ^ rows.flip) * half, half);
    }
    /* These lifts are the same in every run, and the tests see them all fit their memory. */
    lift(small - 1, pegs_of[FROM][row >= half], distances, memory);
    for (enum relation relation = 0; relation < RELATIONS; relation++) {
        const struct rows rows = rows_between(small, FROM, related[relation]);
        const uint8_t *found = distances + related[relation] * size;
        struct range range = {FAR, 0};
        for (size_t i = 0; i < size; i++)
            range = (struct range){MIN(range.min, found[i]), MAX(range.max, found[i])};
        memcpy(rows.distances + row * size, found, size);
        rows.ranges[row] = range;
    }
}

/* With no disks each table is one zero, as it starts. */
bool tables_are_built(unsigned small)
{
    return !small || rows_finished[small] == 1U << small;
}

/* It does nothing while other threads finish the last rows for some number of disks. */
void tables_build_some(unsigned small, struct lift_memory *memory)
{
    unsigned disks = 1;
    while (disks < small && tables_are_built(disks))
        disks++;
    for (unsigned work = 0; work < 2 * GATE_PLACES_MAX; work += 1U << disks) {
        unsigned row = rows_started[disks];
        if (row == 1U << disks ||
            !atomic_compare_exchange_strong(&rows_started[disks], &row, row + 1))
            return;
        build_rows(disks, row, memory);
        rows_finished[disks]++;
    }
}
