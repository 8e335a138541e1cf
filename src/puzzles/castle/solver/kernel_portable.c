/* The kernel for any CPU, and the choice among the kernels. */
#include "puzzles/castle/solver/kernel.h"

#define TARGET
typedef uint64_t vector __attribute__((vector_size(16), may_alias));

static inline bool is_zero(vector lanes)
{
    return !(lanes[0] | lanes[1]);
}

#include "puzzles/castle/solver/kernel_body.h"

const struct kernel kernel_portable = {"portable", play, play_small};

const struct kernel *kernel_available(size_t index)
{
    static const struct kernel *const kernels[] = {
#ifdef __x86_64__
        &kernel_avx512,
        &kernel_avx2,
#endif
        &kernel_portable,
    };
#ifdef __x86_64__
    index += !__builtin_cpu_supports("avx2") ? 2 : !__builtin_cpu_supports("avx512f");
#endif
    return index < COUNT_OF(kernels) ? kernels[index] : NULL;
}

/* AVX-512 can lower a core's clock for a while, which costs a brief search more than it gains. */
const struct kernel *kernel_choose(bool is_brief_search)
{
#ifdef __x86_64__
    return kernel_available(is_brief_search && kernel_available(0) == &kernel_avx512);
#else
    (void)is_brief_search;
    return kernel_available(0);
#endif
}
