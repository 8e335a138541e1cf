#include "wire/json_blocks.h"

#include <cjson/cJSON.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>

#include "base.h"

/* A block is filed by its size in words. glibc's have 3, 5, 7 or 9. */
enum { WORD = 8, WORDS_MIN = 3, WORDS_MAX = 9, SPARES_MAX = 64 };

static _Thread_local struct spares {
    size_t count;
    void *first; /* each starts with a pointer to the next */
} spares[WORDS_MAX + 1];
static _Thread_local bool frees_at_exit;
static pthread_key_t exit_key;

static void *pop(struct spares *list)
{
    void *block = list->first;
    *list = (struct spares){list->count - 1, *(void **)block};
    return block;
}

static void *take(size_t size)
{
    size_t words = MAX((size + WORD - 1) / WORD, WORDS_MIN) | 1;
    return size <= (size_t)WORDS_MAX * WORD && spares[words].count ? pop(&spares[words])
                                                                   : malloc(size);
}

static void give(void *block)
{
    size_t words = malloc_usable_size(block) / WORD;
    if (!frees_at_exit)
        frees_at_exit = pthread_setspecific(exit_key, spares) == 0;
    if (words < WORDS_MIN || words > WORDS_MAX || spares[words].count == SPARES_MAX) {
        free(block);
        return;
    }
    *(void **)block = spares[words].first;
    spares[words] = (struct spares){spares[words].count + 1, block};
}

static void free_spares(void *unused)
{
    (void)unused;
    for (size_t words = WORDS_MIN; words <= WORDS_MAX; words++)
        while (spares[words].count)
            free(pop(&spares[words]));
}

void json_blocks_recycle(void)
{
    if (pthread_key_create(&exit_key, free_spares) == 0)
        cJSON_InitHooks(&(cJSON_Hooks){take, give});
}
