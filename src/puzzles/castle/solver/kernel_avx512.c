#include "puzzles/castle/solver/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx512f")))
typedef uint64_t vector __attribute__((vector_size(64), may_alias));

TARGET static inline bool is_zero(vector lanes)
{
    return !_mm512_test_epi64_mask((__m512i)lanes, (__m512i)lanes);
}

#include "puzzles/castle/solver/kernel_body.h"

const struct kernel kernel_avx512 = {"avx512", play, play_small};
#endif
