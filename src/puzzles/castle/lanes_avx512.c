#include "puzzles/castle/lanes.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNEL lanes_play_avx512
#define TARGET __attribute__((target("avx512f")))
typedef uint64_t vector __attribute__((vector_size(64), may_alias));

TARGET static inline bool is_empty(vector lanes)
{
    return !_mm512_test_epi64_mask((__m512i)lanes, (__m512i)lanes);
}

#include "puzzles/castle/lanes_kernel.h"
#endif
