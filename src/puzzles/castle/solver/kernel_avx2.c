#include "puzzles/castle/solver/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2")))
typedef uint64_t vector __attribute__((vector_size(32), may_alias));

TARGET static inline bool is_zero(vector lanes)
{
    return _mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
}

#include "puzzles/castle/solver/kernel_body.h"

const struct kernel kernel_avx2 = {"avx2", play, play_small};
#endif
