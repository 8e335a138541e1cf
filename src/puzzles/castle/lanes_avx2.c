#include "puzzles/castle/lanes.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNEL lanes_play_avx2
#define TARGET __attribute__((target("avx2")))
typedef uint64_t vector __attribute__((vector_size(32), may_alias));

TARGET static inline bool is_empty(vector lanes)
{
    return _mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
}

#include "puzzles/castle/lanes_kernel.h"
#endif
