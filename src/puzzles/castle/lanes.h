/* Plays up to 512 placements at once, each in one bit lane of a vector. */
#pragma once

#include <stdalign.h>

#include "puzzles/castle/targets.h"

enum { LANES = 512, LANE_WORDS = LANES / 64 };

struct lane_mask {
    alignas(64) uint64_t words[LANE_WORDS];
};

/* A column that has an archer in some lane. */
struct lane_post {
    struct lane_mask manned;
    struct lane_mask watched; /* the lanes whose score is this archer's arrows */
};

struct lanes {
    int count;
    bool counts_arrows; /* of the watched archers; otherwise kills */
    /* A lane that cannot reach `needed` kills with `archers` may stop early, and score less. */
    int needed, archers;

    int post_count;
    const uint32_t *post_targets[CASTLE_SIDE_MAX]; /* targets_of the post's column */
    struct lane_post posts[CASTLE_SIDE_MAX];

    alignas(64) uint16_t scores[LANES];
    struct lane_mask enemies[2 * TARGET_SLOTS_MAX]; /* working memory */
};

/* Fills in `scores`. The kernels differ in speed alone. */
typedef void lanes_kernel(struct lanes *lanes, const struct targets *targets);

lanes_kernel lanes_play_portable, lanes_play_avx2, lanes_play_avx512;

struct lanes_choice {
    const char *name;
    lanes_kernel *play;
};

/* The kernels that this CPU can run, fastest first; NULL past the last. */
const struct lanes_choice *lanes_available(size_t index);

lanes_kernel *lanes_choose(bool is_brief_search);
