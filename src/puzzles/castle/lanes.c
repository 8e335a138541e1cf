/* The kernel for any CPU, and the choice among the kernels. */
#include "puzzles/castle/lanes.h"

#include <string.h>

#define KERNEL lanes_play_portable
#define TARGET
typedef uint64_t vector __attribute__((vector_size(16), may_alias));

static inline bool is_empty(vector lanes)
{
    return !(lanes[0] | lanes[1]);
}

#include "puzzles/castle/lanes_kernel.h"

const struct lanes_choice *lanes_available(size_t index)
{
    static const struct lanes_choice choices[] = {
#ifdef __x86_64__
        {"avx512", lanes_play_avx512},
        {"avx2", lanes_play_avx2},
#endif
        {"portable", lanes_play_portable},
    };
#ifdef __x86_64__
    index += !__builtin_cpu_supports("avx2") ? 2 : !__builtin_cpu_supports("avx512f");
#endif
    return index < COUNT_OF(choices) ? &choices[index] : NULL;
}

/* AVX-512 can lower a core's clock for a while, which costs a brief search more than it gains. */
lanes_kernel *lanes_choose(bool is_brief_search)
{
    return lanes_available(is_brief_search && strcmp(lanes_available(0)->name, "avx512") == 0)
        ->play;
}
