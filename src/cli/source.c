#include "cli/source.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/output.h"

enum { PIECE_BYTES = 1 << 20 };

static bool refuse(const struct source *source)
{
    output_error("%s: %s", source->name, strerror(errno));
    return false;
}

bool source_open(struct source *source, const char *path)
{
    if (strcmp(path, "-") == 0) {
        *source = (struct source){"standard input", .descriptor = STDIN_FILENO};
        if (isatty(STDIN_FILENO) && isatty(STDERR_FILENO))
            output_error("reading standard input; end it with Ctrl-D");
        return true;
    }
    *source = (struct source){path, .descriptor = open(path, O_RDONLY | O_CLOEXEC)};
    return source->descriptor >= 0 || refuse(source);
}

bool source_read(struct source *source)
{
    static char piece[PIECE_BYTES];
    ssize_t size;
    while ((size = read(source->descriptor, piece, sizeof piece)) < 0) {
        if (errno != EINTR && errno != EAGAIN)
            return refuse(source);
        poll(&(struct pollfd){source->descriptor, POLLIN, 0}, 1, -1);
    }
    size_t needed = source->size + UTF16_ROOM((size_t)size);
    if (needed > source->room) {
        char *text = realloc(source->text, 2 * needed);
        if (!text)
            return refuse(source);
        source->text = text;
        source->room = 2 * needed;
    }
    source->is_all = size == 0;
    source->size += utf16_decode(&source->decoder, piece, (size_t)size, source->is_all,
                                 source->text + source->size);
    if (source->size <= SOURCE_BYTES_MAX)
        return true;
    output_error("%s: a case, or an array of them, may take at most %d MiB", source->name,
                 SOURCE_BYTES_MAX >> 20);
    return false;
}

bool source_read_all(struct source *source)
{
    while (!source->is_all)
        if (!source_read(source))
            return false;
    return true;
}

void source_drop(struct source *source, size_t size)
{
    source->size -= size;
    if (size)
        memmove(source->text, source->text + size, source->size + 1);
}

void source_close(struct source *source)
{
    if (source->descriptor > STDIN_FILENO)
        close(source->descriptor);
    free(source->text);
}
