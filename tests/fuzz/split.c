/* The splitter says the same of a text wherever the text is cut into pieces. */
#include "fuzz/fuzz.h"
#include "support/pieces.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct grammar *grammars[] = {NULL, &one_number, &two_numbers, &with_grid};
    if (!size)
        return 0;
    struct splitter splitter =
        split_start(grammars[*data % 4], (enum split_counted)(*data / 4 % 3));
    char *whole = split_in_pieces(splitter, (const char *)data + 1, size - 1, size);
    char *cut = split_in_pieces(splitter, (const char *)data + 1, size - 1, 1 + *data / 12);
    assert(strcmp(whole, cut) == 0);
    free(whole);
    free(cut);
    return 0;
}
